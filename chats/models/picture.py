import uuid
from pathlib import Path

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User


class Picture(models.Model):
    """A photo of schoolwork. Until it is sent with a message, it is its owner's draft."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(User, on_delete=models.CASCADE, related_name="pictures")
    turn = models.OneToOneField("Turn", null=True, on_delete=models.CASCADE, related_name="picture")
    file = models.FileField(upload_to="pictures")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Picture {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("chats:picture", args=[self.pk])

    @property
    def is_there(self) -> bool:
        """A restored site can lack a file that was deleted while the backup ran."""
        return Path(self.file.path).exists()
