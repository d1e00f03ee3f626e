"""Names and Roles, and the limits on every request to a platform."""

import gzip
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest
from django.db import connections
from django.urls import reverse

from accounts.models import User
from classrooms import actions
from platforms import courses, rosters
from platforms.addresses import origin_of
from platforms.models import CourseJob
from platforms.protocol import connection
from tests.pages import OpenPage
from tests.platforms.conftest import account, settle, students
from tests.platforms.mock import STUDENT, TEACHER, MockPlatform


@pytest.fixture
def read(lms, course):
    def read(**roles):
        lms.lists(tess=TEACHER, **roles)
        courses.ask_for_roster(course)
        settle()
        course.refresh_from_db()
        return students(course)

    return read


def test_every_page_is_read_and_nobody_is_doubled(lms, read):
    lms.launch("ana")
    assert read(ana=STUDENT, ben="Learner", cy=STUDENT, mum="Mentor") == ["Ana", "Ben", "Cy"]
    lms.launch("ben")
    assert read(ana=STUDENT, ben=STUDENT, cy=STUDENT) == ["Ana", "Ben", "Cy"]
    assert User.objects.count() == 4


def test_a_roster_and_launches_at_the_same_moment_make_one_account_each(lms, course):
    def then_hang_up(action):
        with closing(connections["default"]):
            action()

    lms.lists(tess=TEACHER, ana=STUDENT, ben=STUDENT)
    courses.ask_for_roster(course)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(then_hang_up, [settle, *(partial(lms.launch, who) for who in ("ana", "ana", "ben"))]))
    assert (students(course), User.objects.count()) == (["Ana", "Ben"], 3)


def test_a_leaver_keeps_their_work_and_others_keep_their_place(course, read, people):
    actions.join(course.classroom, people["learner"])
    read(ana=STUDENT)
    chat = account("ana").chats.create(classroom=course.classroom)
    assert read() == [""]
    assert read(ana=STUDENT) == ["", "Ana"]
    assert list(account("ana").chats.all()) == [chat]


def test_a_teacher_who_left_loses_the_class_and_the_roster_makes_none(lms, course, read):
    lms.launch("tom", TEACHER)
    read(tina=TEACHER)
    assert list(course.classroom.teachers.all()) == list(User.objects.filter(username="tess.sample"))
    assert not User.objects.filter(first_name="Tina").exists()


def test_the_roster_is_read_again_by_itself(lms, course, wait):
    lms.lists(tess=TEACHER, ana=STUDENT)
    for hours, expected in ((1, []), (6, ["Ana"])):
        wait(hours=hours)
        rosters.ask_for_stale()
        settle()
        assert students(course) == expected


def test_a_list_that_fails_halfway_changes_nothing_and_is_tried_again(lms, course, read, teachers_page, wait):
    read(ana=STUDENT, ben=STUDENT)
    lms.answers["/members?from=2"] = 503, {}, {}
    assert read(cy=STUDENT, ben=STUDENT) == ["Ana", "Ben"]
    assert "error 503" in OpenPage(teachers_page.client, reverse("platforms:class", args=[course.classroom_id])).text
    lms.answers.clear()
    wait(minutes=1)
    settle()
    assert students(course) == ["Ben", "Cy"]
    assert CourseJob.objects.get().status == "done"


def dripping():
    for _ in range(100):
        time.sleep(0.05)
        yield b" "


def test_a_bad_answer_leaves_the_class_alone(lms, course, read, monkeypatch, subtests):
    read(ana=STUDENT)
    monkeypatch.setattr(rosters, "MOST_PAGES", 5)
    with MockPlatform() as stranger:
        answers = {
            "is not one of the platform's": (200, {"members": []}, {"Link": f'<{stranger.url}/>; rel="next"'}),
            "does not follow": (302, {}, {"Location": stranger.url}),
            "too large": (200, lambda: [gzip.compress(b" " * 6_000_000)], {"Content-Encoding": "gzip"}),
            "longer than": (200, {"members": []}, {"Link": f'<{lms.url}/members>; rel="next"'}),
            "listed nobody": (200, {"members": []}, {}),
            "could not read": (200, lambda: [b"<html>"], {}),
            "in time": (200, dripping, {}),
        }
        for reason, answer in answers.items():
            with subtests.test(reason):
                monkeypatch.setattr(connection, "PATIENCE", 1 if answer[1] is dripping else 10)
                lms.answers["/members"] = answer
                assert read() == ["Ana"]
                assert reason in course.roster_error
        assert stranger.requests == []


def test_an_address_is_read_strictly(settings):
    assert origin_of("HTTPS://Moodle.example:443/a?b") == "https://moodle.example"
    for url in ("https://a.example@b.example", "https://a.example\\.b.example", "https://a;b", "ftp://a", "http://["):
        assert origin_of(url) == ""
    settings.MENO_SITE_URL = "https://meno.example"
    assert origin_of("http://moodle.example") == ""
