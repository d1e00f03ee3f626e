import functools
from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpResponse

from accounts.requests import SignedInRequest


def admins_only(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Put it outermost, so that to anyone else the page is missing whatever the method."""

    @functools.wraps(view)
    def guarded(request: SignedInRequest, **arguments: Any) -> HttpResponse:
        if not request.user.is_admin:
            raise Http404
        return view(request, **arguments)

    return guarded
