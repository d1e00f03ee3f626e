"""Deletes a person on request, and chats as they pass the retention period."""

from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.utils import timezone

from accounts import throttle
from accounts.models import User
from chats.models import Chat, Picture
from learners.models import Save
from school.models import Access, SiteSettings

DRAFTS_KEPT = timedelta(days=1)
BATCH = 500  # chats in one run, so that switching retention on does not hold up a lesson


@transaction.atomic
def erase(person: User, *, by: User) -> None:
    list(person.chats.select_for_update(no_key=True).order_by("pk").values("pk"))  # wait for any worker that is writing
    throttle.forget(person.username)
    person.delete()
    Access.record(by, Access.Action.ERASED, None)


def apply_retention() -> None:
    SessionStore.clear_expired()
    Picture.objects.filter(turn=None, created_at__lt=timezone.now() - DRAFTS_KEPT).delete()
    if not (days := SiteSettings.current().retention_days):
        return
    cutoff = timezone.now() - timedelta(days=days)
    expired = Chat.objects.filter(active_at__lt=cutoff, alerts=None)
    for chat_id in list(expired.values_list("pk", flat=True)[:BATCH]):
        with transaction.atomic():
            list(Chat.objects.select_for_update(no_key=True).filter(pk=chat_id).values("pk"))
            if expired.filter(pk=chat_id).delete()[0]:
                Save.objects.filter(chat_id=chat_id).delete()
    Save.objects.filter(saved_at__lt=cutoff).exclude(chat_id__in=Chat.objects.values("pk")).delete()
