"""What `meno doctor` looks at. Each module checks one thing."""

from collections.abc import Iterator

from django.conf import settings

from gateway.probes import Finding
from ops.doctor import (
    database,
    disk,
    help_contact,
    mail,
    model_calls,
    model_health,
    platforms,
    python,
    sign_on,
    speech,
    workers,
)


def everything() -> Iterator[Finding]:
    yield from _site()
    yield from model_calls.check()
    yield from model_health.check_shutdown_dates()
    yield speech.check()
    yield python.check()
    yield from sign_on.check()


def services() -> Iterator[Finding]:
    """These cost no tokens, so the admins' overview shows them."""
    yield from _site()
    yield from model_health.check_latest_calls()
    yield from model_health.check_shutdown_dates()
    if settings.MENO_HAS_SIGN_ON and (domains := sign_on.check_domains()).status != "ok":
        yield domains


def _site() -> Iterator[Finding]:
    yield (stored := database.check())
    yield from disk.check(ask_database=stored.status == "ok")
    yield from workers.check()
    if stored.status == "ok":
        yield workers.check_jobs()
        yield from help_contact.check()
        if settings.EMAIL_HOST:
            yield mail.check()
        yield from platforms.check()
