from datetime import timedelta
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from chats.models import Chat, ChatFocus
from classrooms.models import Assignment, Classroom, Material
from pedagogy.calls.tools import LONGEST_TOPIC
from pedagogy.focus import FocusData
from pedagogy.practice import pacing
from pedagogy.practice.variants import USUAL, Keyed
from school.models import BaseJob

WRITE_QUESTIONS = "practice.tasks.write_questions"
CHECK_MINUTES = 20  # for one question. Then the tutor may help with it, so the question can no longer be answered


class Kind(models.TextChoices):
    PRACTICE = "practice", _("Practice")
    ON_OWN = "on_own", _("One on your own")
    REVIEW = "review", _("Review on your own")
    BEFORE = "before", _("Before you start")
    AFTER = "after", _("Last step: on your own")


SIZES = {Kind.PRACTICE: 5, Kind.ON_OWN: 1, Kind.REVIEW: 2, Kind.BEFORE: 3, Kind.AFTER: 3}  # questions


class RoundQuerySet(models.QuerySet["Round"]):
    def unfinished(self) -> Self:
        """Those that are recent enough to carry on with."""
        return self.filter(ended_at=None, started_at__gt=timezone.now() - timedelta(days=1))


class Round(models.Model):
    """A few questions on one topic. Every kind but PRACTICE is a check, which is done without the tutor."""

    class Trouble(models.TextChoices):
        TRIAL = "trial", _("On its small trial model, Meno can only make new questions from sums and equations.")
        AWAY = "away", _("Meno needs its model to write questions on this topic, and cannot reach it just now.")
        SPENT = "spent", _("Today's limit for the tutor is used up, so Meno cannot write questions on this topic.")
        UNSURE = "unsure", _("Meno could not make a new question on this topic and be sure of its answer.")

    student = models.ForeignKey(User, models.CASCADE, related_name="rounds")
    classroom = models.ForeignKey(Classroom, models.PROTECT, null=True, related_name="rounds")
    kind = models.CharField(max_length=10, choices=Kind)
    topic = models.CharField(max_length=LONGEST_TOPIC, help_text="Its name in the learner record.")
    examples = models.JSONField(default=list, help_text="The texts of the problems that its questions are to be like.")
    assignment = models.ForeignKey(Assignment, models.SET_NULL, null=True, related_name="rounds")
    material = models.ForeignKey(Material, models.SET_NULL, null=True, related_name="+")
    focus = models.ForeignKey(ChatFocus, models.SET_NULL, null=True, related_name="rounds")
    first_level = models.PositiveSmallIntegerField(default=USUAL)
    times_written = models.PositiveSmallIntegerField(default=0, help_text="How often the model has written for it.")
    trouble = models.CharField(max_length=10, choices=Trouble, blank=True, help_text="Why it has no next question.")
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    objects = RoundQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Round {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("practice:round", args=[self.pk])

    @classmethod
    def lock(cls, pk: int) -> "Round":
        return cls.objects.select_for_update(no_key=True).get(pk=pk)

    @property
    def is_check(self) -> bool:
        return self.kind != Kind.PRACTICE

    @property
    def is_set(self) -> bool:
        """Whether a teacher asked for it."""
        return self.kind in (Kind.BEFORE, Kind.AFTER)

    @property
    def size(self) -> int:
        return SIZES[Kind(self.kind)]

    @property
    def open_question(self) -> "Question | None":
        return self.questions.open().first()

    @property
    def last_asked(self) -> "Question | None":
        return self.questions.exclude(asked_at=None).order_by("asked_at").last()

    @property
    def is_being_written(self) -> bool:
        return self.jobs.open().exists()

    @property
    def length(self) -> int:
        return self.size if self.is_check else pacing.length(self._answers(), self.size)

    @property
    def wanted(self) -> pacing.Wanted | None:
        """What to ask next, or None if enough has been answered. A check keeps to one level."""
        if self.is_check:
            return pacing.Wanted(USUAL) if len(self._answers()) < self.size else None
        return pacing.next_in_round(self._answers(), size=self.size, first_level=self.first_level)

    def _answers(self) -> list[pacing.Answered]:
        return [pacing.Answered(each.pk, bool(each.is_right), each.like_id) for each in self.questions.answered()]


class QuestionQuerySet(models.QuerySet["Question"]):
    def open(self) -> Self:
        is_in_time = models.Q(lapses_at=None) | models.Q(lapses_at__gt=timezone.now())
        return self.filter(is_in_time, asked_at__isnull=False, is_right=None, is_set_aside=False, round__ended_at=None)

    def answered(self) -> Self:
        return self.exclude(is_right=None).order_by("asked_at", "id")

    def counted(self) -> Self:
        return self.answered().filter(is_set_aside=False)

    def flagged(self, classroom: Classroom | None) -> Self:
        return self.filter(round__classroom=classroom).exclude(flagged_at=None)


class Question(models.Model):
    """It has its key from the start. Those that a model wrote wait here until they are asked."""

    class Agreement(models.TextChoices):
        VARIANT = "variant", _("New numbers, with a key from computer algebra")
        ALGEBRA = "algebra", _("Written by the model, and checked by computer algebra")
        TESTS = "tests", _("Written by the model, and checked by its tests")
        SOLVING = "solving", _("Written by the model, and checked by a second solving")

    round = models.ForeignKey(Round, models.CASCADE, related_name="questions")
    text = models.TextField()
    data = models.JSONField(help_text="See pedagogy.focus.FocusData. It holds the key.")
    agreement = models.CharField(max_length=10, choices=Agreement)
    level = models.PositiveSmallIntegerField()
    skill = models.CharField(max_length=30, help_text="Questions of one round that share it are alike.")
    like = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    asked_at = models.DateTimeField(null=True)
    lapses_at = models.DateTimeField(null=True, help_text="Only in a check.")
    answer = models.TextField(blank=True, help_text="Empty if the student said that they did not know.")
    answered_at = models.DateTimeField(null=True)
    is_right = models.BooleanField(null=True)
    chat = models.ForeignKey(Chat, models.SET_NULL, null=True, related_name="practice_questions")
    flag = models.TextField(blank=True, help_text="What the student says is wrong with it.")
    flagged_at = models.DateTimeField(null=True)
    is_flag_settled = models.BooleanField(default=False)
    is_set_aside = models.BooleanField(default=False, help_text="It counts for nothing.")

    objects = QuestionQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Question {self.pk}"

    @property
    def keyed(self) -> Keyed:
        return Keyed(self.text, FocusData.stored(self.data))

    def ask(self) -> None:
        self.asked_at = timezone.now()
        self.lapses_at = self.asked_at + timedelta(minutes=CHECK_MINUTES) if self.round.is_check else None
        self.save()


class RoundJob(BaseJob):
    subject_field = "round"
    loaded_with = ("round__student", "round__classroom")

    round = models.ForeignKey(Round, models.CASCADE, related_name="jobs")

    class Meta(BaseJob.Meta):
        constraints = [models.UniqueConstraint(fields=["round", "task"], name="one_job_of_each_task_for_a_round")]


class SetCheck(models.Model):
    """A teacher's wish for a check before an assignment, or after it."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="checks")
    kind = models.CharField(max_length=10, choices=[(each.value, each.value) for each in (Kind.BEFORE, Kind.AFTER)])

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "kind"], name="one_check_of_each_kind")]

    def __str__(self) -> str:
        return f"Set check {self.pk}"


class ComingTest(models.Model):
    """The day of a student's test on a topic. Reviews are spread before it."""

    student = models.ForeignKey(User, models.CASCADE, related_name="coming_tests")
    topic_key = models.TextField(help_text="See pedagogy.planning.topics.key_of.")
    day = models.DateField()
    planned_on = models.DateField(default=timezone.localdate)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["student", "topic_key"], name="one_test_for_a_topic")]

    def __str__(self) -> str:
        return f"Coming test {self.pk}"
