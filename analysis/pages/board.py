"""The class board: a tile for each student, with those who need the teacher first."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, Max, OuterRef, Q, Subquery
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import User
from analysis.pages import set_work
from analysis.pages.set_work import SetWork
from analysis.pages.tally import Sent, Tally, sent_in
from chats.live import updates
from chats.models import Alert, Chat, ChatFocus, Turn
from classrooms.models import Classroom
from practice.models import Question, Round

QUIET_AFTER = timedelta(minutes=5)
LESSON = timedelta(hours=3)  # someone who was stuck before this is not waiting now
MANY_ATTEMPTS = 3
SMALL_TALK = "small talk"  # the topic that the analysis call is told to give it
MUCH_SMALL_TALK = 2  # messages in a row


@dataclass
class Tile:
    student: User
    alerts: int
    work: SetWork
    chat: Chat | None = None  # where they last wrote
    hand: Chat | None = None  # where their hand is up
    focus: ChatFocus | None = None
    sent: Tally = field(default_factory=Tally)  # about the current task
    reply_failed: bool = False
    round: Round | None = None  # a check or practice, if it asked them a question a moment ago

    @property
    def requests(self) -> list[Sent]:
        """For the answer, since a teacher last dismissed them."""
        return [each for each in self.sent.requests if self.chat and each.turn_id > self.chat.requests_dismissed_to]

    @property
    def attempts(self) -> int:
        return len(self.requests)

    @property
    def silence(self) -> timedelta:
        return timezone.now() - self.chat.active_at if self.chat else timedelta.max

    @property
    def last_message(self) -> str:
        minutes = self.silence // timedelta(minutes=1)
        if minutes < 60:
            return gettext("{minutes} min ago").format(minutes=minutes) if minutes else gettext("Just now")
        return (
            gettext("{hours} h ago").format(hours=minutes // 60)
            if minutes < 48 * 60
            else gettext("{days} days ago").format(days=self.silence.days)
        )

    @property
    def is_off_task(self) -> bool:
        """Set problems wait, and the student is writing about another task, or none. A disclosure is never flagged."""
        if not self.chat or self.chat.has_alert or not self.work.is_waiting or self.silence > QUIET_AFTER:
            return False
        rated = [(each.topic or "").casefold() for each in self.sent if each.intent]
        if not self.focus:  # until a message is rated, its task may still be being looked for
            return bool(rated) and not self.chat.problem_id
        return not self.focus.assigned_id or rated[-MUCH_SMALL_TALK:] == [SMALL_TALK] * MUCH_SMALL_TALK

    @property
    def needs(self) -> dict[str, bool]:
        """Most pressing first."""
        is_working = self.silence < LESSON and not (self.focus and self.focus.is_completed)
        return {
            "alert": bool(self.alerts),
            "hand": bool(self.hand),
            "failed": is_working and self.reply_failed,
            "stuck": is_working and bool(self.focus and self.focus.status == ChatFocus.Status.STUCK),
            "attempts": is_working and self.attempts >= MANY_ATTEMPTS,
            "off_task": self.is_off_task,
            "quiet": is_working and self.silence > QUIET_AFTER and not self.round,
            "unopened": bool(self.work.unopened),
        }

    @property
    def need(self) -> str:
        return next((name for name, applies in self.needs.items() if applies), "")

    @property
    def rank(self) -> tuple[int, float]:
        """Hands are taken in the order that they went up."""
        raised_at = self.hand and self.hand.hand_raised_at
        return [*self.needs, ""].index(self.need), raised_at.timestamp() if raised_at else 0


@transaction.atomic
def dismiss_requests(last_seen: Turn) -> None:
    chat = Chat.objects.lock(last_seen.chat_id)
    chat.requests_dismissed_to = max(chat.requests_dismissed_to, last_seen.pk)
    updates.publish_chat(chat)


def _tiles(classroom: Classroom) -> list[Tile]:
    members, of_class = classroom.memberships.by_name(), Chat.objects.of_class(classroom)
    alerts = dict(Alert.objects.on_board_of(classroom).values_list("student").annotate(Count("pk")))
    students = {each.student_id: each.student for each in members}
    work = set_work.of_class(classroom, list(students))
    tiles = {pk: Tile(student, alerts.get(pk, 0), work[pk]) for pk, student in students.items()}

    asked = Question.objects.open().filter(round__classroom=classroom, asked_at__gt=timezone.now() - QUIET_AFTER)
    for round in Round.objects.filter(pk__in=asked.values("round"), student__in=tiles).only("student", "kind"):
        tiles[round.student_id].round = round

    newest = Subquery(of_class.filter(owner=OuterRef("student")).values("pk")[:1])
    shown = Q(pk__in=members.annotate(chat=newest).values("chat")) | Q(hand_raised_at__isnull=False)
    for chat in of_class.filter(shown, owner__in=tiles):  # the newest first
        tile = tiles[chat.owner_id]
        tile.chat = tile.chat or chat
        tile.hand = chat if chat.hand_raised_at else tile.hand

    by_chat = {tile.chat.pk: tile for tile in tiles.values() if tile.chat}
    for focus in ChatFocus.objects.filter(chat__in=by_chat).defer("data", "for_student"):
        by_chat[focus.chat_id].focus = focus
    turns = Turn.objects.filter(chat__in=by_chat).exclude(status=Turn.Status.ASIDE)
    latest = turns.values("chat").annotate(latest=Max("pk")).values("latest")
    for chat_id in Turn.objects.filter(pk__in=latest, status=Turn.Status.FAILED).values_list("chat", flat=True):
        by_chat[chat_id].reply_failed = True
    current = [tile.focus for tile in by_chat.values() if tile.focus]
    without_a_task = [pk for pk, tile in by_chat.items() if not tile.focus]
    for sent in sent_in(turns.filter(Q(focus__in=current) | Q(chat__in=without_a_task))):
        by_chat[sent.chat_id].sent.append(sent)
    return list(tiles.values())


def context(classroom: Classroom) -> dict[str, Any]:
    tiles = _tiles(classroom)
    return {
        "classroom": classroom,
        "tiles": sorted(tiles, key=lambda tile: tile.rank),
        "shared_names": {name for name, count in Counter(each.student.name for each in tiles).items() if count > 1},
        "is_waiting_for_work": bool(tiles) and not any(tile.chat or tile.work.is_waiting for tile in tiles),
        "has_set_work": any(tile.work.is_waiting for tile in tiles),
        "unopened": sum(bool(tile.work.unopened) for tile in tiles),
        "needing": sum(tile.need not in ("", "quiet", "unopened") for tile in tiles),
        "active": sum(tile.silence <= QUIET_AFTER for tile in tiles),
    }
