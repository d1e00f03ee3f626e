"""Checks that marks reach each learning platform, and that its rosters can be read."""

from collections.abc import Iterator

from gateway.probes import Finding
from platforms.models import Platform, SentMark


def check() -> Iterator[Finding]:
    for platform in Platform.objects.filter(is_on=True):
        yield _finding(platform)


def _finding(platform: Platform) -> Finding:
    if not (platform.is_registered and platform.deployment_ids):
        return Finding(platform.name, "warning", "Its registration is not finished.", "See Admin, Platforms.")
    current = platform.courses.filter(classroom__is_archived=False)
    marks, courses = (
        SentMark.objects.filter(link__course__in=current).exclude(error=""),
        current.exclude(roster_error=""),
    )
    reason = marks.values_list("error", flat=True).first() or courses.values_list("roster_error", flat=True).first()
    if not reason:
        return Finding(platform.name, "ok", "No mark or roster has failed.")
    failed = f"Marks not sent: {marks.count():,}. Rosters not read: {courses.count():,}."
    fix = "Its page under Admin, Platforms names the courses. Saving it tries them again."
    return Finding(platform.name, "warning", f"{failed} {reason}", fix)
