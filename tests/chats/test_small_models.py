"""A small window gets the compact wording, which shows samples and leaves more to plain code."""

import pytest

from tests.script import new_task


@pytest.fixture(autouse=True)
def small_window(settings):
    settings.MENO_CONTEXT_WINDOW = 4096


@pytest.mark.parametrize("kind", ["reply", "selector", "focus"])
def test_each_call_opens_with_the_same_samples(quadratic, model, kind):
    quadratic.send("I am lost")
    first, second = model.asked(kind)
    assert first[:-1] == second[: len(first) - 1]
    assert "3/4 of 20" in str(first[1:5])


def test_the_marking_takes_the_place_of_a_brief_written_without_it(quadratic, model):
    quadratic.send("x = 2 and x = 3")
    notes = model.asked("reply")[-1][-1]["content"]
    assert "marked: wrong. Do not agree" in notes
    assert "<brief" not in notes


def test_a_step_is_not_called_wrong(quadratic, model):
    quadratic.send("maybe 2 and 3 multiply to 6 and add to 5")
    assert "<marking>" not in model.asked("reply")[-1][-1]["content"]


@pytest.mark.parametrize(("line", "focuses"), [("(x+2)(x+3)", 1), ("x + 2 = 0", 1), ("Solve 4y = 28", 2)])
def test_a_line_of_working_starts_no_new_focus(quadratic, model, line, focuses):
    model.will("focus", new_task("1"))
    quadratic.send(line)
    assert quadratic.chat.focuses.count() == focuses
