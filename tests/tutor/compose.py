"""The school shape without Docker: the commands in docker-compose.yml, as processes."""

import shlex
from pathlib import Path

import yaml  # type: ignore[import-untyped]
from celery import Celery

from tests.services import ROOT
from tests.sites import Process, Site, answers, eventually, free_port

FILE = ROOT / "docker-compose.yml"
SERVICES = yaml.safe_load(FILE.read_text())["services"]


class School(Site):
    """A process is named for its service and a number: "web 1", "replies 2"."""

    def __init__(self, folder: Path, *, webs: int = 2, reply_workers: int = 2, **settings: str) -> None:
        super().__init__(folder, MENO_FLOWER_URL=f"http://127.0.0.1:{free_port()}", **settings)
        self.ports = [self.port, *(free_port() for _ in range(webs - 1))]
        self.urls = [f"http://127.0.0.1:{port}" for port in self.ports]
        copies = {"migrate": 0, "web": webs, "replies": reply_workers}
        self.names = [
            f"{service} {number}"
            for service in SERVICES
            if "build" in SERVICES[service]
            for number in range(1, copies.get(service, 1) + 1)
        ]
        self.running: dict[str, Process] = {}

    def migrate(self) -> None:
        assert self.start("migrate 1").wait(180) == 0, self.log.read_text()
        del self.running["migrate 1"]

    def up(self) -> None:
        for name in self.names:
            self.start(name)
        eventually(lambda: self._has_died() or self.is_ready(), seconds=180)
        assert not self._has_died(), self.log.read_text()

    def start(self, name: str) -> Process:
        service, number = name.split()
        command = SERVICES[service]["command"].replace("%h", number)  # each container has a host name of its own
        if service == "web":
            command += f" --host 127.0.0.1 --port {self.ports[int(number) - 1]}"
        self.running[name] = self.spawn(*shlex.split(command))
        return self.running[name]

    def is_ready(self) -> bool:
        count = sum("tutor worker" in SERVICES[name.split()[0]]["command"] for name in self.names)
        app = Celery(broker=self.environment["REDIS_URL"], set_as_current=False, fixups=[])
        with app.connection() as fresh:  # a pooled one would not outlive a restart of Redis
            return all(map(answers, self.urls)) and len(app.control.ping(connection=fresh, limit=count)) == count

    def _has_died(self) -> bool:
        return any(process.poll() is not None for process in self.running.values())
