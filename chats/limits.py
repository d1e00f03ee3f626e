"""What can keep a student from putting a model to work."""

from datetime import timedelta
from uuid import UUID

from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import User
from chats.models import Chat, Turn
from school import budgets
from school.models import SiteSettings

A_MINUTE = timedelta(minutes=1)
MOST_WAITING = 10  # messages in one chat
MOST_AT_ONCE = 3  # chats being answered, so that one student cannot take every worker


def recent_turns(student_id: int, *, or_key: UUID | None = None) -> list[Turn]:
    """The student's turns, in any chat, that are unanswered or under a minute old, or that have this key."""
    is_recent = Q(status__in=Turn.UNANSWERED) | Q(created_at__gt=timezone.now() - A_MINUTE) | Q(key=or_key)
    own = Turn.objects.filter(is_recent, chat__owner=student_id).only("chat", "key", "status", "created_at")
    return [turn for turn in own.order_by() if turn.status != Turn.Status.ASIDE]


def check(chat: Chat, recent: list[Turn]) -> None:
    """Raises ValidationError, with words for the student. `recent` is what `recent_turns` gives."""
    if reason := chat.why_closed or _why_too_fast(chat, chat.site, recent) or why_spent(chat, chat.site):
        raise ValidationError(reason)


def _why_too_fast(chat: Chat, site: SiteSettings, own: list[Turn]) -> str:
    a_minute_ago = timezone.now() - A_MINUTE
    unanswered = [turn.chat_id for turn in own if turn.is_unanswered]
    if unanswered.count(chat.pk) >= MOST_WAITING:
        return gettext("{most_waiting} messages are already waiting. Let the tutor catch up, then send this.").format(
            most_waiting=MOST_WAITING
        )
    if len(set(unanswered) - {chat.pk}) >= MOST_AT_ONCE:
        return gettext(
            "The tutor is answering you in {most_at_once} other chats. Let it finish, then send this."
        ).format(most_at_once=MOST_AT_ONCE)
    if site.messages_a_minute and sum(turn.created_at > a_minute_ago for turn in own) >= site.messages_a_minute:
        return gettext("The limit is {messages_a_minute} messages a minute. Wait a moment, then send this.").format(
            messages_a_minute=site.messages_a_minute
        )
    return ""


def why_spent(chat: Chat, site: SiteSettings) -> str:
    classroom = chat.classroom if site.class_tokens and not chat.is_preview else None
    return budgets.why_spent(
        site, chat.owner_id, classroom.pk if classroom else None, classroom.memberships.count() if classroom else 0
    )


def is_too_often(user: User, what: str, *, times_a_minute: int) -> bool:
    """For costly requests that leave no row to count. Each process counts for itself."""
    key = f"{what}.{user.pk}.{timezone.now():%H%M}"
    cache.add(key, 0, 120)
    return cache.incr(key) > times_a_minute
