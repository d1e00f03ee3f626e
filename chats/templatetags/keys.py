import re
from collections.abc import Iterable

from django import template
from django.utils.safestring import SafeString, mark_safe

from chats.rendering.maths.latex import formula
from chats.rendering.sanitiser import sanitise
from pedagogy.answers.showing import KeyAsRead, keys_as_read
from pedagogy.focus import FocusData, KeyedPart
from school.stored_texts import translated

register = template.Library()


@register.filter
def as_read(details: FocusData | None, problem: str) -> Iterable[tuple[KeyedPart, KeyAsRead]]:
    """Each part of a key, with how it was read."""
    return list(zip(details.parts, keys_as_read(details.task(problem)), strict=True)) if details else []


@register.filter
def term_by_term(description: str) -> str:
    """Translates a key's description, which is put together from its kind and its terms."""
    return "".join(map(translated, re.split(r"([,;] )", description)))


@register.filter
def typeset(latex: str) -> SafeString:
    return mark_safe(sanitise(formula(latex, is_display=False, typed=latex)))  # noqa: S308 (it is sanitised)
