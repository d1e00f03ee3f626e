"""What one person is shown of a chat. The page and its socket both come through here."""

from typing import Any

from django.db.models import Prefetch
from django.template.loader import render_to_string

from accounts.models import User
from chats import assigned, voice
from chats.models import Chat, ChatFocus, Message
from pedagogy.helpfulness import BANDS
from pedagogy.modes import Mode, offers_tutor_mode


def context(chat: Chat, user: User, *, since: int = -1) -> dict[str, Any]:
    """`since` is the revision that the page already has."""
    shown = Prefetch("messages", Message.objects.conversation(), to_attr="shown")
    is_owner = chat.owner_id == user.pk
    supervises = chat.is_supervised_by(user) and not (chat.is_preview and is_owner)
    return {
        "chat": chat,
        "turns": chat.turns.filter(revision__gt=since).select_related("alert", "picture").prefetch_related(shown),
        "is_busy": chat.turns.unanswered().exists(),
        "is_owner": is_owner,
        "offers_tutor_mode": is_owner and _offers_tutor_mode(chat),
        "why_closed": chat.why_closed,
        "focuses": [focus_shown(focus, supervises=supervises) for focus in chat.focuses.reverse()],
        "controls": {"level": assigned.level_for(chat), "bands": BANDS} if supervises else None,
    }


def news(chat: Chat, user: User, *, since: int) -> dict[str, Any]:
    shown = context(chat, user, since=since)
    controls = shown["controls"] and {"level": shown["controls"]["level"], "isOwn": chat.helpfulness is not None}
    return {
        "revision": chat.revision,
        "title": chat.title,
        "isBusy": shown["is_busy"],
        "controls": controls,
        "voice": voice.news(chat) if shown["is_owner"] else None,
        "html": render_to_string("chats/_news.html", shown),
    }


def _offers_tutor_mode(chat: Chat) -> bool:
    if chat.mode == Mode.TUTOR or not (turn := chat.turns.select_related("focus").last()):
        return False
    has_set_work = bool(turn.focus and turn.focus.is_guarded and not turn.focus.is_completed)
    return has_set_work or offers_tutor_mode(turn.reply_so_far)


def focus_shown(focus: ChatFocus, *, supervises: bool) -> dict[str, Any]:
    """A student's version is built up from guarded texts, so a template cannot leak what it was never given."""
    details = focus.details
    texts = focus.texts if supervises else focus.for_student
    return texts | {
        "id": focus.pk,
        "status": focus.status,
        "status_label": focus.get_status_display(),
        "problem": focus.problem,
        "context": details.task_type.context,
        "criteria": [{"text": text, "is_met": text in details.matched_criteria} for text in texts["criteria"]],
        "parts": [{"label": part.label, "done": part.done} for part in details.parts] if len(details.parts) > 1 else [],
        "parts_done": sum(part.done for part in details.parts),
        "details": details if supervises else None,
    }
