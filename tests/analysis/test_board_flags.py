"""The board shows who has not opened the assignment, and who is on something else."""

import pytest
from django.template.loader import render_to_string

from analysis.pages import board
from classrooms import assigning
from practice import set_checks
from practice.models import Kind
from tests.conftest import assign
from tests.script import new_task, rating, verdict


@pytest.fixture
def problem(classroom):
    return assign(classroom, "Solve 2x + 3 = 11").problems.get()


def needs(classroom):
    return {tile.student.name: tile.need for tile in board.context(classroom)["tiles"]}


def test_only_a_student_for_whom_it_is_set_has_not_opened_it(classroom, problem, conversation, people, client_for):
    conversation.start(problem)
    assert needs(classroom) == {"student": "", "classmate": "unopened"}
    assert "1 has not opened the assignment" in client_for("own_teacher").get(classroom.get_absolute_url()).text

    assigning.save(problem.assignment, [], students=[people["student"].pk])
    assert needs(classroom) == {"student": "", "classmate": ""}


def test_a_student_who_is_doing_a_check_is_neither_quiet_nor_yet_to_begin(classroom, problem, conversation, wait):
    conversation.start(problem)
    wait(minutes=6)
    assert needs(classroom)["student"] == "quiet"
    newer = assign(classroom, "Solve 3x + 5 = 26")
    set_checks.choose(newer, [Kind.BEFORE])
    set_checks.start(conversation.student, newer.checks.get())
    assert "Unaided check" in render_to_string("analysis/_board.html", board.context(classroom))
    assert needs(classroom) == {"student": "", "classmate": "unopened"}


def test_another_task_is_flagged_only_while_set_problems_wait(classroom, problem, new_conversation, model):
    other = new_conversation()
    model.will("focus", new_task("Lima", task_type="factual"))
    other.send("What is the capital of Peru?", classroom=classroom)
    assert needs(classroom)["student"] == "off_task"

    model.will("completion", verdict(True))
    new_conversation().start(problem).send("2x = 8, so x = 4")
    other.send("Is it in the mountains?")
    assert needs(classroom)["student"] == ""


def test_small_talk_beside_a_problem_is_flagged_when_it_goes_on(classroom, problem, conversation, model):
    conversation.start(problem)
    model.will("analysis", *[rating("follow_up_question", topic="Small talk")] * 2)
    flags = []
    for text in ("do you like football", "who won last night", "do I take away 3 first?"):
        conversation.send(text)
        flags.append(board.context(classroom)["tiles"][0].is_off_task)

    assert flags == [False, True, False]
