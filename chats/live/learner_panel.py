"""What a student is shown of their learner record. A model wrote most of it, so it passes the guard."""

from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy

from accounts.models import User
from chats.focus import watched_keys
from learners import records
from pedagogy.guard import Guard

HELD = gettext_lazy("Hidden until you finish the task that it is about")
BESIDE_A_CHAT = 4  # topics


def context(student: User, *, most: int | None = None) -> dict[str, Any]:
    record, now = records.whole_record(student), timezone.now()
    safe = _Safe(student)
    topics = [records.as_today(topic, now) for topic in record.all_topics[:most]]
    return {
        "is_own": True,
        "student": student,
        "topics": [each | {name: safe(each[name]) for name in ("name", "note", "next_step")} for each in topics],
        "notes": [{"id": note.id, "kind": note.kind, "text": safe(note.text)} for note in record.all_notes],
        "hides_aspiration": safe.holds(record.aspiration) and bool(records.learner_of(student).aspiration_from_id),
    }


def html(student: User, *, most: int | None = None) -> str:
    return render_to_string("chats/_record.html", context(student, most=most))


def topics_shown(student: User) -> list[dict[str, Any]]:
    record, now = records.whole_record(student), timezone.now()
    safe = _Safe(student)
    return [records.as_today(topic, now) for topic in record.all_topics if not safe.holds(topic.name)]


class _Safe:
    """Builds the guard only if there is something to check."""

    def __init__(self, student: User) -> None:
        self.student = student

    @cached_property
    def guard(self) -> Guard:
        return watched_keys.for_record(self.student)

    def holds(self, text: str) -> bool:
        return bool(text and self.guard.check_label(text))

    def __call__(self, text: str) -> str:
        return str(HELD) if self.holds(text) else text
