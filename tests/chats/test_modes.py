import pytest
from django.urls import reverse

from chats import actions
from tests.script import QUADRATIC, USUAL_REPLY, new_task

IN_PASSING = "What is 15% of 80?"


def test_chat_mode_runs_no_selector_and_plans_no_lesson(conversation, model):
    turn = conversation.send("I like volcanoes", mode="chat")
    assert (model.asked("selector"), turn.strategy) == ([], "")
    assert "Chat mode" in model.asked("reply")[0][0]["content"]
    assert "<brief" not in model.asked("reply")[0][-1]["content"]


@pytest.mark.parametrize("is_noticed", [True, False])
def test_a_question_in_passing_gets_its_answer(conversation, model, is_noticed):
    if is_noticed:
        model.will("focus", new_task("12", is_specific_assignment=False))
    model.will_say("It is 12.")
    conversation.send(IN_PASSING, mode="chat")
    assert conversation.transcript[-1] == "It is 12."


@pytest.mark.parametrize("is_noticed", [True, False])
def test_set_work_is_guarded_and_tutor_mode_is_offered(conversation, model, is_noticed):
    if is_noticed:
        model.will("focus", new_task("x = -2", "x = -3"))
    model.will_say("x = -2 or x = -3.")
    conversation.send(QUADRATIC, mode="chat")
    assert conversation.transcript[-1] == USUAL_REPLY
    assert "Switch to Tutor mode" in conversation.page
    assert conversation.chat.mode == "chat"


def test_an_open_task_from_tutor_mode_stays_guarded_in_chat(new_conversation, model):
    model.will("focus", *[new_task("12", is_specific_assignment=False)] * 2)
    new_conversation().send(IN_PASSING)
    model.will_say("It is 12.")
    (casual := new_conversation()).send("just curious, what's 15% of 80", mode="chat")
    assert casual.transcript[-1] == USUAL_REPLY
    model.will_say("It is 12.")
    assert casual.send("go on").held_pieces.count() == 1


def test_what_was_asked_in_passing_is_guarded_once_tutor_mode_takes_it_up(conversation, model):
    model.will("focus", new_task("12", is_specific_assignment=False))
    conversation.send(IN_PASSING, mode="chat")
    conversation.client.post(reverse("chats:to_tutor", args=[conversation.chat.pk]))
    model.will_say("It is 12.")
    assert conversation.send("teach me").held_pieces.count() == 1


def test_a_message_keeps_the_mode_that_it_was_sent_in(conversation):
    turn = conversation.post("hello")
    actions.set_mode(conversation.chat, "chat")
    assert (conversation.send("again").mode, conversation.chat.turns.get(pk=turn.pk).mode) == ("chat", "tutor")
