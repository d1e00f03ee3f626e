"""Which keys the guard holds for a student."""

from datetime import timedelta

from django.utils import timezone

from chats.models import Chat, ChatFocus, Turn
from pedagogy.guard import Guard, Watched

RECENT = timedelta(days=14)
MOST_WATCHED = 12


def for_reply(turn: Turn) -> Guard:
    current = turn.focus
    said = current.said(until=turn) if current else []
    # A model may have been talked into calling a task complete, so only a teacher's word frees the current key.
    is_guarded = current and current.details.completed_automatically is not False
    watched = [Watched(current.task, said, turn.level)] if current and is_guarded else []
    watched += [Watched(each.task, each.said(), turn.level, is_current=False) for each in _others(turn.chat, current)]
    return Guard(watched, questions_only=turn.is_held_to_questions, asked=turn.question.text)


def for_labels(focus: ChatFocus) -> Guard:
    """A title or a criterion never needs the answer, whatever the slider says."""
    others = [Watched(each.task, each.said(), 0, is_current=False) for each in _others(focus.chat, focus)]
    return Guard([Watched(focus.task, focus.said(), 0), *others])


def _others(chat: Chat, current: ChatFocus | None) -> list[ChatFocus]:
    """The student's recent unfinished focuses, in any chat."""
    recent = ChatFocus.objects.filter(chat__owner=chat.owner_id, updated_at__gte=timezone.now() - RECENT).unfinished()
    return list((recent.exclude(pk=current.pk) if current else recent).order_by("-updated_at")[:MOST_WATCHED])
