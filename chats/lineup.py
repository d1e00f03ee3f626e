"""Moves a chat's turns along, one at a time and in order. Call these with the chat locked."""

from chats import jobs, live
from chats.models import Chat, Turn
from chats.signals import turn_ended

SELECT_METHODOLOGY = "chats.tasks.select_methodology"
EXTRACT_FOCUS = "chats.tasks.extract_focus"
WRITE_REPLY = "chats.tasks.write_reply"
PREPARATIONS = (SELECT_METHODOLOGY, EXTRACT_FOCUS)


def begin_next(chat: Chat) -> None:
    if not chat.turns.under_way().exists() and (turn := chat.turns.unanswered().first()):
        move(turn, Turn.Status.PREPARING)
        for task in PREPARATIONS if turn.is_tutoring else [EXTRACT_FOCUS]:
            jobs.enqueue(turn, task)


def reply_once_prepared(turn: Turn) -> None:
    """The selector and the focus call run side by side. Whichever ends second queues the reply."""
    if not turn.jobs.open().filter(task__in=PREPARATIONS).exists():
        move(turn, Turn.Status.WRITING)
        jobs.enqueue(turn, WRITE_REPLY)


def end(turn: Turn, status: Turn.Status, failure: str = "") -> None:
    move(turn, status, failure)
    jobs.cancel(turn, [*PREPARATIONS, WRITE_REPLY])
    turn_ended.send(Turn, turn=turn)


def move(turn: Turn, status: Turn.Status, failure: str = "") -> None:
    turn.status, turn.failure = status, failure
    turn.save(update_fields=["status", "failure"])
    live.changed(turn.chat, turn)
