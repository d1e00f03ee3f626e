from collections.abc import Callable
from typing import Self
from uuid import UUID

from django.db import IntegrityError, models
from django.db.models import F, Sum
from django.utils import timezone

from accounts.models import User
from gateway.calls import Usage as Tokens

TOKENS = F("prompt_tokens") + F("completion_tokens")


class UsageQuerySet(models.QuerySet["Usage"]):
    def today(self) -> Self:
        return self.filter(day=timezone.localdate())

    def tokens(self) -> int:
        return int(self.aggregate(total=Sum(TOKENS, default=0))["total"])


class Usage(models.Model):
    """A day's tokens for one person, class and kind of call. Rows are only ever summed, so a double does no harm."""

    day = models.DateField()
    user = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    classroom_id = models.UUIDField(null=True)
    kind = models.CharField(max_length=20)
    model = models.TextField()
    estimated = models.BooleanField(help_text="The server gave no count, so this is Meno's own.")
    calls = models.PositiveIntegerField()
    prompt_tokens = models.PositiveBigIntegerField()
    completion_tokens = models.PositiveBigIntegerField()

    objects = UsageQuerySet.as_manager()

    class Meta:
        verbose_name = verbose_name_plural = "model usage"
        indexes = [models.Index(fields=["day", "user"]), models.Index(fields=["classroom_id", "day"])]

    def __str__(self) -> str:
        return f"{self.kind}: {self.prompt_tokens} + {self.completion_tokens} tokens"

    @classmethod
    def counter(cls, kind: str, *, user_id: int | None, classroom_id: UUID | None) -> Callable[[Tokens], None]:
        def count(used: Tokens) -> None:
            whose = {"day": timezone.localdate(), "user_id": user_id, "classroom_id": classroom_id}
            which = whose | {"kind": kind, "model": used.model, "estimated": used.estimated}
            more = {"calls": 1, "prompt_tokens": used.prompt_tokens, "completion_tokens": used.completion_tokens}
            row = cls.objects.filter(pk__in=cls.objects.filter(**which).values("pk")[:1])
            if not row.update(**{name: F(name) + amount for name, amount in more.items()}):
                try:
                    cls.objects.create(**which, **more)
                except IntegrityError:  # they were erased during the call
                    cls.objects.create(**which | {"user_id": None}, **more)

        return count
