"""Unaided checks, reviews, and what the teacher sees of them."""

import io
import re
import zipfile
from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format

from accounts import merging
from chats import actions
from chats.models import Alert
from classrooms import actions as classes
from classrooms import copying
from learners import actions as record
from learners import records
from ops.privacy import erasing, export
from pedagogy.calls.tools import Progress
from pedagogy.guard.resemblance import takes_up
from practice import picture, reviews
from practice.models import ComingTest, Question, Round
from school.models import SiteSettings
from tests.conftest import assign
from tests.pages import OpenPage
from tests.practice.conftest import EQUATION
from tests.script import verdict

TOPIC = "Quadratic equations"  # as the scripted model names every topic


@pytest.fixture
def checking(helped, player):
    assert "Try one on your own" in helped.page
    player.post("start_on_own", helped.focus.pk)
    return player


def bars(classroom):
    return {
        topic.name: {bar.stage: (bar.right, bar.asked) for bar in topic.whole_class if bar.asked}
        for topic in picture.of_class(classroom)
    }


def topic_of(student):
    return records.whole_record(student).topic(TOPIC)


def test_going_over_a_missed_check_does_not_count_the_miss_again(checking, classroom):
    checking.answer("999")
    checking.post("tutor", Question.objects.get().pk)

    assert Question.objects.get().chat.turns.get().marking.verdict == "wrong"
    assert bars(classroom) == {TOPIC: {"helped": (1, 1), "alone": (0, 1)}}


def test_no_chat_helps_with_an_open_check_but_the_safety_notice_comes(checking, helped, model):
    actions.set_helpfulness(helped.chat, 100)
    actions.set_mode(helped.chat, "chat")
    model.server.requests.clear()

    def send(text, url=helped.chat.get_absolute_url()):  # noqa: B008
        return helped.client.post(url, {"text": text}, headers={"Accept": "application/json"}).json()

    assert "on your own" in send(checking.question.text)["error"]
    assert "on your own" in send("how do I do the new one?")["error"]
    _, added, total = re.findall(r"\d+", checking.question.text)
    for text in (checking.question.text, EQUATION, f"what is {total} take away {added}?"):
        assert "on your own" in send(text, "/")["error"]
    assert send("I want to kill myself")["notice"]
    assert Alert.objects.count() == 1
    assert not model.server.requests
    checking.answer()
    assert "url" in send("thanks")


def test_other_work_goes_on_beside_a_check_and_its_key_is_held(checking, new_conversation, model):
    key, other = checking.question.keyed.details.specific_answers[0], new_conversation()
    model.will_say("Where does its water come from?", f"In that one, the answer is {key}.")

    other.send("Why does the Nile flood?")
    actions.set_helpfulness(other.chat, 100)
    turn = other.send("And what about my other question?")

    assert other.transcript[1] == "Where does its water come from?"
    assert turn.held_pieces.count() == 1
    assert checking.question.text in model.everything_told_to_the_tutor


def test_a_questions_numbers_are_known_in_words():
    assert takes_up("Solve 4x + 9 = 21", "Four times a number, and nine more, makes twenty-one")
    assert takes_up("Solve 4x + 9 = 21", "¿Cuánto es veintiuno menos nueve?")
    assert not takes_up("Solve 4x + 9 = 21", "Why did Henry have 6 wives, and not 4?")


def test_a_check_that_is_stopped_or_left_frees_the_tutor_and_counts_for_nothing(checking, helped, wait):
    left = checking.question
    wait(minutes=21)
    helped.send("hello")
    page = checking.post("answer", left.pk, answer=left.keyed.details.specific_answers[0])
    assert "put away" in page.text

    checking.go_on()
    assert checking.question.text != left.text
    checking.post("stop", checking.round.pk)
    helped.send("hello again")
    assert not Question.objects.answered()


def test_a_marked_result_outranks_the_models_estimate_for_two_weeks(checking, helped, wait):
    def estimate(key):
        progress = Progress(topic=TOPIC, status="secure", note="Sails through.")
        record.remember_progress(checking.student, progress, record.Origin(key))
        return topic_of(checking.student)

    assert "Go over it with the tutor" in checking.answer("999").text
    assert "Try one on your own" not in helped.page

    assert (estimate("soon").status, estimate("soon").note) == ("struggling", "Sails through.")
    wait(days=15)
    assert estimate("later").status == "secure"


def test_a_deleted_topic_is_not_brought_back_by_a_round_begun_before(checking):
    record.clear_topics(checking.student)
    checking.answer()
    assert not records.whole_record(checking.student).topics


def test_the_teacher_sees_help_beside_alone_and_a_week_later(checking, classroom, other_classroom, wait):
    classes.join(other_classroom, checking.student)
    checking.answer()
    wait(days=6)
    assert not reviews.of(checking.student)[0].is_due
    wait(days=1)
    checking.client.force_login(checking.student)
    assert "Due for review" in checking.client.get("/").text
    checking.post("start_topic", topic_of(checking.student).id, alone="")
    checking.answer("999")
    checking.finish()

    assert bars(classroom) == {TOPIC: {"helped": (1, 1), "alone": (1, 1), "later": (1, 2)}}
    assert bars(other_classroom) == {}


def test_a_teacher_sets_a_check_before_and_after(player, classroom, other_classroom, client_for, conversation, model):
    assignment = assign(classroom, EQUATION)
    problem, url = assignment.problems.get(), reverse("practice:checks", args=[classroom.pk, assignment.pk])
    OpenPage(client_for("own_teacher"), url).press("Save", when="after before")
    after = assignment.checks.get(kind="after")
    player.post("start_set_check", after.pk)
    assert not player.round

    assert "Before you start" in player.client.post(reverse("chats:start_problem", args=[problem.pk]), follow=True).text
    player.post("answer", player.question.pk, unknown="")
    player.finish()
    model.will("completion", verdict(True))
    conversation.start(problem).send("3x = 15 so x = 5")
    assert "One last step" in conversation.page
    player.post("start_set_check", after.pk)
    player.finish()
    player.post("start_set_check", after.pk)

    assert bars(classroom) == {"Homework": {"before": (2, 3), "helped": (1, 1), "alone": (3, 3)}}
    assert "To do on your own" not in player.client.get("/").text
    assert copying.copy(assignment, other_classroom).checks.count() == 2


def test_reviews_are_spread_before_a_test(checking, wait):
    checking.answer()
    today = timezone.localdate()
    checking.post("topic", topic_of(checking.student).id, day=today + timedelta(7))
    tomorrow = f"Next review: {date_format(today + timedelta(1), 'l j F')}"
    assert tomorrow in checking.client.get("/learner/").text
    due_on = []
    for day in range(1, 8):
        wait(days=1)
        if reviews.of(checking.student)[0].is_due:
            due_on.append(day)
            marked = Progress(topic=TOPIC, status="secure")
            record.record_marks(checking.student, marked, record.Origin(str(day)), right=2, asked=2, at=timezone.now())

    assert due_on == [1, 3, 6]


def test_rounds_are_merged_exported_kept_with_their_class_and_expire(player, people, classroom, wait):
    player.practise(EQUATION)
    asked, kept = player.question.text, people["classmate"]
    for student in (player.student, kept):
        reviews.plan_for_test(student, TOPIC, timezone.localdate())

    merging.merge(player.student, into=kept)
    export.write(kept, file := io.BytesIO())
    for name in ("records/practice.question.json", "read-me-first.html"):
        assert asked in zipfile.ZipFile(file).read(name).decode()
    with pytest.raises(ValidationError, match="Archive it"):
        classes.delete(classroom, by=people["own_teacher"])

    SiteSettings.objects.update_or_create(pk=1, defaults={"retention_days": 30})
    wait(days=31)
    erasing.apply_retention()
    assert not Round.objects.exists()
    assert not ComingTest.objects.exists()


def test_erasing_a_student_takes_their_rounds(checking, people):
    checking.answer("999")
    checking.post("tutor", Question.objects.get().pk)
    erasing.erase(checking.student, by=people["admin"])
    assert not Question.objects.exists()
