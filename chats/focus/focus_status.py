"""Updates a focus's status and the text that its student sees. Call these with the chat locked."""

from django.utils import timezone

from chats.focus import watched_keys
from chats.live import updates
from chats.models import ChatFocus, Turn
from chats.models.chat import as_title
from chats.signals import focus_completed

Status = ChatFocus.Status

STUCK_AFTER = 3  # student turns running without progress


def note_progress(turn: Turn, *, made_progress: bool) -> None:
    """The marker, the checker and the analysis each have a view, and progress that any saw counts. Save the turn."""
    if not (focus := turn.focus) or turn.made_progress or turn.made_progress == made_progress:
        return
    turn.made_progress = made_progress
    if not focus.is_completed and (status := unfinished_status(focus, unsaved=turn)) != focus.status:
        focus.status, focus.chat = status, turn.chat
        publish(focus, texts_may_differ=False)


def complete(focus: ChatFocus, *, reasoning: str, confidence: float | None) -> None:
    """The checker gives its confidence; a teacher gives none. If both land together, the first stands."""
    if focus.is_completed:
        return
    focus.status, focus.changed_by_key = Status.COMPLETED, ""
    _set_completion(focus, reasoning, confidence, completed_automatically=confidence is not None)
    publish(focus)
    focus_completed.send(ChatFocus, focus=focus)


def reopen(focus: ChatFocus) -> None:
    if focus.is_completed:
        _set_completion(focus, "", None, completed_automatically=None)
        focus.reopened_after, focus.changed_by_key = focus.chat.turns.last(), ""
        focus.status = unfinished_status(focus)
        publish(focus)


def take_back_completion(focus: ChatFocus) -> None:
    """It was completed by a key that turned out to be wrong. Publish it afterwards."""
    _set_completion(focus, "", None, completed_automatically=None)
    focus.details = focus.details.model_copy(update={"matched_criteria": []})
    focus.status = unfinished_status(focus)


def publish(focus: ChatFocus, *, texts_may_differ: bool = True) -> None:
    """Saves a focus and shows it. What a model wrote about the task is guarded here, before the student can see it."""
    if texts_may_differ:
        _guard_texts(focus)
    focus.updated_at = timezone.now()
    focus.save()
    updates.publish_chat(focus.chat)


def _guard_texts(focus: ChatFocus) -> None:
    guard = watched_keys.for_labels(focus)

    def safe(text: str) -> str:
        return "" if not text or guard.check_label(text) else text

    focus.for_student = {
        name: list(filter(safe, text)) if isinstance(text, list) else safe(text) for name, text in focus.texts.items()
    }
    name = focus.for_student["name"] = focus.for_student["name"] or as_title(focus.problem)
    chat = focus.chat
    if not (chat.is_renamed or chat.has_alert) and chat.title != name and chat.focuses.first() == focus:
        chat.title = name


def unfinished_status(focus: ChatFocus, *, unsaved: Turn | None = None) -> Status:
    tries = Turn.objects.filter(focus=focus, pk__gt=focus.posed_in_id)
    judged = dict(tries.exclude(made_progress=None).reverse().values_list("pk", "made_progress")[:STUCK_AFTER])
    if unsaved and unsaved.pk > focus.posed_in_id:
        judged[unsaved.pk] = unsaved.made_progress
    latest = [judged[pk] for pk in sorted(judged)[-STUCK_AFTER:]]
    if focus.is_guarded and len(latest) == STUCK_AFTER and not any(latest):
        return Status.STUCK
    has_begun = judged or focus.status == Status.IN_PROGRESS or tries.exists()  # the first message may hold a try
    return Status.IN_PROGRESS if has_begun else Status.NOT_STARTED


def _set_completion(
    focus: ChatFocus, reasoning: str, confidence: float | None, *, completed_automatically: bool | None
) -> None:
    details = focus.details
    details.completion_reasoning, details.completion_confidence = reasoning, confidence
    details.completed_automatically = completed_automatically
    details.completed_at = None if completed_automatically is None else timezone.now()
    focus.details = details
