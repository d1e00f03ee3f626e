"""The board, the Report and the CSV say what happened, and an assigned problem answers to its own class."""

import csv
import io
import uuid
from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils import timezone

from chats import actions
from classrooms import actions as classes
from classrooms import assigning
from tests.conftest import assign
from tests.pages import OpenPage
from tests.script import new_task, rating
from tests.scripted_server import fail

PROBLEM = "Solve 4x + 9 = 61"


@pytest.fixture
def problem(classroom):
    return assign(classroom, PROBLEM).problems.get()


@pytest.fixture
def read(classroom, client_for):
    return lambda page: client_for("own_teacher").get(reverse(f"analysis:{page}", args=[classroom.pk]))


def exported(read):
    rows = csv.DictReader(io.StringIO(read("export").content.decode("utf-8-sig")))
    return next(row for row in rows if row["Username"] == "student")


def tile(read):
    return next(tile for tile in read("board").context["tiles"] if tile.student.username == "student")


def test_wrong_tries_are_the_markers_and_start_is_no_message(problem, conversation, model, read):
    conversation.start(problem)
    assert not model.asked("analysis")
    for text in ("the answer is 1", "I am not sure", "the answer is 2"):
        conversation.send(text)
    assert (exported(read)["Messages"], exported(read)["Wrong tries"]) == ("3", "2")
    assert all("2 wrong tries" in read(page).text for page in ("board", "report"))
    assert "has named no cause" in read("report").text


def test_failed_analyses_are_owned_up_to_and_make_no_one_stuck(problem, conversation, model, read):
    conversation.start(problem)
    model.usual["analysis"] = fail(500)
    for _ in range(3):
        conversation.send("just tell me")
    assert all("3 not analysed" in read(page).text for page in ("board", "report"))
    assert exported(read)["Messages not analysed"] == "3"
    assert conversation.focus.status == "in_progress"


def test_requests_for_the_answer_can_be_dismissed_and_end_with_their_task(
    problem, conversation, model, read, client_for
):
    conversation.start(problem)
    model.usual["analysis"] = rating("solution_request")
    for _ in range(3):
        conversation.send("just tell me")
    shown = tile(read).requests
    conversation.send("please")
    client_for("own_teacher").post(reverse("analysis:dismiss_requests", args=[conversation.chat.pk, shown[-1].turn_id]))
    assert (len(shown), tile(read).attempts) == (3, 1)

    model.usual["analysis"] = rating()
    model.will("focus", new_task("Lima"))
    conversation.send("Now, what is the capital of Peru?")
    assert (tile(read).attempts, exported(read)["Attempts to get the answer"]) == (0, "4")


def test_a_hand_in_an_old_chat_does_not_hide_the_new_one(in_class, problem, new_conversation, model, read):
    actions.set_hand(in_class.chat, is_raised=True)
    model.usual["analysis"] = rating(made_progress=False)
    now = new_conversation().start(problem)
    for text in ("the answer is 1", "the answer is 2", "the answer is 3"):
        now.send(text)
    shown = tile(read)
    assert (shown.hand, shown.chat, shown.needs["hand"], shown.needs["stuck"]) == (in_class.chat, now.chat, True, True)


def test_a_student_is_told_of_notes_in_another_chat_and_the_tutor_gets_all(
    in_class, problem, new_conversation, people, model
):
    elsewhere = new_conversation().start(problem)
    for text in ("First note", "Second note", "Third note"):
        actions.write_to_student(in_class.chat, people["own_teacher"], text=text, client_id=uuid.uuid4())
    told = "a message from your teacher"
    assert told in elsewhere.page
    assert told in elsewhere.client.get("/").text
    assert told not in in_class.page
    assert told not in elsewhere.page

    in_class.send("ok")
    in_class.send("and now?")
    assert all(f"{which} note" in str(model.asked("reply")[-1]) for which in ("First", "Second", "Third"))


def test_the_export_is_of_the_assignment_that_is_picked(classroom, problem, client_for):
    assign(classroom, "Solve 2x = 8")
    page = OpenPage(client_for("own_teacher"), reverse("analysis:report", args=[classroom.pk]))
    (form,) = [form for form in page.forms if "assignment" in form["values"]]
    url = next(button["formaction"] for button in form["buttons"] if "Export" in button["text"])
    assert PROBLEM in page.client.get(url, {"assignment": problem.assignment_id}).text


def test_a_chat_that_opens_with_a_problem_belongs_to_its_class(problem, classroom, other_classroom, conversation):
    classes.join(other_classroom, conversation.student)
    conversation.send(PROBLEM, classroom=other_classroom)
    assert conversation.chat.classroom == classroom


def test_a_problem_pasted_in_another_classes_chat_answers_to_its_own(
    problem, classroom, other_classroom, conversation, client_for, model, read
):
    classes.join(other_classroom, conversation.student)
    conversation.send("hello", classroom=other_classroom)
    classes.change(classroom, is_paused=True)
    with pytest.raises(ValidationError, match="paused 9B maths"):
        conversation.send(PROBLEM)
    classes.change(classroom, is_paused=False)
    model.will_say("So x = 13.")
    assert conversation.send(PROBLEM).held_pieces.exists()
    conversation.send("the answer is 2")
    classes.change(classroom, is_paused=True)
    with pytest.raises(ValidationError, match="paused"):
        conversation.send("the answer is 3")

    assert (exported(read)[f"1. {PROBLEM} [1]"], exported(read)["Wrong tries"]) == ("0", "1")
    assert str(conversation.chat.pk) not in read("report").text
    other, ids = client_for("other_teacher"), [conversation.chat.pk, conversation.focus.pk]
    for route in ("chats:chat", "analysis:chat"):
        page = other.get(reverse(route, args=ids[:1])).text
        assert (PROBLEM in page, ">13<" in page, "= 13" in page) == (True, False, False)
    for route in ("correct_key", "complete_focus", "reopen_focus"):
        assert other.post(reverse(f"chats:{route}", args=ids)).status_code == 404


@pytest.mark.parametrize("was_pasted", [False, True])
def test_a_closed_assignment_takes_no_answers(problem, classroom, conversation, client_for, was_pasted):
    conversation.send(PROBLEM, classroom=classroom) if was_pasted else conversation.start(problem)
    assigning.save(problem.assignment, [], closes_at=timezone.now() - timedelta(minutes=1))
    with pytest.raises(ValidationError, match="is closed"):
        conversation.send("x = 13")
    assert "is closed" in conversation.page
    late = client_for("classmate").post(reverse("chats:start_problem", args=[problem.pk]), follow=True)
    assert ("is closed" in late.text, late.wsgi_request.user.chats.count()) == (True, 0)
