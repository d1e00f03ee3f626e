"""A throw-away site in a process of its own, so that an evaluation leaves nothing among a school's records."""

import multiprocessing
import os
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command


@contextmanager
def scratch_site() -> Iterator[Executor]:
    """What is submitted runs with the school's model, but an empty database and no broker."""
    context = multiprocessing.get_context("spawn")
    with (
        TemporaryDirectory(prefix="meno-") as folder,
        ProcessPoolExecutor(1, context, initializer=_set_up, initargs=(folder,)) as site,
    ):
        yield site


def _set_up(folder: str) -> None:
    os.environ.update(MENO_DATA_DIR=folder, DATABASE_URL="", REDIS_URL="")
    django.setup()
    call_command("migrate", interactive=False, verbosity=0)
