from typing import Any

from django import template
from django.urls import reverse

from classrooms.models import Classroom
from school import model

register = template.Library()

TABS = {
    "Board": "analysis:board",
    "Report": "analysis:report",
    "Topics": "analysis:topics",
    "Assignments": "classrooms:assignments",
    "Students": "classrooms:students",
    "Settings": "classrooms:settings",
}


@register.inclusion_tag("classrooms/_tabs.html", takes_context=True)
def class_tabs(context: template.RequestContext, classroom: Classroom) -> dict[str, Any]:
    tabs = {name: reverse(route, args=[classroom.pk]) for name, route in TABS.items()}
    current = max((url for url in tabs.values() if context.request.path.startswith(url)), key=len)
    return {"tabs": tabs, "current": current, "is_trial": model.is_trial()}
