"""The hidden messages of a turn: what the tutor and the teacher are told, and the student is not."""

import hashlib

from chats.coding.standing import is_a_try, note_for_tutor
from chats.focus import assigned, unaided
from chats.marks import rubric
from chats.models import Message, Turn
from chats.turn import context_window, model_calls
from chats.turn.context import MessageRow, TurnContext
from pedagogy import marker, prompts, tags
from pedagogy.calls.selection import Selection
from pedagogy.guard import Guard
from pedagogy.modes import Mode
from pedagogy.planning import methodologies
from pedagogy.planning.methodologies import METHODOLOGIES, Methodology
from pedagogy.planning.scientist import Plan
from pedagogy.prompts import guidance
from pedagogy.tasks import TaskType
from pedagogy.texts import Wording
from school import model
from translatable import translatable

Role = Message.Role

LONGEST_REASON = 500  # characters
_WRITTEN = ("text", "helpfulness", "methodology", "reason")


def save(context: TurnContext, selection: Selection | None) -> None:
    """Stores the brief, the helpfulness note, the marking note, the base prompt if it changed, and an empty reply."""
    turn, written = context.turn, []
    if selection or (turn.is_tutoring and Role.BRIEF not in context.own):
        turn.selector_failed = selection is None
        context.own[Role.BRIEF] = _brief(selection or _without_a_selector(turn))
        written.append(context.own[Role.BRIEF])
    base_prompt = prompts.base_prompt(model.wording(), mode=Mode(turn.mode))
    if (digest := hashlib.sha256(base_prompt.encode()).hexdigest()) != turn.chat.base_prompt_digest:
        turn.chat.base_prompt_digest = digest
        turn.chat.save(update_fields=["base_prompt_digest"])
        written.append(MessageRow(role=Role.PROMPT, text=base_prompt))
    # Stored without the plan, which draws on classes that this chat's teachers may not see.
    written.append(MessageRow(role=Role.HELPFULNESS, text=_helpfulness(context, None), helpfulness=context.level))
    if marking := _run_or_marking(context):
        written.append(MessageRow(role=Role.MARKING, text=marking))
    if Role.TUTOR not in context.own:
        shaped_by = context.own.get(Role.BRIEF, MessageRow())
        written.append(shaped_by._replace(role=Role.TUTOR, text="", helpfulness=context.level))
    Message.objects.bulk_create(
        [Message(turn=turn, role=row.role, **{name: getattr(row, name) for name in _WRITTEN}) for row in written],
        update_conflicts=True,
        unique_fields=["turn", "role"],
        update_fields=_WRITTEN,
    )
    context.own |= {row.role: row for row in written}


def for_tutor(context: TurnContext, guard: Guard, plan: Plan | None) -> str:
    """This turn's notes, as they are sent ahead of the student's message."""
    shape = []
    if brief := context.own.get(Role.BRIEF):
        shape.append(_methodology(brief).template(model.wording()))
        # A selector may solve the task in its brief, and the tutor is never given the key.
        if not guard.check_label(tags.unwrap(brief.text)):
            shape.append(brief.text)
    helpfulness, marking = _helpfulness(context, plan), _run_or_marking(context)
    notes = guidance.together(model.wording(), plan=shape, helpfulness=helpfulness, marking=marking)
    return "\n".join(
        filter(
            None,
            [
                *_cut_in(context),
                *rubric.note_for_tutor(context, guard),
                *_set_work(context),
                *_unaided(context),
                _pictures(context),
                _figures(context, plan),
                notes,
            ],
        )
    )


def _pictures(context: TurnContext) -> str | None:
    focus = context.turn.focus
    if not focus or not focus.assigned_id:
        return None
    problem = next((each for each in context.open_problems if each.pk == focus.assigned_id), None)
    return guidance.pictures_note(problem.pictures_in_words) if problem else None


def _figures(context: TurnContext, plan: Plan | None) -> str | None:
    focus = context.turn.focus
    is_writing = focus and focus.details.task_type in (TaskType.CODING, TaskType.CREATIVE)
    if is_writing or context.turn.is_held_to_questions:
        return None
    return guidance.figures_note(model.wording(), plan, f"{focus.problem if focus else ''}\n{context.question.text}")


def _brief(selection: Selection) -> MessageRow:
    text, reason = METHODOLOGIES[selection.methodology].brief(selection.parts), selection.reason[:LONGEST_REASON]
    return MessageRow(role=Role.BRIEF, text=text, methodology=selection.methodology, reason=reason)


def _without_a_selector(turn: Turn) -> Selection:
    previous = Message.objects.filter(turn__chat=turn.chat_id, role=Role.BRIEF, turn__lt=turn).last()
    which, methodology = ("previous", _methodology(previous)) if previous else ("default", methodologies.DEFAULT)
    reason = translatable("The selector failed, so the {which} methodology was used.").format(which=which)
    return Selection(methodology=methodology.key, parts=[], reason=reason)


def _run_or_marking(context: TurnContext) -> str | None:
    turn, run = context.turn, context.latest_run
    is_about_another = turn.tutors_problem and turn.tutors_problem.was_just_answered
    return note_for_tutor(run, turn) if run and not is_about_another else _marking(turn)


def _marking(turn: Turn) -> str | None:
    if (exercise := turn.tutors_problem) and exercise.was_just_answered:
        return guidance.exercise_note(exercise, model.wording())
    if not ((standing := turn.standing) and (focus := turn.focus)):
        return None
    wording, is_opening = model.wording(), focus.posed_in_id == turn.pk
    if is_opening and not standing.has_tried and turn.is_tutoring and wording is Wording.COMPACT:
        return guidance.untried_note()
    if focus.is_completed:
        return None
    if not marker.can_mark(focus.task) or (is_opening and not standing.latest.has_answer):
        return guidance.working_note(standing)
    return guidance.marking_note(focus.task, standing, wording, key_is_sure=focus.details.key_is_sure) or None


def _helpfulness(context: TurnContext, plan: Plan | None) -> str:
    turn, brief = context.turn, context.own.get(Role.BRIEF)
    return guidance.helpfulness_note(
        context.level,
        _methodology(brief) if brief else None,
        model.wording(),
        has_tried=not turn.standing or turn.standing.has_tried or is_a_try(context.latest_run),
        questions_only=turn.is_held_to_questions,
        mode=Mode(turn.mode),
        plan=plan,
        is_set_work=bool(turn.focus and turn.focus.is_guarded and not turn.focus.is_completed),
    )


def _set_work(context: TurnContext) -> list[str]:
    turn, notes = context.turn, []
    if turn.is_tutoring and assigned.others_wait(turn.chat, turn.focus, context.open_problems):
        # A small model repeats what it is told, so it hears of the next problem only when this one is solved.
        is_solved = bool(turn.standing and turn.standing.is_complete)
        notes += ["others_wait"] * (is_solved or model.wording() is Wording.FULL)
    if turn.chat.problem_id and turn.chat.classroom and turn.chat.classroom.is_kept_to_assignments:
        notes += ["kept"] * (model.wording() is Wording.FULL and not turn.chat.has_alert)
    return [guidance.set_work_note(notes)] if notes else []


def _unaided(context: TurnContext) -> list[str]:
    questions = unaided.open_questions(context.turn.chat.owner)
    return [guidance.unaided_note(context_window.shorten(each.text, model_calls.GLANCE)) for each in questions]


def _cut_in(context: TurnContext) -> list[str]:
    """Tells the tutor how much of its last reply was heard, if the student spoke over it."""
    last = next((row for row in reversed(context.history) if row.role != Role.TEACHER), None)
    if not last or last.role != Role.TUTOR or last.heard_up_to is None:
        return []
    return [guidance.cut_in_note(context_window.shorten(last.text[: last.heard_up_to], model_calls.GLANCE))]


def _methodology(brief: Message | MessageRow) -> Methodology:
    return METHODOLOGIES.get(brief.methodology, methodologies.DEFAULT)
