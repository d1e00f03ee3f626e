"""Gathers what marking needs from a model and from computer algebra, before the chat is locked."""

from dataclasses import dataclass, replace

from chats.focus import exercises
from chats.focus.finding import Finding
from chats.turn.context import TurnContext
from pedagogy import marker
from pedagogy.marker import Aim, Evidence
from pedagogy.marker.evidence import NO_EVIDENCE, checked
from pedagogy.marker.exercises import Exercise, is_answered_by
from pedagogy.solving.working import first_wrong_line_in
from pedagogy.tasks import Task


@dataclass(frozen=True)
class Gathered:
    evidence: Evidence = NO_EVIDENCE  # about the student's own task
    exercise: Exercise | None = None  # already marked


NOTHING = Gathered()


def gather(context: TurnContext, found: Finding | None) -> Gathered:
    if context.turn.focus_is_known:  # it is being tried again, and was marked the first time
        return NOTHING
    message, focus, read = context.question.text, context.current_focus, found.reading if found else None
    evidence = checked(read.answers, read.quote, message) if read else NO_EVIDENCE
    if context.turn.is_start:  # a teacher's problem may show wrong working on purpose
        return NOTHING
    if found and found.new_task:
        return Gathered(_with_wrong_line(evidence, found.new_task.task(found.text), message))
    exercise, own = exercises.in_hand(context, read.tutor_set if read else None), exercises.open_task(focus)
    if exercise and is_answered_by(exercise, message, evidence, own):
        marked = exercise.after(message, [context.last_reply], _with_wrong_line(evidence, exercise.task, message))
        return Gathered(Evidence(Aim.EXERCISE), marked)
    if evidence.aim is Aim.EXERCISE:  # plain code found no such problem, or found that this answers the task
        evidence = replace(evidence, aim=None if exercise else Aim.STEP)
    if own and exercise and marker.mark(own, message).includes_a_key:
        exercise = None  # they are back on their own task
    return Gathered(_with_wrong_line(evidence, own, message) if own else evidence, exercise)


def _with_wrong_line(evidence: Evidence, task: Task, message: str) -> Evidence:
    if not task.task_type.is_maths:
        return evidence
    # A worksheet's equations are not one system, so only its sums are checked.
    problem = task.problem if len(task.parts) < 2 else ""
    return replace(evidence, wrong_line=first_wrong_line_in(problem, message))
