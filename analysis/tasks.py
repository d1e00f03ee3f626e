"""Background jobs, which begin when a turn ends."""

from typing import Any

from celery import shared_task
from django.db import transaction
from django.dispatch import receiver

from analysis import analysts, checker
from chats import jobs
from chats.models import Chat, Job, Message, Turn
from chats.signals import turn_ended


@receiver(turn_ended)
def queue_jobs(turn: Turn, **kwargs: Any) -> None:
    if checker.is_due(turn):
        jobs.enqueue(turn, check_completion.name)
    if turn.messages.filter(role=Message.Role.TUTOR).exists():
        jobs.enqueue(turn, analyse_tutor.name)
    if not turn.jobs.filter(task=analyse_student.name).exclude(status=Job.Status.FAILED).exists():
        jobs.enqueue(turn, analyse_student.name)


@transaction.atomic
def run_again(turn: Turn) -> None:
    turn = Chat.objects.lock(turn.chat_id).turns.get(pk=turn.pk)
    for job in turn.jobs.filter(status=Job.Status.FAILED, task__startswith=__name__):
        jobs.enqueue(turn, job.task)
    analysts.show(turn)


@shared_task
def check_completion(turn_id: int) -> None:
    jobs.run(check_completion.name, turn_id, checker.check, give_up=checker.go_by_the_marker)


@shared_task
def analyse_student(turn_id: int) -> None:
    jobs.run(analyse_student.name, turn_id, analysts.analyse_student, give_up=analysts.show)


@shared_task
def analyse_tutor(turn_id: int) -> None:
    jobs.run(analyse_tutor.name, turn_id, analysts.analyse_tutor, give_up=analysts.show)
