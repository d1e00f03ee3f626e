"""Closes sockets at once when a sign-in ends or an account changes."""

from typing import Any

from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from accounts import broadcast, sockets
from accounts.models import User


@receiver(post_delete, sender=Session)
def session_ended(instance: Session, **kwargs: Any) -> None:
    # Django's own sign-out signal comes before the session is deleted, when a socket would still find it good.
    if user_id := instance.get_decoded().get("_auth_user_id"):
        broadcast.nudge_on_commit(sockets.group_of(User(pk=user_id)))


@receiver([post_save, post_delete], sender=User)
def account_changed(instance: User, **kwargs: Any) -> None:
    broadcast.nudge_on_commit(sockets.group_of(instance))
