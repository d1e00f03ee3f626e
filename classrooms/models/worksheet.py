import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from school.models import BaseJob
from translatable import translatable

READ_WORKSHEET = "classrooms.tasks.read_worksheet"


class WorksheetUpload(models.Model):
    """A teacher's file, from when it arrives until its problems are set. Students never see it."""

    classroom = models.ForeignKey("Classroom", on_delete=models.CASCADE, related_name="worksheets")
    teacher = models.ForeignKey(User, on_delete=models.CASCADE, related_name="worksheets")
    name = models.CharField(max_length=255)
    content = models.BinaryField(help_text="Emptied once it has been read.")
    progress = models.CharField(max_length=100, default=translatable("Waiting to be read"))
    refusal = models.TextField(blank=True)
    original = models.TextField(blank=True, help_text="Its text, before it was split.")
    found = models.JSONField(null=True, help_text="Its title, problems and warnings.")
    assignment = models.ForeignKey("Assignment", null=True, on_delete=models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("classrooms:worksheet", args=[self.classroom_id, self.pk])


class WorksheetJob(BaseJob):
    subject_field = "worksheet"
    loaded_with = ("worksheet",)

    worksheet = models.ForeignKey(WorksheetUpload, on_delete=models.CASCADE, related_name="jobs")

    class Meta(BaseJob.Meta):
        constraints = [models.UniqueConstraint(fields=["worksheet", "task"], name="one_job_for_a_worksheet")]


class Diagram(models.Model):
    """A picture for a problem, or an image of an upload's page. It never changes, so copies of a problem share it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    classroom = models.ForeignKey("Classroom", null=True, on_delete=models.SET_NULL, related_name="+")
    page_of = models.ForeignKey(WorksheetUpload, null=True, on_delete=models.CASCADE, related_name="pages")
    number = models.PositiveSmallIntegerField(default=0, help_text="Of the page.")
    jpeg = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"Diagram {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("classrooms:diagram", args=[self.pk])
