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
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from chats.models import Chat, Job, Turn
from gateway.errors import ModelError
from school import broker, prepared, rows

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=15)
RENEW_EVERY = 4  # seconds
CHECK_EVERY = 0.9  # for Stop, which the page shows at once
MOST_ATTEMPTS = 5  # so that a job that kills its worker cannot do so for ever


class LeaseLost(Exception):
    """The job was stopped, deleted or given to another worker."""


class Abandoned(Exception):
    """Too many workers have died on this job."""


class Lease:
    def __init__(self, job: Job) -> None:
        self.turn = job.turn
        self._claim = (job.pk, job.claim)
        self._renewed_at = self._checked_at = time.monotonic()
        self.is_stoppable = True  # a student is waiting, and may press Stop

    def pulse(self) -> None:
        """Called twice a second during a model call. Raising ends that call."""
        now = time.monotonic()
        if now - self._renewed_at > RENEW_EVERY:
            self._renew(Job.Status.RUNNING)
        elif self.is_stoppable and now - self._checked_at > CHECK_EVERY:
            if not prepared.exists(_held, *self._claim):
                raise LeaseLost
            self._checked_at = now
        close_old_connections()  # a class waiting on the model must not use up the pool

    @contextmanager
    def holding(self, *, then: Job.Status = Job.Status.RUNNING) -> Iterator[Turn]:
        """A transaction with the chat locked and freshly read, which leaves the job in status `then`."""
        with transaction.atomic():
            try:
                chat = Chat.objects.lock(self.turn.chat_id)
            except Http404:
                raise LeaseLost from None
            self._renew(then)
            self.turn.chat, chat.owner = chat, self.turn.chat.owner
            yield self.turn
        close_old_connections()

    @contextmanager
    def writing(self, *, then: Job.Status = Job.Status.RUNNING) -> Iterator[Turn]:
        """As `holding`, with the turn and its focus freshly read too."""
        with self.holding(then=then):
            self.turn = self.turn.afresh()
            yield self.turn

    def _renew(self, status: Job.Status) -> None:
        if not prepared.update(_held, *self._claim, status=status, expires_at=_lease_end()):
            raise LeaseLost
        self._renewed_at = self._checked_at = time.monotonic()


def _held(job: int, claim: uuid.UUID) -> QuerySet[Job]:
    return Job.objects.filter(pk=job, claim=claim, status=Job.Status.RUNNING)


def enqueue(turn: Turn, *tasks: str) -> None:
    """Owe the turn these tasks, afresh if they have run before. Call it with the chat locked."""
    fresh = {"status": Job.Status.QUEUED, "claim": None, "attempts": 0, "queued_at": timezone.now()}
    rows.put(Job, [{"turn": turn, "task": task} for task in tasks], **fresh, expires_at=_lease_end())
    for task in tasks:
        broker.send_on_commit(task, turn.pk)


def of(turn: Turn) -> list[Job]:
    return prepared.select(lambda turn: Job.objects.filter(turn=turn), turn.pk)


def cancel(turn: Turn, tasks: Collection[str]) -> None:
    for job in of(turn):
        if job.is_open and job.task in tasks:
            rows.change(job, status=Job.Status.CANCELLED, claim=None)


def run(task: str, turn_id: int, work: Callable[[Lease], None], give_up: Callable[[Turn, Exception], None]) -> None:
    """Do `work`, which ends the job itself. If it raises, the job has failed and `give_up` says what follows."""
    if not (job := _claim(task, turn_id)):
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


def _claim(task: str, turn_id: int) -> Job | None:
    job = prepared.first(
        lambda turn, task: Job.objects.filter(turn=turn, task=task).select_related(
            "turn__chat__classroom", "turn__chat__owner", "turn__focus"
        ),
        turn_id,
        task,
    )
    if not job:
        return None
    job.claim, job.attempts = uuid.uuid4(), job.attempts + 1
    # A job that was queued afresh since it was read has another message on its way.
    is_won = prepared.update(
        lambda pk, queued_at: Job.objects.filter(pk=pk, queued_at=queued_at, status=Job.Status.QUEUED),
        job.pk,
        job.queued_at,
        status=Job.Status.RUNNING,
        claim=job.claim,
        attempts=job.attempts,
        expires_at=_lease_end(),
    )
    return job if is_won else None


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
