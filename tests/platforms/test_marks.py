"""Deep Linking, and the marks that go back."""

import io
import json
import zipfile
from decimal import Decimal

import jwt
import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from chats.marks import giving
from chats.marks.results import results_for
from classrooms import actions, assigning, copying
from classrooms.models import ProblemJob
from ops.privacy import erasing, export
from platforms import launching
from platforms.models import Course, Identity, Link, Platform, SentMark
from platforms.protocol.claims import GRADES, LTI
from platforms.protocol.services import CANVAS_SUBMISSION
from school.models import SiteSettings
from tests.conftest import Conversation, assign, work
from tests.pages import OpenPage
from tests.platforms.conftest import account, settle
from tests.platforms.mock import ISSUER, STUDENT, TEACHER, MockPlatform
from tests.script import answering, new_task

SCORES = "/items/7/scores?type_id=3"
DL = "https://purl.imsglobal.org/spec/lti-dl/claim/"


@pytest.fixture
def homework(lms, course):
    made = assign(course.classroom, "Describe a leaf.")
    made.problems.update(marks=5)
    lms.lists(tess=TEACHER, ana=STUDENT, ben=STUDENT)
    for who in ("ana", "ben"):
        lms.launch(who, assignment=made)
    settle()
    return made


@pytest.fixture
def give(homework):
    def give(who, earned):
        problem, teacher = homework.problems.get(), account("tess")
        earned = earned if earned is None else Decimal(earned)
        giving.give(problem, account(who).pk, earned, out_of=5, by=teacher, seen_at=timezone.now())

    return give


@pytest.fixture
def tab(course, teachers_page):
    return lambda: OpenPage(teachers_page.client, reverse("platforms:class", args=[course.classroom_id]))


def received(lms):
    settle()
    return [(each["userId"], each.get("scoreGiven")) for each in lms.scores]


def test_deep_linking_returns_a_signed_link_to_the_waiting_frame(lms, course, homework, classroom, client):
    page = lms.launch("tess", TEACHER, picking=True, login={"frame": launching.digest("secret")})
    assert lms.launch("ana", picking=True).url.startswith("/?")
    assert lms.launch("tom", TEACHER).client.get(page.url).status_code == 404
    assert "no longer there" in page.press("Choose", assignment=assign(classroom, "Theirs").pk).text
    assert [client.get(f"/lti/answer/{each}/").status_code for each in ("secret", "guess")] == [204, 404]
    assert lms.url in page.press("Choose").response["Content-Security-Policy"]
    answer = client.get("/lti/answer/secret/").json()
    key = jwt.PyJWKSet(client.get("/lti/jwks/").json()["keys"])[jwt.get_unverified_header(answer["token"])["kid"]]
    message = jwt.decode(answer["token"], key, audience=ISSUER)
    (item,) = message[DL + "content_items"]
    assert (answer["url"], message[DL + "data"]) == (f"{lms.url}/return", "opaque")
    assert (item["custom"], item["lineItem"]["scoreMaximum"]) == ({"meno_assignment": str(homework.pk)}, 5)


def test_a_teacher_mends_an_activity_that_came_with_a_copied_course(lms, course, homework):
    copied = {"course": "next year", "assignment": homework}
    page = lms.launch("tess", TEACHER, **copied).press("Make a new class")
    copy = copying.copy(homework, Course.objects.get(context_id="next year").classroom)
    assert not copy.platform_links.exists()
    OpenPage(page.client, page.url).press("Choose")
    assert lms.launch("cy", **copied).url == f"/lti/assignments/{copy.pk}/"


def test_marks_arrive_in_order_once_each_and_can_be_taken_back(lms, give, tab):
    assert received(lms) == []
    for earned in (2, 4, 4, None, "4.5"):
        give("ana", earned)
        settle()
    assert received(lms) == [("ana", 2), ("ana", 4), ("ana", None), ("ana", 4.5)]
    last = {"scoreMaximum": 5, "activityProgress": "Completed", "gradingProgress": "FullyGraded"}
    assert last.items() <= lms.scores[-1].items()
    assert "4.50 of 5" in tab().text


def test_after_an_outage_only_the_latest_mark_is_sent(lms, give, tab, wait):
    lms.answers[SCORES] = 503, {}, {}
    for who, earned in (("ana", 1), ("ben", 2), ("ana", 3)):
        give(who, earned)
        settle()
    assert "error 503. Meno will try again" in tab().text
    assert "Forget this activity" not in tab().text
    lms.answers.clear()
    wait(minutes=1)
    assert sorted(received(lms)) == [("ana", 3), ("ben", 2)]
    assert "Failed" not in tab().text


def test_a_change_during_a_try_follows_it(lms, give):
    def change_meanwhile(path, body):
        del lms.answers[SCORES]
        give("ana", 5)
        return lms.answer(path, body)

    lms.answers[SCORES] = change_meanwhile
    give("ana", 1)
    assert received(lms) == [("ana", 1), ("ana", 5)]


def test_one_refusal_holds_up_no_other_mark_and_can_be_sent_again(lms, give, tab):
    lms.answers[SCORES] = lambda path, body: (422, {}, {}) if '"ana"' in body else lms.answer(path, body)
    give("ana", 1)
    give("ben", 2)
    assert received(lms) == [("ben", 2)]
    assert "have not reached Moodle" in lms.launch("tess", TEACHER).text
    lms.answers.clear()
    tab().press("Send again")
    assert ("ana", 1) in received(lms)


def test_a_failure_is_not_reported_for_ever_once_its_student_or_its_activity_has_gone(lms, homework, give, tab):
    def teacher_is_warned():
        settle()
        return "have not reached" in lms.launch("tess", TEACHER).text

    lms.answers[SCORES] = 404, {}, {}
    give("ana", 1)
    lms.lists(tess=TEACHER, ben=STUDENT)
    assert [teacher_is_warned(), teacher_is_warned()] == [True, False]  # the first launch has the roster read
    give("ben", 2)
    assert teacher_is_warned()
    tab().press("Forget this activity")
    assert not teacher_is_warned()
    lms.answers.clear()
    lms.launch("ben", assignment=homework)
    assert received(lms) == [("ben", 2)]


def test_the_tab_names_students_whose_marks_go_nowhere(course, homework, tab, people):
    assert "has not seen them" not in tab().text
    actions.join(course.classroom, people["learner"])
    assert f"in the course: <bdi>{people['learner'].name}</bdi>." in tab().text


def test_no_mark_goes_to_an_address_that_is_not_registered(lms, homework, give, tab):
    with MockPlatform() as stranger:
        lms.launch("ana", changes={GRADES: {"lineitem": f"{stranger.url}/items/7"}}, assignment=homework)
        give("ana", 1)
        assert received(lms) == stranger.requests == []
    assert f"{stranger.url} is not one of" in tab().text


def test_an_admin_sees_what_failed_and_saving_the_platform_tries_it_again(lms, course, give, client_for):
    Platform.objects.update(is_on=False)
    give("ana", 1)
    assert received(lms) == []
    Platform.objects.update(is_on=True)
    assert "Marks not sent: 1." in client_for("admin").get("/ops/").text
    page = OpenPage(client_for("admin"), course.platform.get_absolute_url())
    assert "1 mark not sent" in page.text
    page.press("Save")
    assert received(lms) == [("ana", 1)]
    assert "No mark or roster has failed" in client_for("admin").get("/ops/").text


def test_a_corrected_key_changes_the_mark_but_is_no_second_attempt(lms, course, model, teachers_page):
    model.will("focus", new_task("x = 5"))
    problem = assign(course.classroom, ("Solve 3x + 7 = 22", "x = 5")).problems.get()
    work(kind=ProblemJob)
    browser = lms.launch("ana", assignment=problem.assignment).client
    conversation = Conversation(account("ana"), browser).start(problem)
    model.will("focus", answering("task", "x = 5"))
    answered_at = conversation.send("x = 5").question.created_at
    assert received(lms) == [("ana", 1)]
    assigning.set_key(problem, "x = 6")
    work()
    assert received(lms) == [("ana", 1), ("ana", 0)]
    assert [each[CANVAS_SUBMISSION] for each in lms.scores] == [
        {"new_submission": True, "submitted_at": answered_at.isoformat()},
        {"new_submission": False},
    ]


def test_deleting_an_assignment_warns_and_sends_nothing_more(lms, homework, give, teachers_page):
    give("ana", 3)
    settle()
    give("ana", 4)
    address = reverse("classrooms:delete_assignment", args=[homework.classroom_id, homework.pk])
    page = OpenPage(teachers_page.client, address)
    assert "Delete it there too" in page.text
    page.press("Delete")
    assert received(lms) == [("ana", 3)]
    assert "leads to no assignment" in lms.launch("ana", assignment=homework).text


def test_a_proposed_mark_waits_until_it_is_accepted(lms, course, model):
    model.will("focus", new_task("Lima", task_type="factual"))
    problem = assign(course.classroom, "Name the capital of Peru").problems.get()
    work(kind=ProblemJob)
    browser = lms.launch("ana", assignment=problem.assignment).client
    conversation = Conversation(account("ana"), browser).start(problem)
    model.will("focus", answering("task", "Lima"))
    conversation.send("Lima")
    problem = problem.assignment.problems.get()
    (result,) = results_for([problem]).values()
    assert (result.proposed, received(lms)) == (1, [])
    giving.give(problem, account("ana").pk, result.proposed, out_of=1, by=account("tess"), seen_at=timezone.now())
    assert received(lms) == [("ana", 1)]


def test_marks_given_before_the_first_launch_are_sent(lms, homework, give):
    Link.objects.all().delete()
    give("ben", 3)
    lms.launch("tess", TEACHER, assignment=homework)
    assert received(lms) == [("ben", 3)]


def test_a_merged_account_keeps_its_way_in_and_sends_its_marks(lms, give, people):
    give("ana", 3)
    actions.merge_students(account("ana"), into=people["student"], by=people["admin"])
    assert (account("ana"), received(lms)) == (people["student"], [("ana", 3)])


def test_export_erasure_and_retention(lms, give, tab, people, wait):
    give("ana", 3)
    give("ben", 2)
    settle()
    export.write(account("ana"), file := io.BytesIO())
    (row,) = json.loads(zipfile.ZipFile(file).read("records/platforms.sentmark.json"))
    assert row["fields"]["score"]["earned"] == 3
    assert b"Homework</bdi>: 3 out of 5." in zipfile.ZipFile(file).read("read-me-first.html")
    erasing.erase(account("ana"), by=people["admin"])
    assert [each.identity.subject for each in SentMark.objects.all()] == ["ben"]
    SiteSettings.current()
    SiteSettings.objects.update(retention_days=30)
    wait(days=31)
    erasing.apply_retention()
    lms.launch("tess", TEACHER, {LTI + "resource_link": {"id": "activity"}, GRADES: {"lineitem": f"{lms.url}/items/7"}})
    assert received(lms) == [("ana", 3), ("ben", 2)]


def test_deleting_the_class_unlinks_its_course(lms, course, homework):
    actions.delete(course.classroom, by=account("tess"))
    assert (Course.objects.count(), Link.objects.count()) == (0, 0)
    assert Identity.objects.count() == User.objects.count() == 3
    assert "Make a new class" in lms.launch("tess", TEACHER).text
