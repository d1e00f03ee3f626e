"""What can keep a student from putting a model to work."""

from datetime import timedelta

from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from chats.models import Chat, Turn
from school import budgets, prepared
from school.models import SiteSettings

MOST_WAITING = 10  # messages in one chat
MOST_AT_ONCE = 3  # chats being answered, so that one student cannot take every worker


def check(chat: Chat) -> None:
    """Raises ValidationError, with words for the student."""
    if reason := chat.why_closed or _why_too_fast(chat, site := SiteSettings.current()) or why_spent(chat, site):
        raise ValidationError(reason)


def _why_too_fast(chat: Chat, site: SiteSettings) -> str:
    own = prepared.select(
        lambda student, since: (
            Turn.objects.filter(chat__owner=student)
            .filter(Q(status__in=Turn.UNANSWERED) | Q(created_at__gt=since))
            .exclude(status=Turn.Status.ASIDE)
        ),
        chat.owner_id,
        a_minute_ago := timezone.now() - timedelta(minutes=1),
    )
    unanswered = [turn.chat_id for turn in own if turn.is_unanswered]
    if unanswered.count(chat.pk) >= MOST_WAITING:
        return f"{MOST_WAITING} messages are already waiting. Let the tutor catch up, then send this."
    if len(set(unanswered) - {chat.pk}) >= MOST_AT_ONCE:
        return f"The tutor is answering you in {MOST_AT_ONCE} other chats. Let it finish, then send this."
    if site.messages_a_minute and sum(turn.created_at > a_minute_ago for turn in own) >= site.messages_a_minute:
        return f"The limit is {site.messages_a_minute} messages a minute. Wait a moment, then send this."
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
