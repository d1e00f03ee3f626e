"""Background jobs, which begin when a turn ends."""

from typing import Any

from celery import shared_task
from django.dispatch import receiver

from analysis import checker
from chats import jobs
from chats.models import Turn
from chats.signals import turn_ended


@receiver(turn_ended)
def queue_jobs(turn: Turn, **kwargs: Any) -> None:
    if checker.is_due(turn):
        jobs.enqueue(turn, check_completion.name)


@shared_task
def check_completion(turn_id: int) -> None:
    jobs.run(check_completion.name, turn_id, checker.check, give_up=checker.go_by_the_marker)
