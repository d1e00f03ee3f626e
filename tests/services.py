"""A PostgreSQL, a Redis and an nginx of the tests' own, on spare ports."""

import os
import re
import shutil
import signal
import socket
import ssl
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import psycopg

from tests.sites import cannot_run, eventually, free_port

ROOT = Path(__file__).resolve().parent.parent


class Server:
    def __init__(
        self, url: str, command: Sequence[str | Path], is_up: Callable[[], bool], stop_with: int, **options: Any
    ) -> None:
        self.url, self._command, self._is_up, self._stop_with, self._options = url, command, is_up, stop_with, options

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> None:
        self.process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL, **self._options)
        try:
            eventually(lambda: self.process.poll() is not None or self._is_up())
            assert self.process.poll() is None, f"{self._command[0]} did not start."
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        self.process.send_signal(self._stop_with)
        self.process.wait()


@contextmanager
def postgresql(*, durable: bool = False) -> Iterator[Server]:
    """Stopping it is a crash: it recovers from its log at the next start."""
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not initdb:
        cannot_run("PostgreSQL is not installed")
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    port = free_port()
    url = f"postgresql://meno@127.0.0.1:{port}/postgres"

    def is_up() -> bool:
        with suppress(psycopg.OperationalError), psycopg.connect(url):
            return True
        return False

    with tempfile.TemporaryDirectory(prefix="meno-postgresql-") as folder:
        if user:
            shutil.chown(folder, user)
        options: dict[str, Any] = {"user": user, "cwd": folder, "stderr": subprocess.DEVNULL}
        data = f"{folder}/data"
        subprocess.check_output(
            [initdb, data, "-U", "meno", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"], **options
        )
        command = [str(Path(initdb).resolve().with_name("postgres")), "-D", data, "-p", str(port), "-k", folder]
        with Server(url, [*command, "-c", f"fsync={durable}"], is_up, signal.SIGQUIT, **options) as server:
            yield server


def new_database(server: Server, name: str) -> str:
    with psycopg.connect(server.url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server.url.rpartition('/')[0]}/{name}"


def redis_server() -> Server:
    if not shutil.which("redis-server"):
        cannot_run("Redis is not installed")
    port = free_port()
    command = ["redis-server", "--port", str(port), "--bind", "127.0.0.1", "--save", ""]
    return Server(f"redis://127.0.0.1:{port}/0", command, lambda: _listens(port), signal.SIGKILL)


@contextmanager
def nginx(folder: Path, ports: dict[int, int]) -> Iterator[ssl.SSLContext]:
    """From each port to a site's, configured as the manual says. It gives the one context that trusts it."""
    if not (program := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")) or not shutil.which("openssl"):
        cannot_run("nginx or OpenSSL is not installed")
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=127.0.0.1"
    request += " -addext subjectAltName=IP:127.0.0.1 -keyout meno.key -out meno.pem"
    subprocess.run(request.split(), cwd=folder, check=True, capture_output=True)
    [block] = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs" / "deployment.md").read_text(), re.DOTALL)
    head, start, rest = block.replace("/etc/ssl", str(folder)).partition("server {")
    sites = [
        start + rest.replace(":8000", f":{site}").replace("443", f"127.0.0.1:{port}", 1) for port, site in ports.items()
    ]
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}\n"
        f"http {{ access_log off; {scratch}\n{head}{''.join(sites)} }}"
    )
    command = [program, "-p", str(folder), "-c", "nginx.conf", "-e", "stderr"]
    with Server(f"https://127.0.0.1:{min(ports)}", command, lambda: all(map(_listens, ports)), signal.SIGTERM):
        yield ssl.create_default_context(cafile=folder / "meno.pem")


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
