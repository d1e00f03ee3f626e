from django import template
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy

from accounts.models import User
from chats import alerts
from chats.models import Alert
from chats.rendering import render_problem, titles
from chats.rendering.direction import with_maths_left_to_right
from chats.rendering.for_reader import for_reader
from chats.rendering.powers import with_powers_raised
from pedagogy.planning.dna import Kind
from pedagogy.programs import snippets

register = template.Library()
register.filter("notice", alerts.notice)
register.filter("notice_language", alerts.notice_language)

NOTE_HEADINGS = {
    Kind.EXPLANATION: gettext_lazy("Explaining:"),
    Kind.ATTENTION: gettext_lazy("Concentrating:"),
    Kind.CORRECTION: gettext_lazy("After a mistake:"),
    Kind.LANGUAGE: gettext_lazy("Words:"),
    Kind.PACE: gettext_lazy("Pace:"),
    Kind.MOTIVATION: gettext_lazy("Keeping going:"),
    Kind.OTHER: gettext_lazy("Also:"),
}


@register.filter
def note_heading(kind: Kind) -> str:
    return str(NOTE_HEADINGS[kind])


@register.filter
def markdown(text: str) -> SafeString:
    """For a problem's text, where code keeps its indentation even with no fence around it."""
    return mark_safe(for_reader(render_problem(text)))  # noqa: S308 (the renderer sanitises)


@register.filter
def with_code(message: str) -> str:
    """A student's message as they typed it, with any fenced or indented Python in a fixed-width block."""
    spans = snippets.spans(message) if "```" in message or "\n " in message or "\n\t" in message else []
    if not any(span.is_code for span in spans):
        return mark_safe(with_maths_left_to_right(escape(message)))  # noqa: S308 (it is escaped)
    code = '<pre class="pasted" dir="ltr" tabindex="0">{}</pre>'
    parts = ([format_html(code if span.is_code else "{}", span.text.strip("\n"))] for span in spans)
    return format_html_join("", "{}", parts)


@register.filter
def with_maths(title: object) -> SafeString:
    html = with_maths_left_to_right(titles.as_html(str(title)))
    return mark_safe(html)  # noqa: S308 (it escapes the text and sanitises the maths)


@register.filter
def as_one_line(problem: str) -> SafeString:
    """The start of a problem, without the Markdown that marks its code."""
    html = with_maths(shortened(problem.replace("`", ""), 300))
    return html if "`" in problem else mark_safe(with_powers_raised(html))  # noqa: S308 (it changes only digits)


@register.filter
def shortened(title: str, length: int) -> str:
    return titles.shorten(title, usual=length, longest=2 * length)


@register.filter
def without_maths(title: object) -> str:
    return titles.as_text(str(title))


@register.simple_tag
def open_alerts(user: User) -> int:
    return Alert.objects.visible_to(user).open().count()
