"""What a person can do to a class: one function for each write."""

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts import throttle
from accounts.models import Role, User
from classrooms import live
from classrooms.models import Classroom, Membership
from classrooms.models.classroom import new_join_code
from school.models import Access


@transaction.atomic
def create(teacher: User, *, name: str) -> Classroom:
    classroom = Classroom.objects.create(name=name)
    classroom.teachers.add(teacher)
    return classroom


def change(classroom: Classroom, **fields: object) -> None:
    Classroom.objects.filter(pk=classroom.pk).update(**fields)
    live.changed(classroom.pk)


def replace_code(classroom: Classroom) -> None:
    change(classroom, join_code=new_join_code(), is_joinable=True)


def add_teacher(classroom: Classroom, teacher: User) -> None:
    classroom.teachers.add(teacher)
    live.changed(classroom.pk)


def hand_over(classroom: Classroom, teacher: User) -> None:
    classroom.teachers.set([teacher])
    live.changed(classroom.pk)


@transaction.atomic
def remove_teacher(classroom: Classroom, teacher: User) -> None:
    Classroom.objects.select_for_update(no_key=True).get(pk=classroom.pk)
    if not classroom.teachers.exclude(pk=teacher.pk).exists():
        raise ValidationError("A class needs a teacher. Add another one first.")
    classroom.teachers.remove(teacher)
    live.changed(classroom.pk)


@transaction.atomic
def join(classroom: Classroom, student: User) -> None:
    """By entering the code, a student takes the class's teachers as their own."""
    student.role = Role.STUDENT
    student.save()
    classroom.memberships.update_or_create(student=student, defaults={"is_managed": True})
    live.changed(classroom.pk)


def remove_student(membership: Membership) -> None:
    """Their account stays, and so do the chats that they had in this class."""
    membership.delete()
    live.changed(membership.classroom_id)


@transaction.atomic
def reset_password(student: User, *, by: User) -> None:
    student.issue_slip()
    student.save(update_fields=["password", "slip_seed"])
    throttle.forget(student.username)
    Access.record(by, Access.Action.RESET_PASSWORD, student)
