from django import template
from django.utils.safestring import SafeString, mark_safe

from accounts.models import User
from chats import alerts
from chats.models import Alert
from chats.rendering import render_markdown

register = template.Library()
register.filter("notice", alerts.notice)


@register.filter
def markdown(text: str) -> SafeString:
    return mark_safe(render_markdown(text))  # noqa: S308 (the renderer sanitises)


@register.simple_tag
def open_alerts(user: User) -> int:
    return Alert.objects.visible_to(user).open().count()
