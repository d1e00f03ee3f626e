"""Tries every route and socket as every person. One that is missing from the table fails the suite."""

import copy
import re
import uuid

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.core.files.base import ContentFile
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from accounts.models import User
from chats import alerts
from classrooms.models import Diagram
from learners import actions as record
from pedagogy.calls.tools import Progress, Style
from platforms.models import Platform
from school.models import SiteSettings
from tests.classrooms.notes import add_notes
from tests.conftest import assign
from tests.practice.rounds import flagged_question
from tests.tutor.permissions import EVERYONE, SOCKETS, TABLE
from tutor.asgi import application
from tutor.urls import socket_patterns


def routes(resolver=None, prefix="", arguments=()):
    for pattern in (resolver or get_resolver()).url_patterns:
        names = (*arguments, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern, f"{prefix}{pattern.namespace}:" if pattern.namespace else prefix, names)
        else:
            yield f"{prefix}{pattern.name}", names


def launched(teacher, classroom):
    platform, place = Platform.objects.create(name="Moodle"), {"deployment_id": "1", "context_id": "maths"}
    platform.identities.create(subject="7", user=teacher, made_account=True)
    claims = place | {"subject": "7", "roles": ["Instructor"], "message_type": "LtiResourceLinkRequest"}
    return {
        "platform_id": platform.pk,
        "course_id": platform.courses.create(classroom=classroom, **place).pk,
        "launch_id": platform.launches.create(login={}, claims=claims, user=teacher).pk,
    }


@pytest.fixture
def ids(in_class, classroom, people):
    SiteSettings.objects.update(voice_is_on=False)
    student, assignment = people["student"], assign(classroom, ("Name the capital of Peru", "SECRET-KEY"))
    diagram = Diagram.objects.create(classroom=classroom)
    assignment.problems.update(pictures=[{"id": str(diagram.pk), "description": "A map"}])
    User.objects.filter(pk=student.pk).update(language="sw")
    assignment.problems.get().translations.create(language="sw", status="shown", text="Taja mji mkuu wa Peru")
    return {
        "message_id": in_class.chat.turns.get().question.pk,
        "diagram_id": diagram.pk,
        "worksheet_id": classroom.worksheets.create(teacher=people["own_teacher"], name="Peru.pdf").pk,
        "chat_id": in_class.chat.pk,
        "turn_id": in_class.chat.turns.get().pk,
        "focus_id": in_class.focus.pk,
        "classroom_id": classroom.pk,
        "student_id": student.pk,
        "teacher_id": people["own_teacher"].pk,
        "assignment_id": assignment.pk,
        "problem_id": assignment.problems.get().pk,
        "alert_id": alerts.screen(student, "I want to kill myself", key=uuid.uuid4(), classroom=classroom).pk,
        "topic_id": record.remember_progress(
            student, Progress(topic="Area", status="struggling"), record.Origin("a")
        ).pk,
        "note_id": record.note_learning_style(student, Style(kind="pace", note="Slowly."), record.Origin("b")).pk,
        "person_id": student.pk,
        "picture_id": student.pictures.create(turn=in_class.chat.turns.get(), file=ContentFile(b"", "a.jpg")).pk,
        "material_id": (material := add_notes(classroom, "Lima is a city by the sea.")).pk,
        "passage_id": material.passages.get().pk,
        **launched(people["own_teacher"], classroom),
        "round_id": (question := flagged_question(student, classroom)).round_id,
        "question_id": question.pk,
        "classless_question_id": flagged_question(people["learner"], None).pk,
        "check_id": assignment.checks.create(kind="after").pk,
        "index": 0,
        "uidb64": "MQ",
        "token": "guessed",
    }


def outcome(client, method, url):
    cookies = copy.deepcopy(client.cookies)
    with transaction.atomic():
        response = getattr(client, method)(url, {"text": "hello"} if method == "post" else None)
        transaction.set_rollback(True)
    client.cookies = cookies
    if response.status_code == 302 and response.url.startswith("/admin/login/"):
        response = client.get(response.url)
    if response.status_code == 401 or "/accounts/login/?next=" in response.get("Location", ""):
        return "sign in"
    return "let in" if response.status_code in (200, 204, 302, 400, 503) else response.status_code


def test_every_route_is_in_the_table():
    assert {name for name, _ in routes() if not name.startswith("admin:")} <= set(TABLE)


def test_who_is_let_in(client_for, ids, subtests):
    clients, arguments = {who: client_for(who) for who in EVERYONE}, dict(routes())
    for route, rows in TABLE.items():
        own = ids | {"question_id": ids["classless_question_id"]} if "classless" in route else ids
        url = reverse(route, kwargs={name: own[name] for name in arguments[route]})
        for method, allowed in rows:
            refused = {who: "sign in" if who == "nobody" and allowed else 404 for who in EVERYONE - allowed}
            expected = refused | dict.fromkeys(allowed, "let in")
            with subtests.test(f"{method} {route}"):
                assert {who: outcome(clients[who], method, url) for who in expected} == expected


def test_who_can_open_each_socket(client_for, ids):
    async def opens(path, cookie):
        headers = [(b"host", b"localhost"), (b"origin", b"http://localhost"), (b"cookie", cookie.encode())]
        socket = WebsocketCommunicator(application, path, headers)
        is_open, _ = await socket.connect(timeout=20)
        await socket.disconnect(timeout=20)
        return is_open

    cookies = {who: client_for(who).cookies.output(attrs=[], header="", sep=";") for who in EVERYONE}
    let_in = {}
    for pattern in socket_patterns:
        path = re.sub(r"<\w+:(\w+)>", lambda found: str(ids[found[1]]), f"/{pattern.pattern}")
        let_in[pattern.name] = {who for who in EVERYONE if async_to_sync(opens)(path, cookies[who])}
    assert let_in == SOCKETS


def test_no_page_shows_a_student_a_hidden_row(in_class, ids):
    pages = [
        in_class.client.get(reverse(route, kwargs={name: ids[name] for name in dict(routes())[route]}))
        .getvalue()
        .decode()
        for route in TABLE
    ]
    assert any("What have you tried" in page for page in pages)
    for hidden in ("SECRET-", "You are Meno", "helpfulness&gt;", "= -3", "Chat Controls"):
        assert not any(hidden in page for page in pages), hidden


def test_a_turn_or_focus_cannot_be_reached_through_another_chat(ids, new_conversation):
    other = new_conversation("classmate")
    other.send("hello")
    url = reverse("chats:try_again", args=[other.chat.pk, ids["turn_id"]])
    assert other.client.post(url).status_code == 404


def test_pages_carry_a_strict_content_security_policy(client_for):
    policy = client_for("nobody").get("/accounts/login/")["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "script-src 'self'" in policy
    assert "unsafe" not in policy
