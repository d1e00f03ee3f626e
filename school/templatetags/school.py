from django import template

from school import model
from school.views import trial_progress

register = template.Library()


@register.inclusion_tag("school/_trial_notice.html")
def trial_notice() -> dict[str, object]:
    return {"is_trial": model.is_trial(), **trial_progress()}
