"""The hidden rows of a turn: what the tutor and the teacher are told, and the student is not."""

import itertools

from chats import calls, window
from chats.models import Message, Turn
from pedagogy import guidance, marker, methodologies, prompts, tags
from pedagogy.guard import Guard
from pedagogy.marker import Standing
from pedagogy.methodologies import METHODOLOGIES, Methodology
from pedagogy.modes import Mode
from pedagogy.prompts import Wording
from pedagogy.scientist import Plan
from pedagogy.selection import Selection
from school import model
from school.rows import put

Role = Message.Role
LONGEST_REASON = 500  # characters


def is_briefed(turn: Turn) -> bool:
    """True for a turn that is tried again after its reply failed."""
    return not turn.selector_failed and turn.messages.filter(role=Role.BRIEF).exists()


def save_brief(turn: Turn, selection: Selection, *, is_fallback: bool = False) -> None:
    brief = METHODOLOGIES[selection.methodology].brief(selection.parts)
    _save(turn, Role.BRIEF, brief, methodology=selection.methodology, reason=selection.reason[:LONGEST_REASON])
    if turn.selector_failed != is_fallback:
        turn.selector_failed = is_fallback
        turn.save(update_fields=["selector_failed"])


def save_fallback_brief(turn: Turn) -> None:
    previous = Message.objects.filter(turn__chat=turn.chat, turn__lt=turn, role=Role.BRIEF).last()
    which, methodology = ("previous", _methodology(previous)) if previous else ("default", methodologies.DEFAULT)
    reason = f"The selector failed, so the {which} methodology was used."
    save_brief(turn, Selection(methodology=methodology.key, parts=[], reason=reason), is_fallback=True)


def save_for_reply(turn: Turn, standing: Standing | None, plan: Plan | None = None) -> None:
    wording = model.wording()
    base_prompt = prompts.base_prompt(wording, mode=Mode(turn.mode))
    stored = Message.objects.filter(turn__chat=turn.chat, turn__lte=turn, role=Role.PROMPT).last()
    if not stored or stored.text != base_prompt:
        _save(turn, Role.PROMPT, base_prompt)
    # Stored without the plan, which draws on classes that this chat's teachers may not see.
    note = _helpfulness(turn, turn.messages.filter(role=Role.BRIEF).first(), standing, plan=None)
    _save(turn, Role.HELPFULNESS, note, helpfulness=turn.level)
    turn.strategy = plan.strategy.key if plan else ""
    turn.save(update_fields=["strategy"])

    focus = turn.focus
    is_opening = focus and focus.posed_in_id == turn.pk and standing and not standing.has_tried
    if is_opening and turn.is_tutoring and wording is Wording.COMPACT:
        _save(turn, Role.MARKING, guidance.untried_note())
    elif focus and standing and not focus.is_completed and marker.can_mark(focus.task):
        has_news = standing.latest.has_answer or focus.posed_in_id != turn.pk
        marking = guidance.marking_note(focus.task, standing, wording, key_is_sure=focus.details.key_is_sure)
        if has_news and marking:
            _save(turn, Role.MARKING, marking)


def for_tutor(turn: Turn, guard: Guard, standing: Standing | None, plan: Plan | None) -> str:
    """This turn's notes, as they are sent ahead of the student's message."""
    rows = {row.role: row for row in turn.messages.hidden()}
    shape = []
    if brief := rows.get(Role.BRIEF):
        shape.append(_methodology(brief).template(model.wording()))
        # A selector may solve the task in its brief, and the tutor is never given the key.
        if not guard.check_label(tags.unwrap(brief.text)):
            shape.append(brief.text)
    marking = rows[Role.MARKING].text if Role.MARKING in rows else None
    helpfulness = _helpfulness(turn, brief, standing, plan)
    notes = guidance.together(model.wording(), plan=shape, helpfulness=helpfulness, marking=marking)
    return "\n".join([*map(guidance.teacher_note, _teacher_just_said(turn)), *_cut_in(turn), notes])


def _helpfulness(turn: Turn, brief: Message | None, standing: Standing | None, plan: Plan | None) -> str:
    return guidance.helpfulness_note(
        turn.level,
        _methodology(brief) if brief else None,
        model.wording(),
        has_tried=standing is None or standing.has_tried,
        questions_only=turn.is_held_to_questions,
        mode=Mode(turn.mode),
        plan=plan,
        is_set_work=bool(turn.focus and turn.focus.is_guarded and not turn.focus.is_completed),
    )


def _cut_in(turn: Turn) -> list[str]:
    before = turn.chat.turns.filter(pk__lt=turn.pk).exclude(status=Turn.Status.ASIDE).last()
    if not before or not before.was_cut_into or not (reply := before.reply_so_far):
        return []
    return [guidance.cut_in_note(window.shorten(reply[: before.heard_up_to], calls.GLANCE))]


def _teacher_just_said(turn: Turn) -> list[str]:
    """The student may be answering their teacher."""
    before = Message.objects.filter(turn__chat=turn.chat_id, turn__lt=turn).conversation().reverse()[:2]
    asides = itertools.takewhile(lambda row: row.role == Role.TEACHER, before)
    return [window.shorten(row.text, calls.GLANCE) for row in asides][::-1]


def _methodology(brief: Message) -> Methodology:
    return METHODOLOGIES.get(brief.methodology, methodologies.DEFAULT)


def _save(turn: Turn, role: str, text: str, **fields: object) -> None:
    put(Message, [{"turn": turn, "role": role}], permission=Message.Permission.ADMIN, text=text, **fields)
