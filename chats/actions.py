"""What a person can do to a chat: one function for each write."""

import uuid

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from accounts import broadcast
from accounts.models import User
from chats import lineup, live, progress
from chats.models import Chat, ChatFocus, Message, Turn
from chats.models.chat import as_title
from pedagogy.focus import KeyedPart

MOST_WAITING = 10


@transaction.atomic
def start_chat(owner: User, *, text: str, client_id: uuid.UUID) -> Chat:
    """The chat's id follows from the form's, so that a double click starts one chat."""
    chat, _ = owner.chats.get_or_create(pk=uuid.uuid5(client_id, str(owner.pk)), defaults={"title": as_title(text)})
    ask_tutor(chat, text=text, client_id=client_id)
    return chat


@transaction.atomic
def ask_tutor(chat: Chat, *, text: str, client_id: uuid.UUID) -> Turn:
    chat = Chat.objects.lock(chat.pk)
    # The text is part of the key, so a message that was edited after a lost response is not taken for a repeat.
    turn, is_new = chat.turns.get_or_create(key=uuid.uuid5(client_id, text))
    if not is_new:
        return turn
    if chat.turns.unanswered().count() > MOST_WAITING:
        raise ValidationError(f"{MOST_WAITING} messages are already waiting. Let the tutor catch up, then send this.")
    turn.messages.create(
        role=Message.Role.STUDENT, permission=Message.Permission.USER, text=text, helpfulness=chat.helpfulness_in_force
    )
    chat.active_at = timezone.now()
    chat.save(update_fields=["active_at"])
    live.changed(chat, turn)
    lineup.begin_next(chat)
    return turn


@transaction.atomic
def stop(chat: Chat) -> None:
    """End the reply being written, and any that wait behind it. What was already shown stays."""
    for turn in Chat.objects.lock(chat.pk).turns.unanswered():
        lineup.end(turn, Turn.Status.STOPPED)


@transaction.atomic
def try_again(turn: Turn) -> None:
    chat = Chat.objects.lock(turn.chat_id)
    if failed := chat.turns.filter(pk=turn.pk, status=Turn.Status.FAILED).first():
        lineup.move(failed, Turn.Status.WAITING)
        lineup.begin_next(chat)


@transaction.atomic
def set_helpfulness(chat: Chat, level: int | None) -> None:
    chat = Chat.objects.lock(chat.pk)
    chat.helpfulness = level
    chat.save(update_fields=["helpfulness"])
    live.changed(chat)


@transaction.atomic
def rename(chat: Chat, title: str) -> None:
    chat = Chat.objects.lock(chat.pk)
    chat.title, chat.is_renamed = title, True
    chat.save(update_fields=["title", "is_renamed"])
    live.changed(chat)


@transaction.atomic
def delete(chat: Chat) -> None:
    broadcast.nudge_on_commit(live.group_of(chat.pk))
    Chat.objects.lock(chat.pk).delete()


@transaction.atomic
def complete_focus(focus: ChatFocus) -> None:
    progress.complete(_locked(focus), reasoning="A teacher marked this as done.", confidence=None)


@transaction.atomic
def reopen_focus(focus: ChatFocus) -> None:
    progress.reopen(_locked(focus))


@transaction.atomic
def correct_key(focus: ChatFocus, parts: list[KeyedPart]) -> None:
    progress.set_key(_locked(focus), parts)


def _locked(focus: ChatFocus) -> ChatFocus:
    return Chat.objects.lock(focus.chat_id).focuses.get(pk=focus.pk)
