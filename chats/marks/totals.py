"""A student's total for an assignment, and the signal that it may have changed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from django.db import transaction
from django.dispatch import Signal

from chats.marks.results import Result, results_for
from chats.marks.scoring import Source
from classrooms.models import Assignment

# Sent after the commit, with `assignment_id` and `student_id`. A `student_id` of None means every student.
total_changed = Signal()


@dataclass(frozen=True)
class Total:
    """Of the problems that are set now. A proposed mark is no part of `earned`."""

    earned: Decimal | None  # None while no problem has a settled mark
    out_of: int
    proposed: Decimal | None
    unsettled: int  # problems with work whose mark is proposed, missing, or older than the work

    @classmethod
    def of(cls, results: Iterable[Result], *, out_of: int) -> "Total":
        results = list(results)
        unsettled = sum(each.awaits_teacher or each.source is Source.UNMARKED for each in results)
        earned, proposed = [each.settled for each in results], [each.proposed for each in results]
        return cls(_sum(earned), out_of, _sum(proposed), unsettled)

    @property
    def percent(self) -> int | None:
        return None if self.earned is None or not self.out_of else percentage(self.earned, self.out_of)


def percentage(earned: Decimal, out_of: int) -> int:
    """A half is rounded up, as a teacher would round it. `round` makes 62 of 62.5."""
    return int((100 * earned / out_of).to_integral_value(ROUND_HALF_UP))


def settled_total(assignment: Assignment, student_id: int) -> Total:
    problems = list(assignment.problems.current())
    return Total.of(results_for(problems, [student_id]).values(), out_of=sum(each.worth for each in problems))


def announce(assignment_id: int, student_id: int | None = None) -> None:
    transaction.on_commit(
        lambda: total_changed.send_robust(Assignment, assignment_id=assignment_id, student_id=student_id)
    )


def _sum(marks: Sequence[Decimal | None]) -> Decimal | None:
    known = [each for each in marks if each is not None]
    return sum(known, Decimal()) if known else None
