"""Celery's names for the steps of a turn. They take ids and never text, as Flower shows arguments."""

from celery import shared_task

from chats import jobs, lineup, mail, turn
from chats.signals import swept
from school import broker


@shared_task
def select_methodology(turn_id: int) -> None:
    jobs.run(lineup.SELECT_METHODOLOGY, turn_id, turn.select_methodology, give_up=turn.keep_methodology)


@shared_task
def extract_focus(turn_id: int) -> None:
    jobs.run(lineup.EXTRACT_FOCUS, turn_id, turn.extract_focus, give_up=turn.go_on_without_focus)


@shared_task
def write_reply(turn_id: int) -> None:
    jobs.run(lineup.WRITE_REPLY, turn_id, turn.write_reply, give_up=turn.fail)


@shared_task
def mail_alert(alert_id: int) -> None:
    mail.send(alert_id)


@shared_task(expires=30)
def sweep() -> None:
    jobs.sweep()
    swept.send(None)
    for alert_id in mail.due().values_list("pk", flat=True):
        broker.send_on_commit(mail_alert.name, alert_id)
