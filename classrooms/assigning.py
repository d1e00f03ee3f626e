"""What a teacher can do to an assignment."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from classrooms import live
from classrooms.models import Assignment, Problem
from classrooms.signals import key_changed
from pedagogy import focus
from school import broker

DRAFT_KEY = "classrooms.tasks.draft_key"


@transaction.atomic
def save(assignment: Assignment, rows: Sequence[tuple[int | None, str, str]]) -> None:
    """Each row is a problem's id, if it has one, its text and its key. A problem with no row is removed."""
    assignment.save()
    old = assignment.problems.select_for_update(no_key=True).in_bulk()
    for number, (pk, text, key) in enumerate(rows, 1):
        problem = old.pop(pk, None) or Problem(assignment=assignment)
        is_reworded, is_rekeyed = problem.text != text, problem.key != key
        problem.number, problem.text, problem.key = number, text, key
        if is_reworded:
            worked_out = focus.from_algebra(text)
            problem.draft = worked_out and worked_out.model_dump(mode="json")
        problem.save()
        if is_reworded:
            ask_for_draft(problem)
        elif is_rekeyed:
            key_changed.send(Problem, problem=problem)
    assignment.problems.filter(pk__in=old).delete()
    live.changed(assignment.classroom_id)


def ask_for_draft(problem: Problem) -> None:
    Problem.objects.filter(pk=problem.pk).update(draft_due_at=timezone.now(), draft_failed=False)
    broker.send_on_commit(DRAFT_KEY, problem.pk)


@transaction.atomic
def confirm_key(problem: Problem) -> None:
    Problem.objects.filter(pk=problem.pk).update(key=problem.shown_key)
    key_changed.send(Problem, problem=Problem.objects.get(pk=problem.pk))
    live.changed(problem.assignment.classroom_id)


def delete(assignment: Assignment) -> None:
    """The chats about it stay."""
    assignment.delete()
    live.changed(assignment.classroom_id)
