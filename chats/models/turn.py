from typing import NamedTuple, Self

from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property

from chats.models.chat import MODES
from chats.models.message import HeldPiece, Message, as_said
from pedagogy.modes import Mode
from pedagogy.tasks import Said
from school import prepared


class Line(NamedTuple):
    """A message of the conversation, with what a later turn needs to know of the one that it is in."""

    role: str
    text: str
    turn: int
    focus: int | None
    focus_is_known: bool
    heard_up_to: int | None


class TurnQuerySet(models.QuerySet["Turn"]):
    def under_way(self) -> Self:
        return self.filter(status__in=[Turn.Status.PREPARING, Turn.Status.WRITING])

    def unanswered(self) -> Self:
        return self.filter(status__in=Turn.UNANSWERED)


class Turn(models.Model):
    """One student message, and the work of answering it. A teacher's message takes a turn of its own."""

    class Status(models.TextChoices):
        WAITING = "waiting"  # behind an earlier turn
        PREPARING = "preparing"
        WRITING = "writing"
        DONE = "done"
        STOPPED = "stopped"
        FAILED = "failed"
        ASIDE = "aside"  # a teacher's message, which the tutor does not answer

    class Failure(models.TextChoices):
        UNAVAILABLE = "unavailable", "The tutor's model could not be reached."
        TIMED_OUT = "timed_out", "The tutor's model took too long to answer."
        BUSY = "busy", "The tutor's model is too busy right now. Give it a minute."
        REFUSED = "refused", "The tutor's model turned the request down. If it keeps happening, tell your teacher."
        FILTERED = "filtered", "The model's safety filter stopped this reply. It may help to use other words."
        TOO_LONG = "too_long", "This was too long for the tutor's model. It may help to send a shorter message."
        GARBLED = "garbled", "The tutor's model sent back nothing that could be read."
        INTERNAL = "internal", "Something went wrong in Meno."

    UNANSWERED = (Status.WAITING, Status.PREPARING, Status.WRITING)

    chat = models.ForeignKey("Chat", on_delete=models.CASCADE, related_name="turns")
    key = models.UUIDField(help_text="The same for a message that is sent twice.")
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING, db_index=True)
    failure = models.CharField(max_length=12, choices=Failure, blank=True)
    revision = models.PositiveIntegerField(default=0, help_text="The chat's revision when this turn last changed.")
    created_at = models.DateTimeField(default=timezone.now)

    mode = models.CharField(max_length=5, choices=MODES, default=Mode.TUTOR.value)
    strategy = models.CharField(max_length=50, blank=True, help_text="The one that the lesson plan chose.")
    is_spoken = models.BooleanField(default=False)
    heard_up_to = models.PositiveIntegerField(null=True, help_text="Characters of the reply, if the student cut in.")
    selector_failed = models.BooleanField(default=False)
    focus_is_known = models.BooleanField(default=False, help_text="Without it, the reply is held to questions.")
    ends_on_prepared_question = models.BooleanField(default=False)
    focus = models.ForeignKey("ChatFocus", null=True, on_delete=models.SET_NULL, related_name="turns")
    made_progress = models.BooleanField(null=True, help_text="Unknown until the marker or the checker has ruled.")

    objects = TurnQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["chat", "key"], name="one_turn_for_each_message")]

    def __str__(self) -> str:
        return f"Turn {self.pk}"

    @property
    def is_unanswered(self) -> bool:
        return self.status in self.UNANSWERED

    @property
    def is_tutoring(self) -> bool:
        return self.mode == Mode.TUTOR

    @cached_property
    def question(self) -> Message:
        return prepared.select(lambda turn: Message.objects.filter(turn=turn, role="student"), self.pk)[0]

    def row(self, role: str) -> Message | None:
        return prepared.first(lambda turn, role: Message.objects.filter(turn=turn, role=role), self.pk, role)

    def rules_that_held(self) -> list[str]:
        """One for each piece that the guard kept back."""
        return prepared.select(lambda turn: HeldPiece.objects.filter(turn=turn).values_list("rule", flat=True), self.pk)

    @cached_property
    def history(self) -> list[Line]:
        """The conversation before this turn."""
        found = prepared.select(
            lambda chat, turn: (
                Message.objects.filter(turn__chat=chat, turn__lt=turn)
                .conversation()
                .values_list("role", "text", "turn", "turn__focus", "turn__focus_is_known", "turn__heard_up_to")
            ),
            self.chat_id,
            self.pk,
        )
        return list(map(Line._make, found))

    def said_before(self) -> list[Said]:
        return as_said((line.role, line.text) for line in self.history if line.role != Message.Role.TEACHER)

    def afresh(self) -> "Turn":
        """Read again, with its focus. What had been said by then cannot have changed, and is not."""
        [turn] = prepared.select(lambda pk: Turn.objects.filter(pk=pk).select_related("focus"), self.pk)
        vars(turn).update({name: vars(self)[name] for name in ("question", "history") if name in vars(self)})
        turn.chat = self.chat
        if turn.focus:
            turn.focus.chat = self.chat
        return turn

    @property
    def level(self) -> int:
        """The helpfulness that was in force when the student sent the message."""
        return self.question.helpfulness or 0

    @property
    def is_held_to_questions(self) -> bool:
        return not self.focus_is_known or self.awaits_key

    @property
    def awaits_key(self) -> bool:
        details = self.focus.details if self.focus else None
        return bool(details and details.awaits_key and not details.is_freed)

    @property
    def was_cut_into(self) -> bool:
        return self.heard_up_to is not None

    @property
    def last_words_heard(self) -> str:
        return " ".join(self.reply_so_far[: self.heard_up_to].split()[-5:])

    @property
    def reply_so_far(self) -> str:
        return reply.text if (reply := self.row(Message.Role.TUTOR)) else ""
