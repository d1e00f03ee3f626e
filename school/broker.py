import logging

from celery import signature
from django.db import transaction
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)


class JobFailed(Exception):
    """For Flower to show. The failure has been logged and recorded."""


def send_on_commit(task: str, *ids: int) -> None:
    """For work that is owed in a row: if the broker is away, a sweep sends it again."""

    def send() -> None:
        try:
            signature(task, args=ids).apply_async(declare=[])  # neither broker needs a queue declared
        except OperationalError:
            logger.warning("The broker did not take %s%s; the sweep will send it again.", task, ids)

    transaction.on_commit(send)
