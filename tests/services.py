"""A PostgreSQL and a Redis of the tests' own, on spare ports."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg
import redis

from tests.sites import cannot_run, eventually, free_port


@contextmanager
def postgresql():
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not initdb:
        cannot_run("PostgreSQL is not installed")
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    port = free_port()
    url = f"postgresql://meno@127.0.0.1:{port}/postgres"

    def is_up():
        with suppress(psycopg.OperationalError), psycopg.connect(url):
            return True

    with tempfile.TemporaryDirectory(prefix="meno-postgresql-") as folder:
        if user:
            shutil.chown(folder, user)
        options = {"user": user, "cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        data = f"{folder}/data"
        subprocess.run(
            [initdb, data, "-U", "meno", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"], check=True, **options
        )
        command = [Path(initdb).resolve().with_name("postgres"), "-D", data, "-p", str(port), "-k", folder, "-F"]
        with _running(command, is_up, signal.SIGQUIT, **options):
            yield url


@contextmanager
def redis_server():
    if not shutil.which("redis-server"):
        cannot_run("Redis is not installed")
    port = free_port()

    def is_up():
        with suppress(redis.ConnectionError):
            return redis.Redis("127.0.0.1", port).ping()

    command = ["redis-server", "--port", str(port), "--bind", "127.0.0.1", "--save", ""]
    with _running(command, is_up, signal.SIGKILL, stdout=subprocess.DEVNULL):
        yield f"redis://127.0.0.1:{port}/0"


@contextmanager
def _running(command, is_up, stop_with, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            eventually(is_up)
            yield
        finally:
            process.send_signal(stop_with)
