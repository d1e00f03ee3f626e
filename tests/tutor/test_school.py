"""The commands in docker-compose.yml, as real processes on PostgreSQL and Redis."""

import shutil
import subprocess
import threading

import pytest
import redis
import yaml

from tests import services
from tests.script import QUADRATIC, new_task, verdict
from tests.scripted_server import say
from tests.sites import Site, Visitor, cannot_run, eventually, frames_until
from tutor.environment import CHECKOUT, Environment

COMPOSE_FILE = CHECKOUT / "docker-compose.yml"
SERVICES = yaml.safe_load(COMPOSE_FILE.read_text())["services"]


def start(site, service):
    return site.spawn(*SERVICES[service]["command"].split())


@pytest.fixture
def school(tmp_path, script):
    with (
        services.postgresql() as database,
        services.redis_server() as broker,
        Site(tmp_path, OPENAI_BASE_URL=script.url, DATABASE_URL=database, REDIS_URL=broker) as site,
    ):
        yield site


def test_a_lesson_survives_a_killed_worker_and_an_emptied_broker(school, script):
    school.serve(*SERVICES["web"]["command"].split()[2:], "--host", "127.0.0.1", "--port", str(school.port))
    worker = start(school, "replies")
    start(school, "background")
    start(school, "schedule")
    school.add("ana", "student")
    script.will("focus", new_task("-2", "-3"))
    script.will_say(say("Let's begin. ", "What ", threading.Event()), "What do you know?")
    script.will("completion", verdict(True))

    ana = Visitor(school.url, "ana")
    chat = ana.send(QUADRATIC)
    with ana.listen(chat) as listener:
        frames_until(listener, "s begin.")
        worker.kill()
        redis.Redis.from_url(school.environment["REDIS_URL"]).flushall()
        start(school, "replies")
        frames_until(listener, 'data-status="done"')
        assert ana.replies(chat) == ["Let's begin. What do you know?"]

        ana.send("(x + 2)(x + 3) = 0, so x = -2 or x = -3", to=chat)
        eventually(lambda: frames_until(listener, "badge--completed"))
    assert not (school.folder / "data" / "meno.sqlite3").exists()


def test_the_compose_file_is_valid():
    command = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    if not shutil.which(command[0]) or subprocess.run([*command, "version"], capture_output=True).returncode:
        cannot_run("Docker Compose is not installed")
    checked = subprocess.run([*command, "-f", COMPOSE_FILE, "config"], capture_output=True, text=True)
    assert checked.returncode == 0, checked.stderr


def test_only_the_web_is_published_and_every_setting_is_passed_on():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["web"]
    settings = {field.alias for field in Environment.model_fields.values()} - {"MENO_DATA_DIR", "MENO_DEBUG"}
    assert settings <= set(SERVICES["web"]["environment"])
