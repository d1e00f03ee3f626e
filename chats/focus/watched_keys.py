"""Which keys the guard holds for a student."""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from chats.coding.standing import as_said, is_a_try
from chats.focus import assigned, exercises, unaided
from chats.marks import rubric
from chats.models import ChatFocus
from chats.turn.context import TurnContext
from classrooms.models import Problem
from pedagogy.guard import Guard, Watched
from pedagogy.guard.resemblance import resembles
from pedagogy.planning import helpfulness
from pedagogy.tasks import Said, TaskType

RECENT = timedelta(days=14)
MOST_WATCHED = 12
MOST_MESSAGES = 40  # of another task's conversation
WRITTEN_WORK = (TaskType.CODING, TaskType.CREATIVE)


def for_reply(context: TurnContext) -> Guard:
    turn, current = context.turn, context.turn.focus

    def level(focus: ChatFocus) -> int:
        its_problem = [each for each in context.open_problems if each.pk == focus.assigned_id]
        return min([context.level, *(assigned.level_of(each, turn.chat) for each in its_problem)])

    watched = [_watch(each, level(each), is_current=False) for each in _recent(turn.chat.owner_id, but=current)]
    if current and current.is_guarded and not current.details.is_freed:
        said, is_sure = context.said_about_focus, current.details.key_is_sure
        said, standing = [*said, *as_said(context.latest_run)], turn.standing
        if standing and is_a_try(context.latest_run):
            standing = replace(standing, has_tried=True)
        task = rubric.task_to_guard(context, current)
        watched.insert(0, Watched(task, said, level(current), standing=standing, key_is_sure=is_sure))
    if exercise := turn.tutors_problem:
        is_sure = exercise.key_is_sure and exercise.was_just_answered
        watched.append(Watched(exercise.task, [], context.level, standing=exercise.standing, key_is_sure=is_sure))
    return Guard(
        [*watched, *_assigned(context), *unaided.watched(turn.chat.owner)],
        questions_only=turn.is_held_to_questions,
        asked=context.question.text,
        exercises=None if _may_work_an_example(context) else exercises.finder_for(context, current, with_latest=True),
    )


def _may_work_an_example(context: TurnContext) -> bool:
    """If so, a problem that a reply both poses and solves is a worked example, and was not set."""
    if not context.turn.is_tutoring or context.level >= helpfulness.FULL:
        return True
    return context.level >= helpfulness.WORKED_EXAMPLES and exercises.open_task(context.turn.focus) is not None


def for_labels(focus: ChatFocus) -> Guard:
    """A title or a criterion never needs the answer, whatever the slider says."""
    others = [_watch(each, 0, is_current=False) for each in _recent(focus.chat.owner_id, but=focus)]
    alike = assigned.resembled(assigned.open_problems(focus.chat), focus.problem)
    said = focus.said(last=MOST_MESSAGES) if alike else []
    others += [Watched(each.details.task(each.text), said, 0) for each in alike if each.details]
    return Guard([_watch(focus, 0), *others, *unaided.watched(focus.chat.owner)])


def for_record(student: User) -> Guard:
    """A remembered note may be about any open task, so each is watched as if it were the current one."""
    focuses = _recent(student.pk)
    problems = Problem.objects.open_to(student.pk)
    alike = assigned.resembled(problems.exclude(focuses__in=focuses), *(each.problem for each in focuses))
    watched = [Watched(each.details.task(each.text), [], 0) for each in alike if each.details]
    return Guard([*watched, *(_watch(each, 0) for each in focuses)])


def is_open_work(context: TurnContext, text: str) -> bool:
    """Whether it is like an assigned problem, or like a task that the student has open."""
    own = [focus.problem for focus in _recent(context.turn.chat.owner_id)]
    return any(resembles(problem, text) for problem in [*(each.text for each in context.open_problems), *own])


def _watch(focus: ChatFocus, level: int, *, is_current: bool = True) -> Watched:
    """The stored standing is enough for a key. For code or an essay, the guard must know the student's own words."""
    task = focus.task
    said = focus.said(last=MOST_MESSAGES) if task.task_type in WRITTEN_WORK else []
    return Watched(task, said, level, is_current, focus.standing)


def _assigned(context: TurnContext) -> list[Watched]:
    """The open problems that have come up, but for one that the focus already stands for."""
    chat, current = context.turn.chat, context.turn.focus
    others = [each for each in context.open_problems if not (current and current.assigned_id == each.pk)]
    said = [*context.said_before, Said("student", context.question.text)]
    alike = assigned.resembled(others, *assigned.in_play(context.said_about_focus if current else said, current))
    # Code or an essay can be asked for in three words, and is unmistakable wherever it turns up.
    return [
        Watched(
            each.details.task(each.text),
            _since(each, said) if alike else [],
            assigned.level_of(each, chat),
            is_current=each in alike,
        )
        for each in others
        if each.details and (each in alike or each.details.task_type in WRITTEN_WORK)
    ]


def _since(problem: Problem, said: list[Said]) -> list[Said]:
    """What followed the message that brought the problem up."""
    brought_up = (n for n, each in enumerate(said, 1) if each.role == "student" and resembles(problem.text, each.text))
    return said[next(brought_up, len(said)) :]


def _recent(student_id: int, *, but: ChatFocus | None = None) -> list[ChatFocus]:
    """The student's recent unfinished focuses, in any chat."""
    recent = ChatFocus.objects.filter(chat__owner=student_id, is_guarded=True, updated_at__gte=timezone.now() - RECENT)
    others = recent.unfinished().exclude(pk=but.pk if but else 0)
    return list(others.select_related("latest_marking").order_by("-updated_at")[:MOST_WATCHED])
