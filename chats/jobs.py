"""Runs each job once, whatever the broker and the workers do.

A worker claims a job's row and holds a lease on it. Its writes count only while it holds that claim,
so a job that the sweep has given to another worker cannot be written twice.
"""

import logging
import time
import uuid
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError, close_old_connections, transaction
from django.db.models import F, QuerySet
from django.http import Http404
from django.utils import timezone

from chats.models import Chat, Job, Turn
from gateway.errors import ModelError
from school import broker, rows

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=15)
RENEW_EVERY = 4  # seconds
JUST_NOW = 0.25
MOST_ATTEMPTS = 5  # so that a job that kills its worker cannot do so for ever


class LeaseLost(Exception):
    """The job was stopped, deleted or given to another worker."""


class Abandoned(Exception):
    """Too many workers have died on this job."""


class Lease:
    def __init__(self, job: Job) -> None:
        self.turn = job.turn
        self._held = Job.objects.filter(pk=job.pk, claim=job.claim, status=Job.Status.RUNNING)
        self._renewed_at = time.monotonic()
        self.is_stoppable = True  # a student is waiting, and may press Stop

    def pulse(self) -> None:
        """Called twice a second during a model call. Raising ends that call."""
        if time.monotonic() - self._renewed_at > RENEW_EVERY:
            self._renew(Job.Status.RUNNING)
        elif self.is_stoppable and time.monotonic() - self._renewed_at > JUST_NOW and not self._held.exists():
            raise LeaseLost
        close_old_connections()  # a class waiting on the model must not use up the pool

    @contextmanager
    def writing(self, *, then: Job.Status = Job.Status.RUNNING) -> Iterator[Turn]:
        """A transaction with the chat locked and the turn freshly read, which leaves the job in status `then`."""
        with transaction.atomic():
            try:
                chat = Chat.objects.lock(self.turn.chat_id)
            except Http404:
                raise LeaseLost from None
            self._renew(then)
            self.turn = chat.turns.get(pk=self.turn.pk)
            yield self.turn
        close_old_connections()

    def _renew(self, status: Job.Status) -> None:
        if not self._held.update(status=status, expires_at=_lease_end()):
            raise LeaseLost
        self._renewed_at = time.monotonic()


def enqueue(turn: Turn, *tasks: str) -> None:
    """Owe the turn these tasks, afresh if they have run before. Call it with the chat locked."""
    fresh = {"status": Job.Status.QUEUED, "claim": None, "attempts": 0, "queued_at": timezone.now()}
    rows.put(Job, [{"turn": turn, "task": task} for task in tasks], **fresh, expires_at=_lease_end())
    for task in tasks:
        broker.send_on_commit(task, turn.pk)


def cancel(turn: Turn, tasks: Collection[str]) -> None:
    turn.jobs.open().filter(task__in=tasks).update(status=Job.Status.CANCELLED, claim=None)


def run(task: str, turn_id: int, work: Callable[[Lease], None], give_up: Callable[[Turn, Exception], None]) -> None:
    """Do `work`, which ends the job itself. If it raises, the job has failed and `give_up` says what follows."""
    claim = uuid.uuid4()
    jobs = Job.objects.filter(turn=turn_id, task=task)
    jobs.filter(status=Job.Status.QUEUED).update(
        status=Job.Status.RUNNING, claim=claim, expires_at=_lease_end(), attempts=F("attempts") + 1
    )
    if not (job := jobs.filter(claim=claim).select_related("turn__chat__classroom", "turn__focus").first()):
        return
    lease = Lease(job)
    try:
        try:
            if job.attempts > MOST_ATTEMPTS:
                raise Abandoned
            work(lease)
        except (LeaseLost, OperationalError, InterfaceError):
            raise  # with the database away, the lease runs out and the sweep tries again
        except Exception as error:
            _log_failure(job, error)
            with lease.writing(then=Job.Status.FAILED) as turn:
                give_up(turn, error)
            raise broker.JobFailed(type(error).__name__) from None
    except LeaseLost:
        return


def sweep() -> None:
    """Send again each job that the broker dropped or whose worker died."""
    for job in _overdue().order_by("id"):
        taken = _overdue().filter(pk=job.pk).update(status=Job.Status.QUEUED, claim=None, expires_at=_lease_end())
        if taken:
            broker.send_on_commit(job.task, job.turn_id)


def expire_all() -> None:
    Job.objects.open().update(expires_at=timezone.now())


def _overdue() -> QuerySet[Job]:
    return Job.objects.open().filter(expires_at__lte=timezone.now())


def _lease_end() -> datetime:
    return timezone.now() + LEASE


def _log_failure(job: Job, error: Exception) -> None:
    if isinstance(error, ModelError):
        logger.warning("%s failed: %s", job, error)
    else:
        logger.error("%s failed.", job, exc_info=error)
