"""An assignment's marks, by student and problem."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from accounts.models import User
from chats.marks.results import Result, results_for
from chats.marks.totals import Total, percentage
from chats.models import ChatFocus
from classrooms.models import Assignment, Classroom, Problem

MOST_HARDEST = 3
MOST_ASSIGNMENTS = 20  # on a student's page


@dataclass
class Column:
    """One problem, with the results of those who have opened it. Its figures count only settled marks."""

    problem: Problem
    worth: int
    results: list[Result]

    @property
    def settled(self) -> list[Decimal]:
        return [each.settled for each in self.results if each.settled is not None]

    @property
    def mean(self) -> Decimal | None:
        return sum(self.settled, Decimal()) / len(self.settled) if self.settled else None

    @property
    def percent(self) -> int | None:
        return None if self.mean is None else percentage(self.mean, self.worth)

    @property
    def first_tries(self) -> list[bool]:
        return [each.score.is_right_first_time for each in self.results if each.score.is_right_first_time is not None]

    @property
    def right_first_time(self) -> int:
        return sum(self.first_tries)

    @property
    def completed(self) -> int:
        return sum(bool(each.focus and each.focus.is_completed) for each in self.results)

    @property
    def stuck(self) -> list[Result]:
        return [each for each in self.results if each.focus and each.focus.status == ChatFocus.Status.STUCK]

    @property
    def to_check(self) -> int:
        return sum(each.awaits_teacher for each in self.results)

    @property
    def hardness(self) -> float:
        """With a tutor, most students get there in the end, so a wrong first try counts as much as a lost mark.

        A student who is stuck without having given an answer counts for both.
        """
        lost = 0 if self.percent is None else 1 - self.percent / 100
        missed = 1 - self.right_first_time / len(self.first_tries) if self.first_tries else lost
        return (lost + missed) * len(self.settled) + 2 * sum(each.settled is None for each in self.stuck)


@dataclass
class Line:
    student: User
    cells: list[tuple[Column, Result | None]]
    total: Total


class Gradebook:
    """A problem that was removed or started afresh keeps its column, and counts in no total."""

    def __init__(self, problems: Sequence[Problem], students: Sequence[User]) -> None:
        results = results_for(problems, [student.pk for student in students])
        self.columns = [
            Column(problem, problem.worth, [each for (_, pk), each in results.items() if pk == problem.pk])
            for problem in problems
        ]
        self.current = [column for column in self.columns if not column.problem.retired_at]
        self.out_of = sum(column.worth for column in self.current)
        self.lines = []
        for student in students:
            cells = [(column, results.get((student.pk, column.problem.pk))) for column in self.columns]
            counted = [result for column, result in cells if result and not column.problem.retired_at]
            self.lines.append(Line(student, cells, Total.of(counted, out_of=self.out_of)))

    @property
    def mean(self) -> Decimal | None:
        totals = [line.total.earned for line in self.lines if line.total.earned is not None]
        return sum(totals, Decimal()) / len(totals) if totals else None

    @property
    def hardest(self) -> list[Column]:
        hard = [column for column in self.current if column.hardness]
        return sorted(hard, key=lambda column: -column.hardness)[:MOST_HARDEST]

    @property
    def to_check(self) -> list[Column]:
        return [column for column in self.current if column.to_check]


def totals_of(student_id: int, classroom: Classroom) -> list[tuple[Assignment, Total]]:
    """One student's total for each of the latest assignments that were set for them."""
    assignments = list(classroom.assignments.set_for(student_id)[:MOST_ASSIGNMENTS])
    problems = list(Problem.objects.current().filter(assignment__in=assignments))
    results, totals = results_for(problems, [student_id]), []
    for assignment in assignments:
        own = [each for each in problems if each.assignment_id == assignment.pk]
        marked = filter(None, (results.get((student_id, each.pk)) for each in own))
        totals.append((assignment, Total.of(marked, out_of=sum(each.worth for each in own))))
    return totals
