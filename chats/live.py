"""Tells a chat's open pages that it has changed."""

from collections.abc import Sequence
from uuid import UUID

from accounts import broadcast
from chats.models import Chat, Turn
from classrooms.live import board_of


def group_of(chat_id: UUID) -> str:
    return f"chat.{chat_id}"


def analysis_of(chat_id: UUID) -> str:
    return f"analysis.{chat_id}"


def changed(chat: Chat, turn: Turn | None = None, *, also_save: Sequence[str] = (), for_teachers: bool = False) -> None:
    """Call it with the chat locked, so that revisions commit in order and no page can skip one."""
    chat.revision += 1
    chat.frame_revision = chat.frame_revision if turn else chat.revision
    chat.save(update_fields=["revision", "frame_revision"])
    if turn:
        turn.revision = chat.revision
        turn.save(update_fields=["revision", *also_save])
    broadcast.nudge_on_commit(analysis_of(chat.pk) if for_teachers else group_of(chat.pk))
    if chat.classroom_id:
        broadcast.nudge_on_commit(board_of(chat.classroom_id))
