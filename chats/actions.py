"""What a person can do to a chat: one function for each write.

Those that take a student's words screen them before their transaction begins, so that a refusal cannot undo the alert.
Do not call them inside a transaction of your own.
"""

import uuid
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from accounts import broadcast
from accounts.models import User
from chats import alerts, limits, notes
from chats.focus import assigned, focus_status, rekeying, unaided
from chats.live import updates
from chats.media import voice
from chats.models import Alert, Chat, ChatFocus, Message, Turn
from chats.models.chat import as_title
from chats.rendering import render_problem
from chats.turn import queue
from classrooms import assigning
from classrooms.models import Problem
from pedagogy import spoken, typed_keys
from pedagogy.focus import KeyedPart
from pedagogy.modes import Mode
from translatable import translatable


def key_of(client_id: uuid.UUID, text: str) -> uuid.UUID:
    """The text is part of it, so a message that was edited after a lost response is not taken for a repeat."""
    return uuid.uuid5(client_id, text)


def start_chat(
    owner: User,
    *,
    text: str,
    client_id: uuid.UUID,
    picture: uuid.UUID | None = None,
    is_spoken: bool = False,
    **about: Any,
) -> Chat:
    """The chat's id follows from the form's, so that a double click starts one chat."""
    key, alert = key_of(client_id, text), None
    if not _is_teachers(text, about.get("problem")):
        about["classroom"] = assigned.class_for(owner, text, about.get("classroom"))
        alert = alerts.screen(owner, text, key=key, classroom=about["classroom"])
    with transaction.atomic():
        defaults = {"title": as_title(text), **about}
        chat, _ = owner.chats.get_or_create(pk=uuid.uuid5(client_id, str(owner.pk)), defaults=defaults)
        _add_turn(chat, text=text, key=key, alert=alert, picture=picture, is_spoken=is_spoken)
    return chat


def start_problem(owner: User, problem: Problem, *, client_id: uuid.UUID, is_preview: bool = False) -> Chat:
    """A student has one chat for each problem. A teacher starts afresh each time."""
    if not is_preview and (begun := owner.chats.filter(problem=problem).first()):
        return begun
    about: dict[str, Any] = {"classroom": problem.assignment.classroom, "problem": problem, "is_preview": is_preview}
    return start_chat(owner, text=problem.text, client_id=uuid.uuid5(client_id, str(problem.pk)), **about)


def ask_tutor(
    chat: Chat, *, text: str, client_id: uuid.UUID, picture: uuid.UUID | None = None, is_spoken: bool = False
) -> Turn:
    key = key_of(client_id, text)
    alert = alerts.screen(chat.owner, text, key=key, chat=chat)
    return _add_turn(chat, text=text, key=key, alert=alert, picture=picture, is_spoken=is_spoken)


def _is_teachers(text: str, problem: Problem | None) -> bool:
    """Start sends the problem as the first message. A line from Hamlet must not raise an alert for each student."""
    return problem is not None and text == problem.text


@transaction.atomic
def _add_turn(
    chat: Chat, *, text: str, key: uuid.UUID, alert: Alert | None, picture: uuid.UUID | None, is_spoken: bool
) -> Turn:
    chat = Chat.objects.select_related("classroom", "owner__learner", "problem__assignment").lock(chat.pk)
    recent = limits.recent_turns(chat.owner_id, or_key=key)
    if repeated := next((each for each in recent if (each.chat_id, each.key) == (chat.pk, key)), None):
        return repeated
    limits.check(chat, recent)
    unaided.admit(chat, text)
    level = assigned.admit(chat, text, is_at_risk=bool(alert))
    must_wait = any(each.chat_id == chat.pk and each.is_unanswered for each in recent)
    chat.active_at, turn = timezone.now(), Turn(chat=chat, key=key, mode=chat.mode, is_spoken=is_spoken)
    turn.is_start = _is_teachers(text, chat.problem)
    (queue.wait if must_wait else queue.begin)(turn)
    if picture and not chat.owner.pictures.filter(pk=picture, turn=None).update(turn=turn):
        raise ValidationError(gettext("That photo is no longer here. Remove it, and send this again."))
    html = render_problem(text) if turn.is_start else ""
    shown = Message.Permission.USER
    turn.messages.create(role=Message.Role.STUDENT, permission=shown, text=text, html=html, helpfulness=level)
    if alert:
        alerts.attach(alert, turn)
    return turn


@transaction.atomic
def write_to_student(chat: Chat, teacher: User, *, text: str, client_id: uuid.UUID) -> None:
    chat = Chat.objects.lock(chat.pk)
    key = key_of(client_id, text)
    if not chat.turns.filter(key=key).exists():
        chat.hand_raised_at = None
        notes.leave(chat, text, signed=teacher.name, key=key)


@transaction.atomic
def set_mode(chat: Chat, mode: Mode) -> None:
    chat = Chat.objects.lock(chat.pk)
    chat.mode = mode
    updates.publish_chat(chat)


@transaction.atomic
def set_hand(chat: Chat, *, is_raised: bool) -> None:
    chat = Chat.objects.lock(chat.pk)
    chat.hand_raised_at = (chat.hand_raised_at or timezone.now()) if is_raised else None
    updates.publish_chat(chat)


@transaction.atomic
def stop(chat: Chat, *, turn_id: int | None = None) -> None:
    """End the reply being written. What was shown stays, and a message that waits behind it is answered next.

    With `turn_id`, only that reply is ended, so that a second click cannot stop the next one.
    """
    unanswered = Chat.objects.lock(chat.pk).turns.unanswered()
    under_way = unanswered.exclude(status=Turn.Status.WAITING).first()
    if under_way and turn_id in (None, under_way.pk):
        queue.end(under_way, Turn.Status.STOPPED)


@transaction.atomic
def cut_in(turn: Turn, *, clips_heard: int) -> None:
    """The student spoke over this reply. It ends, and the next turn is told how far it was heard."""
    turn = Chat.objects.lock(turn.chat_id).turns.get(pk=turn.pk)
    turn.heard_up_to = len(spoken.heard_part(turn.reply_so_far, voice.clips(turn)[:clips_heard]))
    if turn.is_unanswered:
        queue.end(turn, Turn.Status.STOPPED)
    else:
        updates.publish_turn(turn)


@transaction.atomic
def try_again(turn: Turn) -> bool:
    """False if the reply is not one that failed or was stopped: it may have been tried again already."""
    chat = Chat.objects.lock(turn.chat_id)
    turn = chat.turns.get(pk=turn.pk)
    if not turn.can_be_tried_again:
        return False
    limits.check(chat, limits.recent_turns(chat.owner_id))
    unaided.admit(chat, turn.question.text)
    (queue.wait if chat.turns.unanswered().exists() else queue.begin)(turn)
    return True


@transaction.atomic
def set_helpfulness(chat: Chat, level: int | None, *, by: User | None = None) -> None:
    chat = Chat.objects.lock(chat.pk)
    chat.helpfulness, chat.helpfulness_set_by = level, by
    updates.publish_chat(chat)


def rename(chat: Chat, title: str) -> None:
    if alerts.screen(chat.owner, title, key=key_of(chat.pk, title), chat=chat):
        raise ValidationError(gettext("Other people can see a chat's name, so this one is not used. Choose another."))
    with transaction.atomic():
        chat = Chat.objects.lock(chat.pk)
        chat.title, chat.is_renamed = title, True
        updates.publish_chat(chat)


@transaction.atomic
def delete(chat: Chat) -> None:
    chat = Chat.objects.lock(chat.pk)
    if not Chat.objects.deletable().filter(pk=chat.pk).exists():
        raise ValidationError(gettext("This chat is part of the school's record, so it cannot be deleted."))
    broadcast.nudge_on_commit(updates.group_of(chat.pk))
    chat.delete()


@transaction.atomic
def complete_focus(focus: ChatFocus) -> None:
    focus_status.complete(_locked(focus), reasoning=translatable("A teacher marked this as done."), confidence=None)


@transaction.atomic
def reopen_focus(focus: ChatFocus) -> None:
    focus_status.reopen(_locked(focus))


@transaction.atomic
def correct_key(focus: ChatFocus, parts: list[KeyedPart], *, seen_text: str | None = None) -> None:
    """An assigned problem's key is corrected for the whole class."""
    if focus.assigned:
        typed = typed_keys.write(focus.details.model_copy(update={"parts": parts}))
        assigning.set_key(focus.assigned, typed, seen_text=seen_text)
    else:
        rekeying.set_key(_locked(focus), parts)


def _locked(focus: ChatFocus) -> ChatFocus:
    return Chat.objects.lock(focus.chat_id).focuses.get(pk=focus.pk)
