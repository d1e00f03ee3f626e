"""Moves a chat's turns along, one at a time and in order. Call these with the chat locked."""

from chats import jobs, live
from chats.models import Chat, Turn
from chats.signals import turn_ended

SELECT_METHODOLOGY = "chats.tasks.select_methodology"
EXTRACT_FOCUS = "chats.tasks.extract_focus"
WRITE_REPLY = "chats.tasks.write_reply"
PREPARATIONS = (SELECT_METHODOLOGY, EXTRACT_FOCUS)


def begin_next(chat: Chat) -> None:
    unanswered = list(chat.turns.unanswered())
    if unanswered and all(turn.status == Turn.Status.WAITING for turn in unanswered):
        turn = unanswered[0]
        move(turn, Turn.Status.PREPARING)
        jobs.enqueue(turn, *(PREPARATIONS if turn.is_tutoring else [EXTRACT_FOCUS]))


def reply_once_prepared(turn: Turn) -> None:
    """The selector and the focus call run side by side. Whichever ends second queues the reply."""
    if not turn.jobs.open().filter(task__in=PREPARATIONS).exists():
        turn.status = Turn.Status.WRITING  # pages show no difference until the first piece
        turn.save(update_fields=["status"])
        jobs.enqueue(turn, WRITE_REPLY)


def end(turn: Turn, status: Turn.Status, failure: str = "") -> None:
    move(turn, status, failure)
    jobs.cancel(turn, [*PREPARATIONS, WRITE_REPLY])
    turn_ended.send(Turn, turn=turn)


def move(turn: Turn, status: Turn.Status, failure: str = "") -> None:
    turn.status, turn.failure = status, failure
    live.changed(turn.chat, turn, also_save=["status", "failure"])
