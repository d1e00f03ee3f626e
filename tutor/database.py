"""Brings the database up to date, for the commands that may be the first to run."""

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError
from filelock import FileLock


def migrate() -> None:
    try:
        with FileLock(settings.MENO_DATA_DIR / "migrate.lock"):
            call_command("migrate", interactive=False, verbosity=0)
    except OperationalError as error:
        raise CommandError(f"Cannot use the database: {error}\nRun `meno doctor` for what to check.") from None
