import csv
import io
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from chats.models import Chat
from classrooms.models import Classroom
from tests.conftest import assign


@pytest.fixture
def sample(transactional_db):
    call_command("demo", stdout=io.StringIO())
    teacher = Client()
    teacher.force_login(User.objects.get(username="sample.teacher"))
    teacher.get("/")
    return lambda route, *more: teacher.get(reverse(route, args=more or [Classroom.objects.get().pk]))


def test_the_demo_prints_sign_ins_that_work_and_is_made_once(transactional_db):
    for _ in range(2):
        call_command("demo", stdout=(printed := io.StringIO()))
    _, username, password = next(line for line in printed.getvalue().splitlines() if "sample.teacher" in line).split()
    page = Client().post(
        "/accounts/login/?next=/classrooms/", {"username": username, "password": password}, follow=True
    )
    assert page.text.count("Sample data") == 1


def test_those_who_need_the_teacher_come_first(sample):
    tiles = sample("analysis:board").context["tiles"]
    assert [(tile.student.first_name, tile.need) for tile in tiles[:7]] == [
        ("Ivo", "alert"),
        ("Eli", "hand"),
        ("Ben", "stuck"),
        ("Chidi", "stuck"),
        ("Farah", "stuck"),
        ("Dana", "quiet"),
        ("Jun", "unopened"),
    ]
    assert (tiles[2].attempts, tiles[2].last_message) == (3, "1 min ago")


def test_someone_who_was_stuck_yesterday_is_not_waiting_today(sample):
    Chat.objects.update(active_at=timezone.now() - timedelta(days=1))
    assert sample("analysis:board").context["needing"] == 2


def test_the_report_says_what_to_teach_again_and_links_to_the_evidence(sample):
    page = sample("analysis:report")
    report = page.context["report"]
    assert [column.completed for column in report.gradebook.columns] == [5, 2, 0]
    assert (report.blockers[0].name, report.topics[0].name) == ("lacks the idea", "Percentage change")
    student, rated = report.blockers[0].evidence[0]
    assert f'/chats/{rated.chat_id}/analysis/#exchange-{rated.turn_id}">{student.name}' in page.text
    assert f'id="exchange-{rated.turn_id}"' in sample("analysis:chat", rated.chat_id).text


@pytest.mark.parametrize("separator", ",;")
def test_no_cell_of_the_export_is_a_formula(classroom, client_for, separator):
    assign(classroom, "=2+2")
    User.objects.filter(username="student").update(first_name="=1+1", last_name="Núñez;=2", username="@a")
    User.objects.filter(username="classmate").update(first_name=" -3", last_name='x\n+4;"=5', username="007")
    content = client_for("own_teacher").get(reverse("analysis:export", args=[classroom.pk])).content
    assert content.startswith(b"\xef\xbb\xbf")
    assert "Núñez" in content.decode()
    cells = [cell for row in csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.strip().startswith(tuple("=+-@")) or cell == "007"] == []


@pytest.mark.parametrize(("route", "queries"), [("board", 19), ("report", 16), ("topics", 7), ("chat", 19)])
def test_a_page_takes_the_same_queries_for_a_small_class_and_a_big_one(sample, route, queries):
    def count():
        where = Chat.objects.get(owner__first_name="Ben") if route == "chat" else Classroom.objects.get()
        with CaptureQueriesContext(connection) as made:
            assert sample(f"analysis:{route}", where.pk).status_code == 200
        return sum("SELECT" in each["sql"] for each in made)

    assert count() == queries
    Classroom.objects.get().memberships.exclude(student__first_name="Ben").delete()
    Chat.objects.get(owner__first_name="Ben").turns.last().delete()
    assert count() == queries
