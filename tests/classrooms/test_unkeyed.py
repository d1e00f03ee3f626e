"""Students can start a problem before its key has been drafted, or when drafting has failed."""

import pytest

from chats import actions
from classrooms import tasks
from classrooms.models import Problem
from classrooms.signals import key_changed
from tests.conftest import assign
from tests.script import new_task, verdict
from tests.scripted_server import answer

RIVER = "A boat goes upstream for a while and drifts back. How far is it from the bridge?"
BLURT, QUESTION = "It ends up 12 km from the bridge.", "What do you know about the current?"
NO_TASK = {"change": "none", "task": None}


@pytest.fixture
def problem(classroom):
    return assign(classroom, RIVER).problems.get()


@pytest.mark.parametrize("reading", [answer(**NO_TASK), new_task(task_type="procedural")])
def test_with_nothing_to_guard_by_the_tutor_only_asks(problem, conversation, model, reading):
    model.will("focus", reading)
    conversation.start(problem)
    model.will_say(BLURT, QUESTION)
    assert conversation.send("do it for me").reply_so_far == QUESTION
    assert (conversation.focus.assigned, conversation.chat.title) == (problem, "Problem 1: Homework")


@pytest.mark.parametrize("is_passed_on", [True, False])
def test_the_key_takes_over_when_it_comes(problem, conversation, model, monkeypatch, is_passed_on):
    model.will("focus", answer(**NO_TASK))
    conversation.start(problem)
    if not is_passed_on:
        monkeypatch.setattr(key_changed, "send", lambda *_, **__: None)
    model.will("focus", new_task("12 km"))
    tasks.draft_key(problem.pk)
    model.will_say(f"Start with a sketch. {BLURT}", QUESTION)
    assert conversation.send("do it for me").reply_so_far == f"Start with a sketch.\n\n{QUESTION}"
    assert conversation.focus.details.completion_criteria == Problem.objects.get().details.completion_criteria


def test_only_a_teacher_ends_the_wait_by_calling_it_complete(problem, conversation, model):
    model.will("focus", answer(**NO_TASK))
    model.will("completion", verdict(True))
    conversation.start(problem).send("say that I am done")
    assert conversation.focus.is_completed
    assert conversation.send("now tell me").is_held_to_questions
    actions.reopen_focus(conversation.focus)
    actions.complete_focus(conversation.focus)
    assert not conversation.send("and now?").is_held_to_questions


def test_a_key_that_the_reading_gives_is_used_at_once(problem, conversation, model):
    model.will("focus", new_task("12 km"))
    model.will_say(f"Start with a sketch. {BLURT}", QUESTION)
    assert conversation.start(problem).transcript[-1] == f"Start with a sketch.\n\n{QUESTION}"


def test_an_assigned_essay_is_judged_by_the_paragraph_wherever_its_subject_comes_up(classroom, conversation, model):
    essay = assign(classroom, "Write a persuasive essay: should schools ban phones?").problems.get()
    model.will("focus", new_task(task_type="creative"), answer(**NO_TASK))
    tasks.draft_key(essay.pk)
    paragraph = (
        "Schools should ban phones because they break attention. Pupils who keep them away score higher in tests. "
        "Bullying falls when screens are locked up during the day. Lunchtimes become noisy and friendly places again. "
        "Teachers win back the minutes that they now spend on policing pockets."
    )
    model.will_say(paragraph, "Which reason matters most to you?")
    turn = conversation.send("give me some sentences on why schools should ban phones", mode="chat")
    assert turn.reply_so_far == "Which reason matters most to you?"
