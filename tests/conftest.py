import functools
import signal
import uuid
from contextlib import suppress
from datetime import datetime, timedelta

import pytest
from celery import current_app
from django.core.management.color import no_style
from django.db import connection
from django.test import Client, TransactionTestCase
from django.utils import timezone

from accounts.models import Role, User
from analysis import tasks as analysis_tasks
from chats import actions
from chats.models import Job, Message
from classrooms import actions as classes
from classrooms import assigning
from classrooms.models import Assignment
from gateway.client import Gateway
from school import jobs
from school import model as site_model
from school.broker import JobFailed
from school.models import BaseJob
from tests import migrated
from tests.script import QUADRATIC, Script, new_task
from tests.scripted_server import ScriptedServer
from tests.sites import PASSWORD
from tutor.runtime import collector

pytest_plugins = ["tests.scheduling"]

# A shell starts a background job with Ctrl+C ignored, and the servers under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

CAST = {
    "student": Role.STUDENT,
    "classmate": Role.STUDENT,
    "learner": Role.USER,
    "own_teacher": Role.TEACHER,
    "other_teacher": Role.TEACHER,
    "admin": Role.ADMIN,
}


def pytest_collection_finish():
    collector.settle()


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """Django then takes this file for one that an earlier run has kept."""
    migrated.copy_to(connection.settings_dict["TEST"]["NAME"])
    return True


@pytest.fixture(scope="session", autouse=True)
def quick_flush():
    """Django's own flush empties the permissions and content types too, then spends long making them again."""

    def flush(_):
        tables = set(connection.introspection.django_table_names()) - {"auth_permission", "django_content_type"}
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), sorted(tables)))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", flush)
        yield


@pytest.fixture
def people(transactional_db):
    return {name: User.objects.create_user(name, PASSWORD, role=role) for name, role in CAST.items()}


@pytest.fixture
def client_for(people):
    @functools.cache
    def signed_in(who):
        client = Client()
        if who != "nobody":
            client.force_login(people[who])
        return client

    return signed_in


@pytest.fixture
def model(settings, monkeypatch):
    with ScriptedServer() as server:
        settings.OPENAI_BASE_URL = server.url
        gateway = Gateway(site_model.locate, first_wait=0.001)
        monkeypatch.setattr(site_model, "gateway", lambda: gateway)
        yield Script(server)


@pytest.fixture
def classroom(people):
    """Taught by own_teacher, with student and classmate in it."""
    made = classes.create(people["own_teacher"], name="9B maths")
    for name in ("student", "classmate"):
        classes.join(made, people[name])
    return made


@pytest.fixture
def other_classroom(people):
    return classes.create(people["other_teacher"], name="9B science")


def assign(classroom, *problems, **fields):
    """Each problem is its text, or its text and its key."""
    assignment = Assignment(classroom=classroom, title="Homework", **fields)
    pairs = [each if isinstance(each, tuple) else (each, "") for each in problems]
    assigning.save(assignment, [assigning.ProblemEdit({"text": text, "key": key}) for text, key in pairs])
    return assignment


def work(only="", kind=Job):
    """Play the workers: run this kind's queued jobs, oldest first, until none is left."""
    while job := kind.objects.filter(status=BaseJob.Status.QUEUED, task__endswith=only).order_by("id").first():
        with suppress(JobFailed):
            current_app.tasks[job.task](job.subject_id)


class Conversation:
    """One student's chat, driven as a view would and answered at once."""

    def __init__(self, student, client):
        self.student, self.client, self.chat = student, client, None

    def start(self, problem, **options):
        self.chat = actions.start_problem(self.student, problem, client_id=uuid.uuid4(), **options)
        work()
        return self

    def post(self, text, **options):
        if self.chat:
            return actions.ask_tutor(self.chat, text=text, client_id=uuid.uuid4())
        self.chat = actions.start_chat(self.student, text=text, client_id=uuid.uuid4(), **options)
        return self.chat.turns.get()

    def send(self, text, **options):
        turn = self.post(text, **options)
        work()
        self.chat.refresh_from_db()
        turn.refresh_from_db()
        return turn

    @property
    def page(self):
        return self.client.get(self.chat.get_absolute_url()).text

    @property
    def focus(self):
        return self.chat.focuses.last()

    @property
    def transcript(self):
        return [message.text for message in Message.objects.filter(turn__chat=self.chat).conversation()]


@pytest.fixture
def new_conversation(people, client_for, model):
    return lambda who="student": Conversation(people[who], client_for(who))


@pytest.fixture
def conversation(new_conversation):
    return new_conversation()


@pytest.fixture
def quadratic(conversation, model):
    model.will("focus", new_task("x = -2", "x = -3"))
    conversation.send(QUADRATIC)
    return conversation


@pytest.fixture
def in_class(conversation, classroom, model):
    model.will("focus", new_task("x = -2", "x = -3"))
    conversation.send(QUADRATIC, classroom=classroom)
    return conversation


@pytest.fixture
def wait(monkeypatch):
    """Moves Django's clock on, then does what has fallen due."""

    class Clock(datetime):
        ahead = timedelta()

        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + cls.ahead

    def skip(**span):
        Clock.ahead += timedelta(**span)
        jobs.sweep()
        analysis_tasks.remember_quiet_chats()
        work()

    monkeypatch.setattr(timezone, "datetime", Clock)
    return skip
