"""Who may open what. A route that is missing from the table fails the suite."""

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
from tests.conftest import CAST, assign
from tests.practice.rounds import flagged_question
from tutor.asgi import application
from tutor.urls import socket_patterns

EVERYONE = {"nobody", *CAST}
SIGNED_IN = set(CAST)
OWNER = {"student"}
THE_CLASS = {"student", "classmate"}
SUPERVISORS = {"own_teacher", "admin"}
STAFF = {"own_teacher", "other_teacher", "admin"}
ADMINS = {"admin"}
LAUNCHER = {"own_teacher"}  # who came from a learning platform
TEACHERS_READ = [("get", SUPERVISORS)]
TEACHERS_WRITE = [("post", SUPERVISORS)]

# route: (method, who is let in). Others get 404, or are sent to sign in.
TABLE = {
    "health": [("get", EVERYONE)],
    "model_status": [("get", EVERYONE)],
    "model_help": [("get", SIGNED_IN)],
    "accounts:login": [("get", EVERYONE)],
    "accounts:logout": [("post", EVERYONE)],
    "script_catalogue": [("get", EVERYONE)],
    "accounts:language": [("get", SIGNED_IN), ("post", SIGNED_IN)],
    "accounts:password": [("get", SIGNED_IN)],
    "sign_on:start": [("get", EVERYONE)],
    "sign_on:callback": [("get", EVERYONE)],
    "sign_on:link": [("get", SIGNED_IN), ("post", SIGNED_IN)],
    "sign_on:unlink": [("post", SIGNED_IN)],
    "accounts:signed_in": [("get", SIGNED_IN)],
    "accounts:first_admin": [("get", set()), ("post", set())],
    "chats:home": [("get", SIGNED_IN), ("post", SIGNED_IN)],
    "chats:everyone": [("get", ADMINS)],
    "chats:chat": [("get", OWNER | SUPERVISORS), ("post", OWNER)],
    "chats:stop": [("post", OWNER)],
    "chats:run_code": [("post", OWNER)],
    "chats:try_again": [("post", OWNER)],
    "chats:rename": [("get", OWNER), ("post", OWNER)],
    "chats:delete": [("get", OWNER), ("post", OWNER)],
    "chats:helpfulness": [("post", SUPERVISORS)],
    "chats:complete_focus": [("post", SUPERVISORS)],
    "chats:reopen_focus": [("post", SUPERVISORS)],
    "chats:correct_key": [("get", SUPERVISORS), ("post", SUPERVISORS)],
    "chats:draft": [("get", OWNER), ("post", OWNER)],
    "chats:first_photo": [("post", SIGNED_IN)],
    "chats:first_typed_maths": [("post", SIGNED_IN)],
    "chats:typed_maths": [("post", OWNER)],
    "chats:preview_problem": [("post", STAFF)],
    "chats:photo": [("post", OWNER)],
    "chats:picture": [("get", OWNER | SUPERVISORS)],
    "chats:prepare_voice": [("post", OWNER)],
    "chats:transcribe": [("post", OWNER)],
    "chats:clip": [("get", OWNER)],
    "chats:listen_to_message": [("get", OWNER)],
    "chats:listen_to_task": [("get", OWNER)],
    "chats:listen_to_problem": [("get", THE_CLASS | SUPERVISORS)],
    "chats:listen_to_translation": [("get", OWNER)],  # it is in their language
    "support:student": TEACHERS_READ + TEACHERS_WRITE,
    "support:translate_again": TEACHERS_WRITE,
    "chats:cut_in": [("post", OWNER)],
    "chats:to_tutor": [("post", OWNER)],
    "chats:to_chat": [("post", OWNER)],
    "chats:raise_hand": [("post", OWNER)],
    "chats:lower_hand": [("post", OWNER | SUPERVISORS)],
    "chats:write_to_student": TEACHERS_WRITE,
    "chats:start_problem": [("post", THE_CLASS)],
    "chats:try_as_student": TEACHERS_WRITE,
    "chats:alerts": [("get", STAFF)],
    "chats:acknowledge": TEACHERS_WRITE,
    "chats:learner": [("get", SIGNED_IN), ("post", SIGNED_IN)],
    "chats:clear_topics": [("get", SIGNED_IN), ("post", SIGNED_IN)],
    "chats:clear_notes": [("get", SIGNED_IN), ("post", SIGNED_IN)],
    "chats:forget_topic": [("post", OWNER)],
    "chats:forget_note": [("post", OWNER)],
    "chats:review": [("post", OWNER)],
    "practice:index": [("get", SIGNED_IN), ("post", SIGNED_IN)],
    "practice:topic": [("get", OWNER), ("post", OWNER)],
    "practice:start_topic": [("post", OWNER)],
    "practice:start_assignment": [("post", THE_CLASS)],
    "practice:start_notes": [("post", THE_CLASS)],
    "practice:start_on_own": [("post", OWNER)],
    "practice:start_set_check": [("post", THE_CLASS)],
    "practice:round": [("get", OWNER)],
    "practice:next": [("post", OWNER)],
    "practice:stop": [("post", OWNER)],
    "practice:listen": [("get", OWNER)],
    "practice:answer": [("post", OWNER)],
    "practice:flag": [("post", OWNER)],
    "practice:tutor": [("post", OWNER)],
    "practice:learning": TEACHERS_READ,
    "practice:settle_flag": TEACHERS_WRITE,
    "practice:flags": [("get", ADMINS)],
    "practice:settle_classless_flag": [("post", ADMINS)],
    "practice:checks": TEACHERS_READ + TEACHERS_WRITE,
    "classrooms:join": [("get", EVERYONE), ("post", EVERYONE)],
    "classrooms:index": [("get", SIGNED_IN), ("post", STAFF)],
    "classrooms:settings": TEACHERS_READ + TEACHERS_WRITE,
    "classrooms:archive": TEACHERS_WRITE,
    "classrooms:delete": TEACHERS_READ + TEACHERS_WRITE,
    "classrooms:remove_teacher": TEACHERS_READ + TEACHERS_WRITE,
    "classrooms:code": TEACHERS_WRITE,
    "classrooms:pause": TEACHERS_WRITE,
    "classrooms:students": TEACHERS_READ,
    "classrooms:slips": TEACHERS_READ,
    "classrooms:slip": TEACHERS_READ,
    "classrooms:preview_roster": TEACHERS_READ + TEACHERS_WRITE,
    "classrooms:roster_columns": TEACHERS_WRITE,
    "classrooms:roster_section": TEACHERS_WRITE,
    "classrooms:rename_student": TEACHERS_READ + TEACHERS_WRITE,
    "classrooms:merge_students": TEACHERS_READ + TEACHERS_WRITE,
    "classrooms:import_roster": TEACHERS_WRITE,
    "classrooms:reset_password": TEACHERS_READ + TEACHERS_WRITE,
    "classrooms:unlock": TEACHERS_WRITE,
    "classrooms:remove_student": TEACHERS_READ + TEACHERS_WRITE,
    "classrooms:upload_worksheet": TEACHERS_READ + TEACHERS_WRITE,
    "classrooms:worksheet": TEACHERS_READ + TEACHERS_WRITE,
    "classrooms:add_diagram": TEACHERS_WRITE,
    "classrooms:diagram": [("get", THE_CLASS | SUPERVISORS)],
    "classrooms:materials": TEACHERS_READ + TEACHERS_WRITE,
    "classrooms:edit_material": TEACHERS_READ + TEACHERS_WRITE,
    "classrooms:delete_material": TEACHERS_READ + TEACHERS_WRITE,
    "classrooms:material": [("get", THE_CLASS | SUPERVISORS)],
    "classrooms:material_file": [("get", THE_CLASS | SUPERVISORS)],
    "classrooms:passage": [("get", THE_CLASS | SUPERVISORS)],
    "classrooms:assignments": TEACHERS_READ,
    "classrooms:new_assignment": TEACHERS_READ + TEACHERS_WRITE,
    "classrooms:assignment": TEACHERS_READ,
    "classrooms:edit_assignment": TEACHERS_READ + TEACHERS_WRITE,
    "classrooms:delete_assignment": TEACHERS_READ + TEACHERS_WRITE,
    "classrooms:keep": TEACHERS_WRITE,
    "classrooms:release_assignment": TEACHERS_WRITE,
    "classrooms:share_assignment": TEACHERS_WRITE,
    "classrooms:copy_assignment": TEACHERS_READ + TEACHERS_WRITE,  # any teacher, once it is shared
    "classrooms:library": [("get", STAFF)],
    "analysis:reteach": TEACHERS_READ,
    "analysis:follow_up": TEACHERS_WRITE,
    "analysis:draft_follow_up": TEACHERS_WRITE,
    "classrooms:key": TEACHERS_WRITE,
    "analysis:chat": TEACHERS_READ,
    "analysis:run_again": TEACHERS_WRITE,
    "analysis:dismiss_requests": TEACHERS_WRITE,
    "analysis:board": TEACHERS_READ,
    "analysis:report": TEACHERS_READ,
    "analysis:marks": TEACHERS_READ + TEACHERS_WRITE,
    "analysis:export": TEACHERS_READ,
    "analysis:topics": TEACHERS_READ,
    "analysis:student": TEACHERS_READ,
    "accounts:invitation": [("get", EVERYONE)],
    "ops:overview": [("get", ADMINS)],
    "ops:flower": [("get", ADMINS)],
    "ops:retry": [("post", ADMINS)],
    "ops:settings": [("get", ADMINS), ("post", ADMINS)],
    "ops:access_log": [("get", ADMINS)],
    "ops:people": [("get", ADMINS)],
    "ops:invite": [("get", ADMINS), ("post", ADMINS)],
    "ops:remove": [("post", ADMINS)],
    "ops:person": [("get", ADMINS), ("post", ADMINS)],
    "ops:reset_password": [("get", ADMINS), ("post", ADMINS)],
    "ops:export": [("post", ADMINS)],
    "ops:way_in": [("get", ADMINS)],
    "ops:unlink": [("get", ADMINS), ("post", ADMINS)],
    "ops:hand_over": [("get", ADMINS), ("post", ADMINS)],
    "ops:platforms": [("get", ADMINS)],
    "ops:new_platform": [("get", ADMINS), ("post", ADMINS)],
    "ops:platform": [("get", ADMINS), ("post", ADMINS)],
    "ops:delete_platform": [("get", ADMINS), ("post", ADMINS)],
    "ops:rotate_key": [("post", ADMINS)],
    "platforms:login": [("get", EVERYONE), ("post", EVERYONE)],
    "platforms:launch": [("get", EVERYONE), ("post", EVERYONE)],
    "platforms:jwks": [("get", EVERYONE)],
    "platforms:register": [("get", set())],
    "platforms:answer": [("get", set())],
    "platforms:assignment": [("get", THE_CLASS)],
    "platforms:connect": [("get", LAUNCHER), ("post", LAUNCHER)],
    "platforms:choose_class": [("get", LAUNCHER), ("post", LAUNCHER)],
    "platforms:choose_assignment": [("get", LAUNCHER), ("post", LAUNCHER)],
    "platforms:class": TEACHERS_READ,
    "platforms:again": TEACHERS_WRITE,
    "platforms:unlink": TEACHERS_READ + TEACHERS_WRITE,
    "admin:index": [("get", ADMINS)],
    "admin:accounts_user_changelist": [("get", ADMINS)],
    "admin:school_sitesettings_changelist": [("get", ADMINS)],
    "admin:school_usage_changelist": [("get", ADMINS)],
}
SOCKETS = {
    "PageConsumer": SIGNED_IN,
    "HomeConsumer": SIGNED_IN,
    "LearnerConsumer": SIGNED_IN,
    "AlertsConsumer": STAFF,
    "ChatConsumer": OWNER | SUPERVISORS,
    "AnalysisConsumer": SUPERVISORS,
    "BoardConsumer": SUPERVISORS,
    "AssignmentConsumer": SUPERVISORS,
    "ReteachConsumer": SUPERVISORS,
    "WorksheetConsumer": SUPERVISORS,
    "MaterialsConsumer": SUPERVISORS,
    None: set(),
}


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
