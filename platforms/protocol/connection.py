"""The one door for requests to a platform. The LTI library sets no limits of its own."""

import io
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

import requests
from pylti1p3.exception import LtiException, LtiServiceException
from requests.adapters import HTTPAdapter
from urllib3.exceptions import HTTPError

from platforms.addresses import origin_of
from platforms.errors import Refused, Unavailable
from translatable import translatable

PATIENCE = 10  # seconds of silence, and also for a whole answer
LARGEST_ANSWER = 5_000_000  # bytes, once unpacked
# 401 may mean that the platform has not yet fetched a new key, and 409 that its clock is ahead.
MAY_PASS = (401, 408, 409, 429)
# The library takes the shape of what a platform sends on trust.
WRONG_SHAPE = (ValueError, LookupError, TypeError, AttributeError)


class _Limited(HTTPAdapter):
    def __init__(self, origins: Collection[str]) -> None:
        super().__init__()
        self.origins = origins

    def send(self, request: requests.PreparedRequest, *args: Any, **options: Any) -> requests.Response:
        if (origin := origin_of(request.url or "")) not in self.origins:
            raise Refused(not_registered(origin))
        options["timeout"] = PATIENCE
        give_up_at, body = time.monotonic() + PATIENCE, io.BytesIO()
        try:
            with super().send(request, **options) as response:
                if 300 <= response.status_code < 400:
                    raise Refused(translatable("The platform answered with a redirect, which Meno does not follow."))
                while piece := response.raw.read1(65_536, decode_content=True):
                    if body.tell() + body.write(piece) > LARGEST_ANSWER:
                        raise Refused(translatable("The platform's answer was too large."))
                    if time.monotonic() > give_up_at:
                        raise requests.Timeout
        except (requests.RequestException, HTTPError):
            raise Unavailable(translatable("The platform could not be reached, or did not answer in time.")) from None
        body.seek(0)
        response.raw = body
        return response


def session_for(origins: Collection[str]) -> requests.Session:
    session = requests.Session()
    session.headers["User-Agent"] = "Meno"
    for scheme in ("http://", "https://"):
        session.mount(scheme, _Limited(origins))
    return session


def not_registered(origin: str) -> str:
    if not origin:
        return translatable("The platform gave an address that Meno cannot use. It should begin with https://.")
    unknown = translatable("The address {origin} is not one of the platform's. An admin can add it under Platforms.")
    return unknown.format(origin=origin)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turns what the library raises into `Refused` or `Unavailable`."""
    try:
        yield
    except LtiServiceException as error:
        status = error.response.status_code
        kind = Unavailable if status in MAY_PASS or status >= 500 else Refused
        raise kind(translatable("The platform answered with error {status}.").format(status=status)) from None
    except (LtiException, *WRONG_SHAPE):
        raise Unavailable(translatable("Meno could not read the platform's answer.")) from None
