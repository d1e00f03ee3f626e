"""What the board knows of each student's open assignments."""

from dataclasses import dataclass

from django.db.models import Prefetch

from chats.models import Chat, ChatFocus
from classrooms.models import Assignment, Classroom, Problem
from practice.models import Round


@dataclass
class SetWork:
    unopened: Assignment | None = None  # the newest one that is set for them, if they have begun none of it
    is_waiting: bool = False  # some problem that is set for them is unfinished


def of_class(classroom: Classroom, student_ids: list[int]) -> dict[int, SetWork]:
    """A problem that a student pasted into any chat counts, as it does in the Report."""
    problems = Prefetch("problems", Problem.objects.current().only("assignment"))
    assignments = list(classroom.assignments.open().prefetch_related(problems, "students"))
    focuses = ChatFocus.objects.filter(assigned__assignment__in=assignments)
    tries = list(focuses.values_list("chat__owner", "assigned", "status"))
    completed = {(student, problem) for student, problem, status in tries if status == ChatFocus.Status.COMPLETED}
    begun = {(student, problem) for student, problem, _ in tries}
    begun |= set(Chat.objects.filter(problem__assignment__in=assignments).values_list("owner", "problem"))
    rounds = set(Round.objects.filter(assignment__in=assignments).values_list("student", "assignment"))

    work = {student: SetWork() for student in student_ids}
    for assignment in reversed(assignments):  # the newest has the last word
        chosen = {each.pk for each in assignment.students.all()}
        for student in work if assignment.is_for_everyone else chosen & work.keys():
            theirs = {(student, problem.pk) for problem in assignment.problems.all()}
            has_begun = theirs & begun or (student, assignment.pk) in rounds  # Start may lead to a check first
            work[student].unopened = assignment if theirs and not has_begun else None
            work[student].is_waiting |= bool(theirs - completed)
    return work
