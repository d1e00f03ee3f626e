from django.db import models

from classrooms.models import Assignment
from platforms.models.course import Course
from platforms.models.platform import Identity
from school.models import BaseJob

SEND_MARKS = "platforms.tasks.send_marks"


class Link(models.Model):
    """An activity in a course that opens an assignment."""

    course = models.ForeignKey(Course, on_delete=models.CASCADE, related_name="links")
    resource_link_id = models.CharField(max_length=255)
    assignment = models.ForeignKey(Assignment, on_delete=models.CASCADE, related_name="platform_links")
    line_item_url = models.TextField(blank=True, help_text="Its column in the platform's gradebook, if it has one.")

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["course", "resource_link_id"], name="one_assignment_for_a_link")]

    def __str__(self) -> str:
        return f"Link {self.pk}"

    @property
    def has_failed(self) -> bool:
        return any(mark.error for mark in self.marks.all())

    @property
    def will_be_tried(self) -> bool:
        return self.jobs.open().exists() or self.jobs.filter(retry_at__isnull=False).exists()


class SentMark(models.Model):
    """What the platform's gradebook holds for one student, and whether something newer is owed to it."""

    link = models.ForeignKey(Link, on_delete=models.CASCADE, related_name="marks")
    identity = models.ForeignKey(Identity, on_delete=models.CASCADE, related_name="sent_marks")
    score = models.JSONField(null=True, help_text="The last that the platform took. See protocol.services.Score.")
    sent_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True, help_text="The total may have changed. The earliest is sent first.")
    stamped_at = models.DateTimeField(null=True, help_text="The timestamp of the latest try, which may have arrived.")
    is_confirmed = models.BooleanField(default=False, help_text="The platform said that it took the latest try.")
    changes = models.PositiveIntegerField(default=0, help_text="Counts up, so that a change during a try is noticed.")
    error = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["link", "identity"], name="one_sent_mark_for_a_student")]

    def __str__(self) -> str:
        return f"Sent mark {self.pk}"


class LinkJob(BaseJob):
    subject_field = "link"
    loaded_with = ("link__course__platform",)

    link = models.ForeignKey(Link, on_delete=models.CASCADE, related_name="jobs")

    class Meta(BaseJob.Meta):
        constraints = [models.UniqueConstraint(fields=["link", "task"], name="one_job_of_each_task_for_a_link")]
