"""What the operations page shows."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any, TypeVar, cast

from django.core.cache import cache
from django.db.models import Count, Min, Q, QuerySet, Sum
from django.utils import timezone

from chats.models import HeldPiece, Message, Turn
from classrooms.models import Classroom
from school.models import BaseJob, Usage
from school.models.usage import TOKENS

T = TypeVar("T")

DAYS = 14
COUNTS_KEEP = 60  # seconds
LATEST_REPLIES = 300
MOST_BARS = 10
WAITS = {"Under 1 s": 1, "1 to 2 s": 2, "2 to 5 s": 5, "5 to 15 s": 15, "15 to 60 s": 60, "Longer": float("inf")}
CALLS = {
    "reply": "Replies",
    "selector": "Choosing a method",
    "focus": "Finding the task",
    "second_reader": "Checking replies",
    "analysis": "Chat analysis",
    "completion": "Checking completion",
    "memory": "Remembering",
    "photo": "Reading photos",
    "worksheet": "Reading worksheets",
    "key": "Drafting keys",
    "tests": "Drafting tests",
    "rubric": "Drafting rubrics",
    "marks": "Proposing marks",
    "mistakes": "Grouping mistakes",
    "follow_up": "Writing follow-ups",
    "translation": "Translating",
    "practice": "Writing practice",
    "solving": "Checking practice",
}


@dataclass(frozen=True)
class Chart:
    title: str
    values: Mapping[Any, int]

    @property
    def total(self) -> int:
        return sum(self.values.values())

    @property
    def last(self) -> int:
        return [*self.values.values()][-1]

    @property
    def bars(self) -> list[tuple[Any, int, int]]:
        """Each label, its value, and its length in per cent."""
        longest = max(self.values.values(), default=0) or 1
        return [(label, value, round(100 * value / longest)) for label, value in self.values.items()]


@dataclass
class Queue:
    name: str
    waiting: int = 0
    running: int = 0
    oldest: datetime | None = None  # of those that wait

    @property
    def seconds(self) -> int:
        return int((timezone.now() - self.oldest).total_seconds()) if self.oldest else 0

    def add(self, jobs: QuerySet[Any]) -> None:
        queued = Q(status=BaseJob.Status.QUEUED)
        found = jobs.aggregate(
            waiting=Count("pk", filter=queued),
            running=Count("pk", filter=~queued),
            since=Min("queued_at", filter=queued),
        )
        self.waiting, self.running = self.waiting + found["waiting"], self.running + found["running"]
        self.oldest = min(filter(None, [self.oldest, found["since"]]), default=None)


def queues() -> list[Queue]:
    replies, background = Queue("Replies"), Queue("Background")
    # A message that waits behind another in its chat has no job yet.
    behind = Turn.objects.filter(status=Turn.Status.WAITING).aggregate(count=Count("pk"), since=Min("created_at"))
    replies.waiting, replies.oldest = behind["count"], behind["since"]
    for kind in BaseJob.kinds():
        replies.add(kind.objects.open().filter(task__in=kind.urgent_tasks))
        background.add(kind.objects.open().exclude(task__in=kind.urgent_tasks))
    return [replies, background]


def failed_jobs() -> dict[str, int]:
    """Background jobs of the last days that have failed, and how many of those will be run again."""
    since, counts = timezone.now() - timedelta(days=DAYS), Counter[str]()
    for kind in BaseJob.kinds():
        failed = kind.objects.filter(status=BaseJob.Status.FAILED, expires_at__gte=since)
        counts.update(failed.exclude(task__in=kind.urgent_tasks).aggregate(all=Count("pk"), to_retry=Count("retry_at")))
    return counts


def tokens_per_message() -> int | None:
    """All of today's tokens, background calls included, over today's student messages."""
    return _recently(_tokens_per_message)


def _tokens_per_message() -> int | None:
    midnight = _start_of(timezone.localdate())
    # Ids rise with time, and only they are indexed.
    before = Turn.objects.filter(created_at__lt=midnight).values_list("pk", flat=True).last() or 0
    sent = Turn.objects.filter(pk__gt=before, chat__owner__is_sample=False).exclude(status=Turn.Status.ASIDE).count()
    return round(Usage.objects.today().tokens() / sent) if sent else None


def first_words() -> dict[str, Any]:
    """A reply's `created_at` is set when its first piece is released."""
    latest = (
        Message.objects.conversation()
        .filter(role=Message.Role.TUTOR)
        .order_by("-pk")
        .exclude(turn__chat__owner__is_sample=True)
    )
    times = latest.values_list("created_at", "turn__created_at")[:LATEST_REPLIES]
    waits = sorted((released - sent).total_seconds() for released, sent in times)
    counts = dict.fromkeys(WAITS, 0)
    for wait in waits:
        counts[next(label for label, limit in WAITS.items() if wait < limit)] += 1
    summary = {"median": statistics.median(waits), "p95": waits[len(waits) * 95 // 100]} if waits else {}
    return {"chart": Chart("Time to first words", counts), **summary}


def charts() -> dict[str, Chart]:
    """These sum a row for each person, day and kind of call, so they are not counted again at every reload."""
    return _recently(_count)


def _count() -> dict[str, Chart]:
    days = [timezone.localdate() - timedelta(days=back) for back in reversed(range(DAYS))]
    used = Usage.objects.filter(day__gte=days[0])
    by_class = list(used.values_list("classroom_id").annotate(total=Sum(TOKENS)).order_by("-total")[:MOST_BARS])
    names = dict(Classroom.objects.filter(pk__in=[pk for pk, _ in by_class if pk]).values_list("pk", "name"))
    classes: dict[str, int] = defaultdict(int)
    for pk, total in by_class:
        classes[names.get(pk, "In no class") if pk else "In no class"] += total
    kinds = used.values_list("kind").annotate(total=Sum(TOKENS)).order_by("-total")
    return {
        "days": Chart("Tokens by day", _each_day(days, dict(used.values_list("day").annotate(total=Sum(TOKENS))))),
        "classes": Chart("Tokens by class", dict(classes)),
        "kinds": Chart("Tokens by kind of call", {CALLS.get(kind, kind): total for kind, total in kinds}),
        "held": Chart("Pieces held back by the guard", _each_day(days, {day: _held_on(day) for day in days})),
    }


def failed_turns() -> QuerySet[Turn]:
    return Turn.objects.filter(status=Turn.Status.FAILED).select_related("chat__owner").order_by("-pk")


def _held_on(day: date) -> int:
    """A range is counted from the index. To group by date, SQLite would call Python for every row."""
    start = _start_of(day)
    return HeldPiece.objects.filter(created_at__gte=start, created_at__lt=start + timedelta(days=1)).count()


def _recently(count: Callable[[], T]) -> T:
    return cast("T", cache.get_or_set(f"{__name__}.{count.__name__}.{timezone.localdate()}", count, COUNTS_KEEP))


def _start_of(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day, time.min))


def _each_day(days: list[date], counted: Mapping[date, int]) -> dict[str, int]:
    return {f"{day:%a} {day.day}": counted.get(day, 0) for day in days}
