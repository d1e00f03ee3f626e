"""Reads the mistakes on an assignment from the stored markings and ratings, and groups them."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q
from django.utils.text import Truncator, capfirst

from accounts.models import User
from chats.models import Message
from classrooms.models import Assignment, Problem
from pedagogy.marker import Standing, Verdict
from school.stored_texts import translated
from translatable import translatable

LONGEST_LINE = 200  # characters


@dataclass(frozen=True)
class Mistake:
    """One message in which something went wrong."""

    message_id: int
    turn_id: int
    chat_id: UUID
    student: User
    problem: Problem
    line: str  # the student's own words
    wording: str  # the analysis call's name for it, if it gave one
    merged_as: str  # the wording that the merging job chose for its group, once that has run
    reason: str  # the marker's, if it has one

    @property
    def name(self) -> str:
        unexplained = translatable("Other wrong answers to problem {number}").format(number=self.problem.number)
        return capfirst(self.merged_as or self.wording or self.reason or unexplained)

    @property
    def is_explained(self) -> bool:
        return bool(self.wording or self.reason)


@dataclass
class Group:
    name: str
    mistakes: list[Mistake]

    @property
    def heading(self) -> str:
        """The name in the reader's language. The marker's reasons are in the catalogue with their full stops."""
        return translated(translated(f"{self.name}.").removesuffix("."))

    @property
    def by_student(self) -> list[Mistake]:
        """Each student's latest."""
        latest = {each.student.pk: each for each in self.mistakes}
        return sorted(latest.values(), key=lambda each: each.student.name)


def on(assignment: Assignment) -> list[Mistake]:
    """Oldest first. Only this class's own chats count, as its teachers can open no others."""
    students = {each.student_id: each.student for each in assignment.memberships}
    problems = assignment.problems.in_bulk()
    asked = Message.objects.filter(
        role=Message.Role.STUDENT,
        turn__focus__assigned__in=problems,
        turn__chat__classroom=assignment.classroom_id,
        turn__chat__owner__in=students,
        turn__is_start=False,
    )
    went_wrong = (
        Q(turn__marking__verdict=Verdict.WRONG)
        | Q(turn__marking__data__evidence__wrong_line__has_key="text")
        | Q(analysis__blocker__gt="")
    )
    rows = asked.filter(went_wrong).exclude(turn__marking__verdict=Verdict.RIGHT)
    read = rows.select_related("analysis", "turn__marking", "turn__focus", "turn__chat").defer("turn__focus__data")
    found = []
    for message in read.order_by("pk"):
        turn = message.turn
        if turn.focus and turn.focus.assigned_id:
            found.append(_read(message, students[turn.chat.owner_id], problems[turn.focus.assigned_id]))
    return [each for each in found if each]


def _read(message: Message, student: User, problem: Problem) -> Mistake | None:
    turn, analysis = message.turn, getattr(message, "analysis", None)
    standing = marking.standing if (marking := getattr(turn, "marking", None)) else None
    wording, merged_as = (analysis.mistake, analysis.merged_mistake) if analysis else ("", "")
    line, reason = _line(message.text, standing), _reason(standing)
    if not (wording or reason or (marking and marking.verdict == Verdict.WRONG)):
        return None
    if turn.chat.has_alert:  # this page may be shown to the class
        line = wording = merged_as = ""
    return Mistake(message.pk, turn.pk, turn.chat_id, student, problem, line, wording, merged_as, reason)


def _line(text: str, standing: Standing | None) -> str:
    if standing and standing.evidence.wrong_line:
        text = standing.evidence.wrong_line.text
    elif standing and standing.evidence.quote and len(text) > LONGEST_LINE:
        text = standing.evidence.quote
    return Truncator(text).chars(LONGEST_LINE)


def _reason(standing: Standing | None) -> str:
    """Why the first wrong line is wrong, or else why the answer is a near miss."""
    if not standing:
        return ""
    wrong_line = standing.evidence.wrong_line
    return (wrong_line.reason if wrong_line else next(iter(standing.latest.reasons), "")).rstrip(".")


def grouped(mistakes: list[Mistake]) -> list[Group]:
    """Ranked by how many students made each. Those that nothing explains come last."""
    explained = {(each.student.pk, each.problem.pk) for each in mistakes if each.is_explained}
    by_name = defaultdict(list)
    for each in mistakes:
        if each.is_explained or (each.student.pk, each.problem.pk) not in explained:
            by_name[each.name.casefold()].append(each)
    groups = [Group(members[0].name, members) for members in by_name.values()]
    return sorted(groups, key=lambda group: (not group.mistakes[0].is_explained, -len(group.by_student)))
