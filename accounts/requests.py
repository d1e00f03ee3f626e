from django.http import HttpRequest

from accounts.models import User


class SignedInRequest(HttpRequest):
    """What a view gets, unless it is marked `login_not_required`."""

    user: User
