from itertools import product

import pytest

from gateway.messages import Message, ToolCall, alternating, estimate_tokens


def test_any_conversation_becomes_one_that_every_template_takes():
    for length in range(6):
        for roles in product(["system", "user", "assistant"], repeat=length):
            turns = alternating(Message(role, str(number)) for number, role in enumerate(roles))
            spoken = [turn.role for turn in turns[turns[0].role == "system" :]]
            assert spoken
            assert spoken == (["user", "assistant"] * 3)[: len(spoken)]
            assert [sign for turn in turns for sign in turn.text if sign.isdigit()] == list("01234"[:length])


def test_a_late_system_message_joins_the_students_and_leaves_the_prefix_alone():
    history = [Message("system", "Ask."), Message("user", "Help"), Message("assistant", "With what?")]
    turns = alternating([*history, Message("system", "Brief."), Message("user", "Roots")])
    assert turns == [*history, Message("user", "Brief.\n\nRoots")]


def test_an_empty_message_is_left_out():
    turns = alternating([Message("user", "Help"), Message("assistant", " "), Message("user", "Please")])
    assert turns == [Message("user", "Help\n\nPlease")]


def test_tool_results_stay_apart():
    asked = Message("assistant", "", (ToolCall("a", "add", "{}"), ToolCall("b", "add", "{}")))
    results = [Message("tool", "5", tool_call_id="a"), Message("tool", "", tool_call_id="b")]
    messages = [Message("user", "Add"), asked, *results]
    assert alternating(messages) == messages


@pytest.mark.parametrize(
    ("text", "counted_by_smollm2"),
    [
        ("", 0),
        ("Which two numbers multiply to six and add to five?", 11),
        ("3.14159265358979 + 2718281828 = ?", 30),
        ("for i in range(10):\n    total += values[i] ** 2\n", 19),
        (r"\frac{-b \pm \sqrt{b^2 - 4ac}}{2a}", 22),
        ("Реши уравнение и объясни каждый шаг.", 31),
        ("请帮我解这个方程，并解释每一步。", 27),
        ("이 방정식을 풀어 주세요", 27),
        ("🙂🎉🤔🧮", 11),
    ],
)
def test_the_token_estimate_errs_high_but_not_wildly(text, counted_by_smollm2):
    assert counted_by_smollm2 <= estimate_tokens(text) <= counted_by_smollm2 * 1.5
