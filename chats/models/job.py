from typing import Self

from django.db import models
from django.utils import timezone


class JobQuerySet(models.QuerySet["Job"]):
    def open(self) -> Self:
        return self.filter(status__in=Job.OPEN)


class Job(models.Model):
    """One Celery task that a turn is owed. The broker may lose it; this row does not."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    OPEN = (Status.QUEUED, Status.RUNNING)

    turn = models.ForeignKey("Turn", on_delete=models.CASCADE, related_name="jobs")
    task = models.CharField(max_length=100)
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    claim = models.UUIDField(null=True, help_text="Only the worker that holds this may write.")
    expires_at = models.DateTimeField(help_text="When the sweep takes it to be dropped.")
    queued_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveSmallIntegerField(default=0)

    objects = JobQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["turn", "task"], name="one_job_of_each_task_in_a_turn")]
        indexes = [models.Index(fields=["status", "expires_at"])]

    def __str__(self) -> str:
        return f"{self.task}({self.turn_id})"

    @property
    def is_open(self) -> bool:
        return self.status in self.OPEN
