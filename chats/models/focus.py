from typing import Any, Self

from django.db import models
from django.utils import timezone

from chats.models.chat import LONGEST_TITLE, Chat
from chats.models.message import Message, as_said
from chats.models.turn import Turn
from classrooms.models import Problem
from pedagogy.focus import FocusData
from pedagogy.tasks import Said, Task
from school import prepared


class FocusQuerySet(models.QuerySet["ChatFocus"]):
    def unfinished(self) -> Self:
        return self.exclude(status=ChatFocus.Status.COMPLETED)


class ChatFocus(models.Model):
    """What the student is trying to do. A chat's latest focus is its current one."""

    class Status(models.TextChoices):
        NOT_STARTED = "not_started", "Not started"
        IN_PROGRESS = "in_progress", "In progress"
        STUCK = "stuck"
        COMPLETED = "completed"

    chat = models.ForeignKey("Chat", on_delete=models.CASCADE, related_name="focuses")
    posed_in = models.OneToOneField(Turn, on_delete=models.CASCADE, related_name="posed_focus")
    problem = models.TextField(help_text="The task in the student's words.")
    assigned = models.ForeignKey(Problem, null=True, on_delete=models.SET_NULL, related_name="focuses")
    name = models.CharField(max_length=LONGEST_TITLE)
    status = models.CharField(max_length=12, choices=Status, default=Status.NOT_STARTED)
    is_guarded = models.BooleanField(default=True, help_text="False for what was only asked in passing, in Chat mode.")
    data = models.JSONField(help_text="See pedagogy.focus.FocusData. It holds the key.")
    for_student = models.JSONField(default=dict, help_text="`texts`, less what the guard holds back.")
    reopened_after = models.ForeignKey(Turn, null=True, on_delete=models.SET_NULL, related_name="+")
    updated_at = models.DateTimeField(default=timezone.now)

    objects = FocusQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "chat focuses"

    def __str__(self) -> str:
        return f"Focus {self.pk}"

    @classmethod
    def current_in(cls, chat: Chat) -> "ChatFocus | None":
        focus = prepared.first(lambda chat: ChatFocus.objects.filter(chat=chat).reverse(), chat.pk)
        if focus:
            focus.chat = chat
        return focus

    @property
    def details(self) -> FocusData:
        return FocusData.stored(self.data)

    @details.setter
    def details(self, details: FocusData) -> None:
        self.data = details.model_dump(mode="json")

    @property
    def texts(self) -> dict[str, Any]:
        """What a model wrote about the task. A student reads `for_student` in its place."""
        details = self.details
        return {
            "name": self.name,
            "subject": details.assignment_details.subject,
            "specific_task": details.assignment_details.specific_task,
            "expected_outcome": details.expected_outcome,
            "criteria": details.completion_criteria,
            "completion_reasoning": details.completion_reasoning,
        }

    @property
    def task(self) -> Task:
        return self.details.task(self.problem)

    @property
    def is_completed(self) -> bool:
        return self.status == self.Status.COMPLETED

    def said(self, *, until: Turn | None = None) -> list[Said]:
        """The conversation since the task was posed, up to and including the student's message in `until`."""
        rows: list[tuple[int, str, str]]
        if until:
            rows = [(line.turn, line.role, line.text) for line in until.history if line.focus == self.pk]
            rows += [(until.pk, Message.Role.STUDENT, until.question.text)] if until.focus_id == self.pk else []
        else:
            rows = prepared.select(
                lambda focus: Message.objects.filter(turn__focus=focus).said().values_list("turn", "role", "text"),
                self.pk,
            )
        return as_said(
            (role, text)
            for turn, role, text in rows
            if turn > self.posed_in_id or (turn == self.posed_in_id and role == Message.Role.TUTOR)
        )
