"""Keeps a class in step with its course's list of people."""

from datetime import datetime, timedelta
from functools import partial

from django.db.models import Q
from django.utils import timezone

from platforms import courses, people
from platforms.errors import Refused
from platforms.models import Course, CourseJob
from platforms.protocol.claims import Person
from platforms.protocol.services import Services
from school.jobs import Lease, Status
from translatable import translatable

READ_EVERY = timedelta(hours=6)
MOST_PAGES, MOST_PEOPLE = 200, 5000
BATCH = 25  # people in one transaction, so that a large course does not hold up a lesson


def ask_for_stale() -> None:
    asked_lately = Q(jobs__queued_at__gt=timezone.now() - READ_EVERY)
    for course in Course.objects.filter(platform__is_on=True).exclude(asked_lately).select_related("classroom"):
        courses.ask_for_roster(course)


def read(lease: Lease[CourseJob]) -> None:
    """Nothing changes until every page has come, as a list that was cut short would remove the rest of the class."""
    began_at, course = timezone.now(), lease.job.course
    listed = _everyone(lease)
    students = [each for each in listed if each.learns]
    for start in range(0, len(students), BATCH):
        with lease.holding():
            for person in students[start : start + BATCH]:
                _enrol(course, person, began_at)
    with lease.holding(then=Status.DONE):
        _remove_leavers(course, listed, began_at)
        Course.objects.filter(pk=course.pk).update(roster_read_at=began_at, roster_error="")


def show_failure(job: CourseJob, error: Exception) -> None:
    reason = str(error) if isinstance(error, Refused) else translatable("Something went wrong in Meno.")
    Course.objects.filter(pk=job.course_id).update(roster_error=reason)


def _everyone(lease: Lease[CourseJob]) -> list[Person]:
    services, listed = Services(lease.job.course.platform), list[Person]()
    url: str | None = lease.job.course.roster_url
    for _ in range(MOST_PAGES):
        if not url or len(listed) > MOST_PEOPLE:
            break
        page, url = lease.while_waiting_for(partial(services.roster_page, url))
        listed += page
        lease.pulse()
    if url or len(listed) > MOST_PEOPLE:
        too_long = translatable("The list is longer than {people:,} people or {pages} pages.")
        raise Refused(too_long.format(people=MOST_PEOPLE, pages=MOST_PAGES))
    if not (active := [each for each in listed if each.status == "Active"]):
        raise Refused(translatable("The platform listed nobody, so the class was left as it is."))
    return active


def _enrol(course: Course, person: Person, began_at: datetime) -> None:
    identity = people.identify(course.platform, person, classroom=course.classroom)
    has_launched_since = course.enrolments.filter(identity=identity, seen_at__gt=began_at).exists()
    if identity.user.is_active and not identity.user.is_admin and not has_launched_since:
        courses.enrol(course, identity, is_teacher=False)


def _remove_leavers(course: Course, listed: list[Person], began_at: datetime) -> None:
    """A teacher is added only by their own launch. The last one stays, so that someone gets the class's alerts."""
    places = {(each.subject, each.teaches) for each in listed if each.teaches or each.learns}
    for enrolment in course.enrolments.filter(seen_at__lt=began_at).select_related("identity__user"):
        others = course.classroom.teachers.exclude(pk=enrolment.identity.user_id)
        has_left = (enrolment.identity.subject, enrolment.is_teacher) not in places
        if has_left and (not enrolment.is_teacher or others.exists()):
            courses.unenrol(enrolment)
