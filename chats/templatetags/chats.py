from django import template

from accounts.models import User
from chats import alerts
from chats.models import Alert

register = template.Library()
register.filter("notice", alerts.notice)


@register.simple_tag
def open_alerts(user: User) -> int:
    return Alert.objects.visible_to(user).open().count()
