"""The Celery app. Run a worker with `celery -A tutor worker -Q replies`."""

import os
from importlib import import_module
from typing import Any

from celery import Celery, signals

from tutor import collector
from tutor.tracing import WordlessTask

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tutor.settings")


def make_app() -> "Celery[Any]":
    made = Celery("meno", set_as_current=False, task_cls=WordlessTask)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.autodiscover_tasks()
    return made


app = make_app()
app.set_default()  # the current app is kept per thread, and requests run on many


@signals.worker_ready.connect
def settle(**_: object) -> None:
    import_module("gateway.transport")  # or the first student would wait for it
    collector.settle()
