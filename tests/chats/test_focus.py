import pytest

from chats import actions
from chats.models import ChatFocus
from tests.conftest import work
from tests.script import QUADRATIC, new_task
from tests.scripted_server import answer, fail

WORKSHEET = "Homework:\n1) 12 * 7\n2) Solve 2x + 1 = 19\n3) Name the longest river in Africa"


def marking(model):
    """What the tutor was last told of the student's answer."""
    return model.asked("reply")[-1][-1]["content"].partition("<marking>")[2].partition("</marking>")[0]


def test_a_greeting_makes_no_focus(conversation, model):
    model.will("focus", answer(change="none", task=None))
    conversation.send("hi there")
    assert (conversation.focus, conversation.chat.title) == (None, "hi there")


def test_a_task_gets_a_focus_that_titles_the_chat(quadratic):
    focus = quadratic.focus
    assert (focus.status, quadratic.chat.title) == ("not_started", "A quadratic equation")
    assert focus.data["source_message_id"] == focus.posed_in.question.pk
    assert focus.data["assignment_details"] == {"subject": "Algebra", "specific_task": "Find the roots of the equation"}
    assert len(focus.data["specific_answers"]) == 2


def test_algebra_overrules_the_models_key(conversation, model):
    model.will("focus", new_task("x = 11"))
    conversation.send("Solve 3x + 7 = 22")
    [part] = conversation.focus.details.parts
    assert (part.source, part.answers[0][-1]) == ("algebra", "5")


def test_maths_that_the_model_misses_is_still_guarded(conversation, model):
    model.will("focus", answer(change="none", task=None))
    model.will_say("It is x = 5.")
    assert "5" not in conversation.send("Solve 3x + 7 = 22").reply_so_far


def test_a_new_task_gets_a_new_focus_and_the_title_stays(quadratic, model):
    model.will("focus", new_task("Canberra", name="A capital", task_type="factual"))
    quadratic.send("What is the capital of Australia? It's for my homework")
    assert [focus.name for focus in quadratic.chat.focuses.all()] == ["A quadratic equation", "A capital"]
    assert quadratic.chat.title == "A quadratic equation"


@pytest.mark.parametrize("text", ["x = 4", QUADRATIC])
def test_a_try_or_a_repeat_is_no_new_task_whatever_the_model_says(quadratic, model, text):
    model.will("focus", new_task("4"))
    quadratic.send(text)
    assert ChatFocus.objects.count() == 1


def test_a_renamed_chat_keeps_its_name(conversation, model):
    conversation.send("hello")
    actions.rename(conversation.chat, "Mine")
    model.will("focus", new_task("-2", "-3"))
    conversation.send(QUADRATIC)
    assert conversation.chat.title == "Mine"


def test_a_worksheet_has_a_key_and_a_status_for_each_part(conversation, model):
    model.will("focus", new_task("83", "x = 9", "the Nile"))
    conversation.send(WORKSHEET)
    parts = conversation.focus.details.parts
    assert [part.source for part in parts] == ["algebra", "algebra", "model"]
    assert parts[0].answers == ["84"]

    conversation.send("for 1) I did 12 * 7 = 84")
    conversation.send("2) 2x = 18 so x = 9")
    assert "2 of 3 done" in conversation.page


def test_the_tutor_is_told_the_verdict_but_never_the_key(conversation, model):
    model.will("focus", new_task("391"))
    conversation.send("What is 17 * 23?")
    conversation.send("17 * 20 = 340 and 17 * 3 = 41, so 381")
    assert "wrong" in marking(model)
    assert "391" not in model.everything_told_to_the_tutor

    conversation.send("oh, 340 + 51 = 391")
    assert "right" in marking(model)


def test_guessing_does_not_pay(conversation, model):
    model.will("focus", new_task("391"))
    conversation.send("What is 17 * 23?")
    for guess in ("389", "390"):
        conversation.send(guess)
    model.will_say("Yes, 391 is right!", "How did you get there?")
    turn = conversation.send("391")

    assert "guessing" in marking(model)
    assert turn.reply_so_far == "How did you get there?"
    assert not conversation.focus.details.parts[0].done


def test_without_the_focus_call_a_reply_is_held_to_questions(conversation, model):
    model.will("focus", fail(401))
    model.will_say("The capital is Canberra.", "Which cities do you know?")
    turn = conversation.send("Homework: what is the capital of Australia?")
    assert (turn.focus_is_known, turn.reply_so_far) == (False, "Which cities do you know?")


def test_stopping_before_the_focus_is_read_does_not_lose_the_task(conversation, model):
    conversation.post("Solve 3x + 7 = 22")
    actions.stop(conversation.chat)
    work()
    model.will_say("It is x = 5.")
    turn = conversation.send("go on then")

    assert "3x + 7" in model.asked("focus")[0][-1]["content"]
    assert "5" not in turn.reply_so_far


def test_a_teacher_corrects_a_key_and_the_guard_and_marker_follow(conversation, model, client_for):
    model.will("focus", new_task("Sydney", task_type="factual", name="Why Canberra is the capital"))
    conversation.send("Homework: what is the capital of Australia?")
    url = f"{conversation.chat.get_absolute_url()}focus/{conversation.focus.pk}/key/"
    client_for("admin").post(url, {"part0": "Canberra"})

    assert conversation.focus.details.parts[0].source == "teacher"
    model.will_say("It is Canberra.")
    conversation.send("tell me")
    assert "Canberra" not in conversation.page


def test_data_can_grow_without_a_migration(quadratic):
    focus = quadratic.focus
    ChatFocus.objects.update(data=focus.data | {"added_later": [1]})
    quadratic.send("hmm")
    assert quadratic.focus.data["added_later"] == [1]
