"""Where a round's questions come from, and which are kept."""

import json

import pytest

from practice.models import Question, RoundJob
from sandbox import python
from school.models import SiteSettings, Usage
from tests.classrooms.notes import add_notes
from tests.conftest import assign, work
from tests.practice.conftest import EQUATION
from tests.practice.rounds import solved, written
from tests.script import new_task
from tests.scripted_server import answer, fail

CAPITALS = [("What is the capital of Peru?", "Lima"), ("Which city is Kenya's capital?", "Nairobi")]
RIVERS = [("Which river runs through Cairo?", "Nile"), ("Which river runs through Paris?", "Seine")]


def test_a_models_question_needs_a_second_opinion(player, model, classroom):
    sums = [("Work out 17 × 3", "41"), ("Work out 12 × 12", "144")]
    model.will("practice", written(*CAPITALS, *sums, ("Why do rivers bend?", "")))
    model.will("solving", solved("Lima", "Mombasa"))

    assert "is writing your questions" in player.practise("Capitals").text
    work(kind=RoundJob)

    kept = dict(Question.objects.values_list("text", "agreement"))
    assert kept == {CAPITALS[0][0]: "solving", "Work out 12 × 12": "algebra"}
    assert "Lima" not in json.dumps(model.asked("solving")) + player.page
    assert set(Usage.objects.values_list("user", "classroom_id")) == {(player.student.pk, classroom.pk)}
    assert "That's right." in player.answer("its lima").text


def test_a_missed_question_of_the_models_brings_back_its_twin(player, model):
    model.will("practice", written(*CAPITALS, *RIVERS))
    model.will("solving", solved("Lima", "Nairobi", "the Nile", "Seine"))
    player.practise("Geography")
    work(kind=RoundJob)
    player.answer("Quito")
    player.go_on()
    player.answer()
    player.go_on()

    assert [each.text for each in Question.objects.answered()] == [CAPITALS[0][0], RIVERS[0][0]]
    assert player.question.text == CAPITALS[1][0]


@pytest.mark.skipif(not python.is_installed(), reason="NOT CHECKED: the Python sandbox is not installed")
def test_a_python_question_is_kept_and_marked_by_its_tests(player, model):
    def question(name, body):
        tests = [{"call": f"{name}({n})", "input": "", "gives": str(2 * n)} for n in (2, 5)]
        solution = f"def {name}(n):\n    return {body}"
        return {"skill": 1, "level": 2, "question": f"Write {name}(n).", "answers": [solution], "tests": tests}

    model.will("practice", answer(questions=[question("twice", "n + 2"), question("double", "2 * n")]))
    player.practise("Python functions")
    work(kind=RoundJob)

    assert Question.objects.get().text == "Write double(n)."
    assert "That's right." in player.answer("def double(n):\n    return n + n").text


def test_no_question_gives_away_a_key_that_is_held(player, model, conversation, classroom):
    assign(classroom, ("Which river runs through Cairo?", "Nile"))
    model.will("focus", new_task("Lima", task_type="factual"))
    conversation.send("Name the capital of Peru for my homework")
    leaks = [("Lima is the capital of which country?", "Peru"), ("Which city did Pizarro found in 1535?", "Lima")]
    model.will("practice", written(*leaks, RIVERS[0], CAPITALS[1]))
    model.will("solving", solved("Peru", "Lima", "Nile", "Nairobi"))

    player.practise("Geography")
    work(kind=RoundJob)

    assert player.question.text == CAPITALS[1][0]


def test_no_variant_shares_an_answer_with_unfinished_set_work(player, classroom):
    assignment = assign(classroom, *(f"Solve 2x + 3 = {2 * root + 3}" for root in (2, 3, 4, 5)))
    player.post("start_assignment", assignment.pk)
    player.finish()

    assert not {each.keyed.details.specific_answers[0] for each in Question.objects.all()} & {"2", "3", "4", "5"}


def test_notes_for_students_reach_the_model_and_the_tutors_own_do_not(player, model, classroom):
    notes = add_notes(classroom, "The Nile runs through Cairo.")
    add_notes(classroom, "SECRET: the Nile is in the test.", audience="tutor")
    model.usual["practice"] = written()
    player.post("start_notes", notes.pk)
    player.practise("the Nile")
    work(kind=RoundJob)

    assert ["runs through Cairo" in str(each) for each in model.asked("practice")] == [True, True]
    assert "SECRET" not in str(model.asked("practice"))
    assert "be sure of its answer" in player.page


def test_without_a_model_variants_still_come_and_other_topics_say_why_not(player, model, settings):
    model.usual["practice"] = fail(503)
    player.practise("Rivers")
    work(kind=RoundJob)
    assert "cannot reach it just now" in player.page

    SiteSettings.objects.update_or_create(pk=1, defaults={"student_tokens": 1})
    Usage.objects.create(
        day=player.round.started_at, user=player.student, estimated=False, calls=1, prompt_tokens=5, completion_tokens=0
    )
    assert "limit for the tutor is used up" in player.go_on().text
    player.practise(EQUATION)
    assert "Not quite" in player.answer("999").text

    settings.OPENAI_BASE_URL = settings.OPENAI_API_KEY = settings.MENO_MODEL = ""
    assert "only make new questions from sums and equations" in player.practise("Volcanoes").text
    assert "Question 1 of 5" in player.practise("What is 15% of 80?").text


def test_the_model_is_told_the_language_that_was_set_for_the_student(player, model):
    player.student.language = "ar"
    player.student.save()
    model.will("practice", written(("Work out 12 × 12", "144")))
    player.practise("Capitals")
    work(kind=RoundJob)
    assert "Language: Arabic." in json.dumps(model.asked("practice"))


def test_a_variant_says_what_it_asks_in_its_readers_language(player):
    assert "Find the value of each letter." not in player.practise(EQUATION).text
    assert "Find the value of each letter." in player.practise("Resuelve 3x + 7 = 22").text
    player.student.language = "es"
    player.student.save()
    assert not player.practise("Resuelve 3x + 7 = 22").context["instruction"]
    assert player.practise("Factorise x^2 + 5x + 6").context["instruction"] == "Escríbelo como un producto de factores."
