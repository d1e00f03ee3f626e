"""The learner record. Topics and Learning DNA are kept as a log of saves, and read by replaying it.

A save only ever adds rows, so two at once cannot overwrite each other, and a teacher's view is the same replay over
fewer rows.
"""

from django.db import models
from django.utils import timezone

from accounts.models import User
from pedagogy.calls.tools import LONGEST_NOTE, LONGEST_TOPIC
from pedagogy.planning.dna import Kind, Note
from pedagogy.planning.strategies import BLOCKERS, STRATEGIES
from pedagogy.planning.topics import Status
from translatable import translatable

LONGEST_NAME = 40  # characters
LONGEST_INSTRUCTIONS = 500


class AgeBand(models.TextChoices):
    UNDER_8 = "under_8", translatable("under 8")
    FROM_8 = "8_10", translatable("8 to 10")
    FROM_11 = "11_13", translatable("11 to 13")
    FROM_14 = "14_17", translatable("14 to 17")
    ADULT = "adult", translatable("18 or over")


class Learner(models.Model):
    """What a student says about themselves. There is no row until something is said."""

    student = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="learner")
    first_name = models.CharField(max_length=LONGEST_NAME, blank=True)
    age_band = models.CharField(max_length=10, choices=AgeBand, blank=True)
    language = models.CharField(max_length=LONGEST_NAME, blank=True)
    interests = models.CharField(max_length=LONGEST_NOTE, blank=True)
    goal = models.CharField(max_length=LONGEST_NOTE, blank=True)
    aspiration = models.CharField(max_length=LONGEST_NOTE, blank=True)
    aspiration_from = models.ForeignKey(
        "Save", models.SET_NULL, null=True, related_name="+", help_text="If a model wrote it."
    )
    instructions = models.CharField(max_length=LONGEST_INSTRUCTIONS, blank=True)
    unaided_questions = models.JSONField(default=list, help_text="See chats.focus.unaided.OpenQuestion.")
    unaided_until = models.DateTimeField(null=True, help_text="Until then the tutor does not help with those.")

    def __str__(self) -> str:
        return f"Learner {self.pk}"


class Save(models.Model):
    """That something was saved, and from where.

    It holds no words, and outlives its entry: otherwise a retry or the background call would bring back what the
    student deleted.
    """

    student = models.ForeignKey(User, models.CASCADE, related_name="+")
    key = models.CharField(max_length=100)
    is_topic = models.BooleanField()
    # Plain values, as this app stands below chats and beside classrooms.
    turn_id = models.BigIntegerField(null=True, db_index=True)
    chat_id = models.UUIDField(null=True, db_index=True)
    classroom_id = models.UUIDField(null=True)
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["student", "key"], name="one_save_per_key")]

    def __str__(self) -> str:
        return f"Save {self.pk}"


class Entry(models.Model):
    origin = models.OneToOneField(Save, models.CASCADE, primary_key=True, related_name="+")

    class Meta:
        abstract = True
        ordering = ["origin__saved_at", "pk"]

    def __str__(self) -> str:
        return f"Entry {self.pk}"


class TopicEntry(Entry):
    name = models.CharField(max_length=LONGEST_TOPIC)
    status = models.CharField(max_length=20, choices=[(each.value, each.value) for each in Status])
    confidence = models.PositiveSmallIntegerField()
    # No choices: a new strategy or blocker would need a migration.
    strategy = models.CharField(max_length=50, blank=True)
    blocker = models.CharField(max_length=50, blank=True)
    hints = models.PositiveSmallIntegerField(default=0)
    note = models.CharField(max_length=LONGEST_NOTE, blank=True)
    next_step = models.CharField(max_length=LONGEST_NOTE, blank=True)
    right = models.PositiveSmallIntegerField(default=0)
    asked = models.PositiveSmallIntegerField(default=0, help_text="Marked answers. With none, a model estimated it.")

    @property
    def strategy_name(self) -> str:
        return STRATEGIES[self.strategy].name if self.strategy in STRATEGIES else self.strategy

    @property
    def blocker_name(self) -> str:
        return BLOCKERS[self.blocker].name if self.blocker in BLOCKERS else self.blocker


class StyleEntry(Entry):
    kind = models.CharField(max_length=20, choices=[(each.value, each.value) for each in Kind])
    note = models.CharField(max_length=LONGEST_NOTE)
    aspiration = models.CharField(max_length=LONGEST_NOTE, blank=True)

    def as_note(self) -> Note:
        return Note(Kind(self.kind), self.note, self.origin.saved_at, self.pk)
