"""Every write to a learner record."""

from dataclasses import asdict, dataclass
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.broadcast import nudge_on_commit
from accounts.models import User
from accounts.sockets import group_of
from learners import deletions
from learners.models import Learner, Save, StyleEntry, TopicEntry
from pedagogy.calls.tools import Progress, Style
from pedagogy.planning.topics import USUAL_CONFIDENCE, key_of


@dataclass(frozen=True)
class Origin:
    """Where a save came from. A student's saves with the same `key` are one save, whichever tool made them."""

    key: str
    turn_id: int | None = None
    chat_id: UUID | None = None
    classroom_id: UUID | None = None
    worked_at: datetime | None = None  # what the student has deleted since then is not saved again


@transaction.atomic
def remember_progress(student: User, progress: Progress, origin: Origin) -> TopicEntry | None:
    """None if this key has saved before, or the student has deleted the topic since the work was done."""
    if deletions.any_since(student, origin.worked_at, deletions.ALL_TOPICS, deletions.topic(progress.topic)):
        return None
    if not (save := _claim(student, origin, is_topic=True)):
        return None
    return TopicEntry.objects.create(
        origin=save,
        name=progress.topic,
        confidence=USUAL_CONFIDENCE[progress.status] if progress.confidence is None else progress.confidence,
        **progress.model_dump(mode="json", exclude={"topic", "confidence"}),
    )


@transaction.atomic
def record_marks(student: User, progress: Progress, origin: Origin, *, right: int, asked: int, at: datetime) -> None:
    """Replaces what this key recorded before, as a round's results grow with each answer."""
    Save.objects.filter(student=student, key=origin.key).delete()
    if asked and (entry := remember_progress(student, progress, origin)):
        TopicEntry.objects.filter(pk=entry.pk).update(right=right, asked=asked)
        Save.objects.filter(pk=entry.pk).update(saved_at=at)


def set_unaided(student: User, questions: list[dict[str, object]], *, until: datetime | None) -> None:
    Learner.objects.update_or_create(student=student, defaults={"unaided_questions": questions, "unaided_until": until})


@transaction.atomic
def note_learning_style(student: User, style: Style, origin: Origin) -> StyleEntry | None:
    """None if this key has saved before, or the student has deleted any note since the work was done."""
    if deletions.any_since(student, origin.worked_at, deletions.NOTES):
        return None
    if not (save := _claim(student, origin, is_topic=False)):
        return None
    if style.aspiration:
        Learner.objects.update_or_create(
            student=student, defaults={"aspiration": style.aspiration, "aspiration_from": save}
        )
    return StyleEntry.objects.create(origin=save, **style.model_dump(mode="json"))


@transaction.atomic
def update_profile(student: User, **changes: str) -> None:
    """Takes only the fields that changed, so that an aspiration saved by a chat meanwhile is kept."""
    Learner.objects.update_or_create(student=student, defaults=changes)
    if "aspiration" in changes:
        Learner.objects.filter(student=student).update(aspiration_from=None)
        StyleEntry.objects.filter(origin__student=student).update(aspiration="")
    nudge_on_commit(group_of(student))


@transaction.atomic
def forget_topic(student: User, topic_id: int) -> bool:
    """Every save of the topic goes, and with them its wins and losses. False if the student has no such entry."""
    names = dict(TopicEntry.objects.filter(origin__student=student).values_list("pk", "name"))
    if topic_id not in names:
        return False
    key = key_of(names[topic_id])
    TopicEntry.objects.filter(pk__in=[pk for pk, name in names.items() if key_of(name) == key]).delete()
    deletions.record(student, deletions.topic(names[topic_id]))
    nudge_on_commit(group_of(student))
    return True


@transaction.atomic
def forget_note(student: User, note_id: int) -> bool:
    """The notes that it replaced go too, or one would come back. False if the student has no such entry."""
    entries = StyleEntry.objects.filter(origin__student=student).select_related("origin")
    slots = {entry.pk: entry.as_note().slot for entry in entries}
    if note_id not in slots:
        return False
    _delete_notes(student, Q(pk__in=[pk for pk, slot in slots.items() if slot == slots[note_id]]))
    return True


@transaction.atomic
def clear_topics(student: User) -> None:
    TopicEntry.objects.filter(origin__student=student).delete()
    deletions.record(student, deletions.ALL_TOPICS)
    nudge_on_commit(group_of(student))


@transaction.atomic
def clear_dna(student: User) -> None:
    _delete_notes(student, Q())


@transaction.atomic
def drop_saves(saves: QuerySet[Save]) -> None:
    """With all that they put into the record."""
    Learner.objects.filter(aspiration_from__in=saves).update(aspiration="")
    saves.delete()


def _delete_notes(student: User, which: Q) -> None:
    """An aspiration that the tutor noted goes with its note. One that the student typed stays."""
    saves = Save.objects.filter(which, student=student, is_topic=False)
    Learner.objects.filter(aspiration_from__in=saves).update(aspiration="", aspiration_from=None)
    StyleEntry.objects.filter(origin__in=saves).delete()
    deletions.record(student, deletions.NOTES)
    nudge_on_commit(group_of(student))


def _claim(student: User, origin: Origin, *, is_topic: bool) -> Save | None:
    details = asdict(origin) | {"is_topic": is_topic, "saved_at": timezone.now()}
    del details["worked_at"]
    save, is_new = Save.objects.get_or_create(student=student, key=origin.key, defaults=details)
    if not is_new:
        return None
    nudge_on_commit(group_of(student))
    return save
