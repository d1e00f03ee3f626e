"""Checks that a student who may be at risk is told who to turn to."""

from collections.abc import Iterator

from gateway.probes import Finding
from school.models import SiteSettings


def check() -> Iterator[Finding]:
    if not SiteSettings.objects.exclude(help_contact="").exists():
        fault = "A student who may be at risk is given no name to turn to."
        yield Finding("Safety", "warning", fault, "Fill in “Who to turn to” under Admin, Settings.")
