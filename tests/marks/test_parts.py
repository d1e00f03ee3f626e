"""Parts that are worth different marks."""

import pytest
from django.urls import reverse

from chats import actions
from classrooms.models import Problem
from pedagogy import typed_keys
from tests.conftest import assign
from tests.marks.conftest import edit, result_of

SHEET = "a) What is 6 * 7?\nb) What is 9 + 8?\nc) What is 100 - 45?"
KEY = "a) 42 [3]\nb) 17\nc) 55 [2]"


def test_each_part_earns_the_marks_on_its_line_of_the_key(conversation, classroom):
    problem = assign(classroom, (SHEET, KEY)).problems.get()
    conversation.start(problem).send("a) 42 b) 17")
    assert (result_of(conversation.student, problem).settled, problem.worth) == (4, 6)
    assert not problem.algebras_other_key
    edit(problem, marks=12)
    assert result_of(conversation.student, problem).settled == 8


def test_a_key_that_is_corrected_in_a_chat_keeps_its_marks(conversation, classroom):
    problem = assign(classroom, (SHEET, KEY.replace("42", "43"))).problems.get()
    conversation.start(problem).send("a) 42")
    first, *rest = conversation.focus.details.parts
    actions.correct_key(conversation.focus, [first.model_copy(update={"answers": ["42"]}), *rest])
    assert Problem.objects.get().key == KEY
    assert result_of(conversation.student, problem).settled == 3


@pytest.mark.parametrize(
    ("typed", "answers", "marks"),
    [
        ("Lima [2]", ["Lima"], 2),
        ("x = 2 [1]\nx = 3 [1]", ["x = 2", "x = 3"], 2),
        ("[3]", ["[3]"], None),
        ("a[3]", ["a[3]"], None),
        ("x = [3]", ["x = [3]"], None),
        ("def f():\n    return [3]", ["def f():\n    return [3]"], None),
    ],
)
def test_marks_are_told_from_an_answers_own_brackets(typed, answers, marks):
    [part] = typed_keys.read("What is it?", typed, None).parts
    assert (part.answers, part.marks) == (answers, marks)


@pytest.mark.parametrize(("key", "is_doubted"), [("54", True), ("56", False), ("56 [2]", False), ("", False)])
def test_the_form_doubts_a_key_before_it_is_saved(teacher, key, is_doubted):
    shown = teacher.post(reverse("chats:preview_problem"), {"text": "Work out 7 × 8.", "key": key}).json()["key"]
    assert ("Computer algebra gets" in shown) is is_doubted
