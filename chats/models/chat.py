import uuid
from typing import Self

from django.core.validators import MaxValueValidator
from django.db import models
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from pedagogy.helpfulness import FULL
from school.models import SiteSettings

LONGEST_TITLE = 100


def as_title(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= 60 else line[:59].rstrip() + "…"


class ChatQuerySet(models.QuerySet["Chat"]):
    def visible_to(self, user: User) -> Self:
        return self if user.is_admin else self.filter(owner=user)

    def supervised_by(self, user: User) -> Self:
        return self if user.is_admin else self.none()

    def lock(self, pk: uuid.UUID) -> "Chat":
        """Every write to a chat takes this first, so writes queue up in one order and cannot deadlock."""
        return get_object_or_404(self.select_for_update(no_key=True), pk=pk)


class Chat(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(User, on_delete=models.CASCADE, related_name="chats")
    title = models.CharField(max_length=LONGEST_TITLE)
    is_renamed = models.BooleanField(default=False)
    helpfulness = models.PositiveSmallIntegerField(null=True, blank=True, validators=[MaxValueValidator(FULL)])
    revision = models.PositiveIntegerField(default=0, help_text="Counts changes, so a page can ask what it missed.")
    created_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)

    objects = ChatQuerySet.as_manager()

    class Meta:
        ordering = ["-active_at", "id"]
        indexes = [models.Index(fields=["owner", "-active_at"])]

    def __str__(self) -> str:
        return f"Chat {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("chats:chat", args=[self.pk])

    def is_supervised_by(self, user: User) -> bool:
        return Chat.objects.supervised_by(user).filter(pk=self.pk).exists()

    @property
    def inherited_helpfulness(self) -> int:
        return SiteSettings.current().helpfulness

    @property
    def helpfulness_in_force(self) -> int:
        return self.inherited_helpfulness if self.helpfulness is None else self.helpfulness
