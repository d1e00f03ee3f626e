from collections.abc import Callable
from dataclasses import asdict
from uuid import UUID

from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models

from gateway.calls import Usage as Tokens
from pedagogy import helpfulness


class SiteSettings(models.Model):
    """The one row of what admins set for the whole site."""

    helpfulness = models.PositiveSmallIntegerField(
        default=helpfulness.DEFAULT,
        validators=[MaxValueValidator(helpfulness.FULL)],
        help_text="0 to 100, for every chat with no level of its own. At 100 the tutor may give solutions.",
    )
    help_contact = models.CharField(
        "who to turn to",
        max_length=300,
        blank=True,
        help_text="Shown to a student who may be at risk. Name a person, a room or a phone number at your school.",
    )

    class Meta:
        verbose_name = verbose_name_plural = "site settings"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_row_of_site_settings")]

    def __str__(self) -> str:
        return "Site settings"

    @classmethod
    def current(cls) -> "SiteSettings":
        return cls.objects.get_or_create(pk=1)[0]


class Usage(models.Model):
    """The tokens of one attempt at a model call."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    classroom_id = models.UUIDField(null=True)
    kind = models.CharField(max_length=20)
    model = models.TextField()
    prompt_tokens = models.PositiveIntegerField()
    completion_tokens = models.PositiveIntegerField()
    estimated = models.BooleanField(help_text="The server gave no count, so this is Meno's own.")
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        verbose_name = verbose_name_plural = "model usage"

    def __str__(self) -> str:
        return f"{self.kind}: {self.prompt_tokens} + {self.completion_tokens} tokens"

    @classmethod
    def counter(cls, kind: str, *, user_id: int | None, classroom_id: UUID | None) -> Callable[[Tokens], None]:
        def count(tokens: Tokens) -> None:
            cls.objects.create(kind=kind, user_id=user_id, classroom_id=classroom_id, **asdict(tokens))

        return count
