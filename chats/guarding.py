"""Which keys the guard holds for a student."""

from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from chats import assigned
from chats.models import ChatFocus, Turn
from classrooms.models import Assignment, Problem
from pedagogy.guard import Guard, Watched

RECENT = timedelta(days=14)
MOST_WATCHED = 12


def for_reply(turn: Turn) -> Guard:
    chat, current, asked = turn.chat, turn.focus, turn.question.text
    problems = assigned.open_problems(chat)

    def level(focus: ChatFocus) -> int:
        return min([turn.level, *(assigned.level_of(each, chat) for each in problems if each.pk == focus.assigned_id)])

    watched = [
        Watched(each.task, each.said(), level(each), is_current=False) for each in _recent(chat.owner_id, but=current)
    ]
    # A model may have been talked into calling a task complete, so only a teacher's word frees the current key.
    if current and current.is_guarded and current.details.completed_automatically is not False:
        watched.insert(0, Watched(current.task, current.said(until=turn), level(current)))
    watched += _assigned(problems, current, asked, lambda problem: assigned.level_of(problem, chat))
    return Guard(watched, questions_only=turn.is_held_to_questions, asked=asked)


def for_labels(focus: ChatFocus) -> Guard:
    """A title or a criterion never needs the answer, whatever the slider says."""
    others = [Watched(each.task, each.said(), 0, is_current=False) for each in _recent(focus.chat.owner_id, but=focus)]
    others += _assigned(assigned.open_problems(focus.chat), focus, focus.problem, lambda problem: 0)
    return Guard([Watched(focus.task, focus.said(), 0), *others])


def for_record(student: User) -> Guard:
    """A remembered note may be about any open task, so each is watched as if it were the current one."""
    focuses = _recent(student.pk)
    problems = Problem.objects.filter(assignment__in=Assignment.objects.open_to(student))
    alike = assigned.resembled(problems.exclude(focuses__in=focuses), *(each.problem for each in focuses))
    watched = [Watched(each.details.task(each.text), [], 0) for each in alike if each.details]
    return Guard([*watched, *(Watched(each.task, each.said(), 0) for each in focuses)])


def _assigned(
    problems: list[Problem], current: ChatFocus | None, asked: str, level: Callable[[Problem], int]
) -> list[Watched]:
    """The open problems that this resembles, but for one that the focus already stands for."""
    return [
        Watched(problem.details.task(problem.text), [], level(problem), is_current=False)
        for problem in assigned.resembled(problems, asked, *([current.problem] if current else []))
        if problem.details and not (current and current.assigned_id == problem.pk)
    ]


def _recent(student_id: int, *, but: ChatFocus | None = None) -> list[ChatFocus]:
    """The student's recent unfinished focuses, in any chat."""
    recent = ChatFocus.objects.filter(chat__owner=student_id, is_guarded=True, updated_at__gte=timezone.now() - RECENT)
    return list(recent.unfinished().exclude(pk=but.pk if but else 0).order_by("-updated_at")[:MOST_WATCHED])
