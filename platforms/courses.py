"""Links a course to a class, and gives and takes back places in it."""

from django.db import transaction
from django.utils import timezone

from accounts.models import Role
from classrooms import actions as classes
from classrooms import live
from classrooms.models import Assignment, Classroom
from platforms import marks
from platforms.models import Course, CourseJob, Enrolment, Identity, Link, Platform
from platforms.models.course import READ_ROSTER
from platforms.protocol.claims import Claims
from school import jobs


def find(platform: Platform, claims: Claims, *, lock: bool = False) -> Course | None:
    found = platform.courses.filter(deployment_id=claims.deployment_id, context_id=claims.context_id)
    return (found.select_for_update(no_key=True) if lock else found).first()


@transaction.atomic
def link(teacher: Identity, claims: Claims, classroom: Classroom | None) -> None:
    """With no class, it makes one. If another teacher of the course was quicker, their choice stands."""
    course = find(teacher.platform, claims, lock=True)
    if not course:
        platform = Platform.objects.select_for_update(no_key=True).get(pk=teacher.platform_id)
        course = find(platform, claims) or platform.courses.create(
            deployment_id=claims.deployment_id,
            context_id=claims.context_id,
            title=claims.course_title,
            classroom=classroom or Classroom.objects.create(name=claims.course_title, is_joinable=False),
        )
    visit(course, teacher, claims)


def visit(course: Course, identity: Identity, claims: Claims) -> None:
    """Takes in what a launch says. Call it in a transaction."""
    has_new_roster = claims.roster_url not in ("", course.roster_url)  # Open edX names none during Deep Linking
    course.title = claims.course_title if claims.context_title else course.title
    course.roster_url = claims.roster_url or course.roster_url
    course.save(update_fields=["title", "roster_url"])
    enrol(course, identity, is_teacher=claims.teaches)
    if claims.teaches or has_new_roster:
        ask_for_roster(course)


def ask_for_roster(course: Course) -> None:
    if course.roster_url and not course.classroom.is_archived and not course.is_reading_roster:
        jobs.enqueue(CourseJob, course.pk, READ_ROSTER)


@transaction.atomic
def try_again(platform: Platform) -> None:
    """An admin may have mended what made its rosters or its marks fail."""
    for course in platform.courses.exclude(roster_error="").select_related("classroom"):
        ask_for_roster(course)
    for each in Link.objects.filter(course__platform=platform, marks__error__gt="").distinct():
        marks.owe(each)


def enrol(course: Course, identity: Identity, *, is_teacher: bool) -> None:
    if other_place := course.enrolments.filter(identity=identity, is_teacher=not is_teacher).first():
        unenrol(other_place)
    place = {"is_teacher": is_teacher, "seen_at": timezone.now()}
    _, is_new = course.enrolments.update_or_create(identity=identity, defaults=place)
    classroom, user = course.classroom, identity.user
    if is_teacher:
        classes.add_teacher(classroom, user)
        return
    # With the student's password, a course's teacher could read their chats in every other class.
    if classroom.memberships.get_or_create(student=user, defaults={"is_managed": False})[1]:
        classes.end_past_rights([user.pk])
        live.changed(classroom.pk)
    if user.role == Role.USER:
        user.role = Role.STUDENT
        user.save(update_fields=["role"])
    if is_new:
        for each in course.links.all():
            marks.owe(each, student_id=user.pk)


def unenrol(enrolment: Enrolment) -> None:
    """Their account and their work stay. So does their place, if another of the class's courses gives it."""
    classroom, user = enrolment.course.classroom, enrolment.identity.user
    enrolment.delete()
    # No mark is owed for them now, so nothing else would ever clear a failure.
    enrolment.identity.sent_marks.filter(link__course=enrolment.course).update(error="")
    same_place = {"course__classroom": classroom, "identity__user": user, "is_teacher": enrolment.is_teacher}
    if Enrolment.objects.filter(**same_place).exists():
        return
    if enrolment.is_teacher:
        classroom.teachers.remove(user)
        live.changed(classroom.pk)
    elif membership := classroom.memberships.filter(student=user).first():
        classes.remove_student(membership)


@transaction.atomic
def withdraw(platform: Platform, claims: Claims) -> None:
    """The launch says that this person no longer teaches or learns in the course."""
    course = find(platform, claims, lock=True)
    if course and (enrolment := course.enrolments.filter(identity__subject=claims.subject).first()):
        unenrol(enrolment)


def assignment_for(course: Course, claims: Claims) -> Assignment | None:
    """Only one of this class's. A copy of a course still names the assignments of the original."""
    assignments = course.classroom.assignments
    named = assignments.filter(pk=claims.assignment).first() if _is_id(claims.assignment) else None
    linked = assignments.filter(platform_links__course=course, platform_links__resource_link_id=claims.resource_link_id)
    return named or linked.first()


def _is_id(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 19


@transaction.atomic
def place(assignment: Assignment, course: Course, claims: Claims) -> None:
    """Notes which assignment the launch's activity opens, and where its marks go."""
    wanted = {"assignment": assignment} | ({"line_item_url": claims.line_item_url} if claims.line_item_url else {})
    if not course.links.filter(resource_link_id=claims.resource_link_id, **wanted).exists():
        made, _ = Link.objects.update_or_create(
            course=course, resource_link_id=claims.resource_link_id, defaults=wanted
        )
        marks.send_again(made)
