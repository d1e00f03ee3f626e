"""Real Celery workers and the sweep's schedule, on threads of the serving process."""

import os
import socket
import threading
from pathlib import Path

from celery.beat import Scheduler, Service
from django.conf import settings

from tutor.celery import app, make_app, settle

# A class that presses Enter together runs two calls each, and these threads mostly wait on the model.
THREADS = {"replies": 80, "background": 16}


def lock_file() -> Path:
    """Held by the one process that serves a site with the memory broker."""
    return settings.MENO_DATA_DIR / "serve.lock"


def start() -> None:
    for queue, threads in THREADS.items():
        # An app remembers which queues it reads, so each worker needs its own.
        worker = make_app().WorkController(
            hostname=f"{queue}-{os.getpid()}@{socket.gethostname()}",
            queues=[queue],
            concurrency=threads,
            use_eventloop=False,
            ready_callback=lambda _: settle(),  # only `celery worker` sends the signal
            without_gossip=True,
            without_mingle=True,
        )
        threading.Thread(target=worker.start, name=queue, daemon=True).start()
    threading.Thread(target=Service(app, scheduler_cls=Scheduler).start, name="schedule", daemon=True).start()
