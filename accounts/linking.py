"""What single sign-on and learning platforms share: naming a newcomer, and making and ending a link."""

import itertools
from datetime import timedelta

from django.dispatch import Signal
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import SchoolAccount, User

LONGEST_USERNAME = 40
JUST_NOW = timedelta(minutes=10)

# Sent with `user`, inside the transaction that resets their password.
links_forgotten = Signal()


def free_username(wished: str) -> str:
    wished = wished[:LONGEST_USERNAME]
    taken = set(User.objects.filter(username__startswith=wished).values_list("username", flat=True))
    numbered = (f"{wished}{number}" for number in itertools.count(2))
    return next(name for name in itertools.chain([wished], numbered) if name not in taken)


def forget_links(user: User) -> None:
    """Whoever knew the old password could have linked a way in of their own."""
    SchoolAccount.objects.filter(user=user).delete()
    links_forgotten.send(User, user=user)


def note_arrival(request: HttpRequest) -> None:
    """A provider or a platform has just said who this is."""
    request.session["arrived_at"] = timezone.now().timestamp()


def has_just_arrived(request: HttpRequest) -> bool:
    """It stands in for a password, or anyone who found a device signed in could make that account their own."""
    return bool(request.session.get("arrived_at", 0) > (timezone.now() - JUST_NOW).timestamp())
