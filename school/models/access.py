from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from django.db import models
from django.utils import timezone

from accounts.models import User

ONE_VISIT = timedelta(minutes=15)


class Access(models.Model):
    """That one person read, or changed, what is another's."""

    class Action(models.TextChoices):
        READ_CHAT = "read_chat", "read a chat of"
        READ_ANALYSIS = "read_analysis", "read the analysis of a chat of"
        READ_RECORD = "read_record", "read the learner record of"
        READ_ALERT = "read_alert", "read an alert about"
        SAW_SLIP = "saw_slip", "saw the sign-in slip of"
        RESET_PASSWORD = "reset_password", "reset the password of"
        CREATED = "created", "made the account of"
        CHANGED = "changed", "changed the account of"
        CHANGED_ROLE = "changed_role", "changed the role of"
        DISABLED = "disabled", "disabled the account of"
        ENABLED = "enabled", "enabled the account of"
        UNLINKED = "unlinked", "unlinked a school or platform sign-in of"
        MERGED = "merged", "merged a second account into that of"
        EXPORTED = "exported", "exported the data of"
        ERASED = "erased", "erased"

    actor = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    action = models.CharField(max_length=20, choices=Action)
    subject = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="accesses")
    chat_id = models.UUIDField(null=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "accesses"

    def __str__(self) -> str:
        return f"Access {self.pk}"

    @classmethod
    def record(cls, actor: User, action: Action, subject: User | None) -> None:
        cls.objects.create(actor=actor, action=action, subject=subject)

    @classmethod
    def record_reading(cls, actor: User, action: Action, subjects: Iterable[int], chat_id: UUID | None = None) -> None:
        """A page that is reloaded, or followed live, is logged once in a quarter of an hour."""
        if others := set(subjects) - {actor.pk}:
            same = {"actor": actor, "action": action, "chat_id": chat_id}
            logged = cls.objects.filter(**same, subject__in=others, at__gte=timezone.now() - ONE_VISIT)
            new = others - set(logged.values_list("subject", flat=True))
            Access.objects.bulk_create([Access(**same, subject_id=pk) for pk in new])
