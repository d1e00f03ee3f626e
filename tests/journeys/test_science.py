"""Physics and chemistry, from the teacher's key to a student's finished problem."""

from playwright.sync_api import expect

from tests.journeys.test_checks import last_reply, play
from tests.journeys.test_lesson import click
from tests.script import new_task, verdict

HEATER = "A 400 W heater runs for 60 s. How much energy does it use?"


def test_a_physics_answer_with_the_wrong_unit(signed_in, model):
    page = signed_in("ben")
    model.usual["completion"] = verdict(True)
    model.will("focus", new_task("24000 J", name="A heater"))
    model.will_say("What joins power and time?", "It should be 24 kJ.", "What does a watt measure?")
    play(page, HEATER, "24000 W")
    expect(last_reply(page)).to_have_text("What does a watt measure?")
    assert "its unit is wrong" in model.everything_told_to_the_tutor
    assert "24000 J" not in model.everything_told_to_the_tutor
    expect(page.get_by_text("Right answer")).to_have_count(0)

    model.will_say("Yes, 24 kJ.")
    play(page, "24 kJ", after=2)
    expect(last_reply(page)).to_have_text("Yes, 24 kJ.")
    expect(page.get_by_text("Completed").first).to_be_visible()


def test_balancing_an_equation_whose_key_the_model_got_wrong(signed_in, model):
    page = signed_in("ben")
    model.usual["completion"] = verdict(True)
    model.will("focus", new_task("2Al + 3O2 -> Al2O3", name="Balancing"))
    model.will_say("Use 4, 3 and 2.", "Which element will you count first?", "Count each side again.")
    play(page, "Balance: Al + O2 -> Al2O3")
    expect(last_reply(page)).to_have_text("Which element will you count first?")
    play(page, "2Al + 3O2 -> Al2O3", after=1)
    assert "The atoms of O do not balance" in model.everything_told_to_the_tutor

    model.will_say("Yes, that balances.")
    play(page, "3O₂(g) + 4Al(s) → 2Al₂O₃(s)", after=2)
    expect(page.get_by_text("Completed").first).to_be_visible()


def test_a_teacher_tries_answers_against_a_key(signed_in):
    page = signed_in("teacher")
    click(page, "Classes")
    page.get_by_label("Class name").fill("Physics")
    for step in ("Make class", "Assignments", "New assignment"):
        click(page, step)
    row = page.locator("[data-row]").first
    row.get_by_label("Problem", exact=True).fill(HEATER)
    row.get_by_label("Key (optional)").fill("24000 J")
    row.get_by_text("Try an answer, or set a tolerance").click()
    row.get_by_label("Try an answer").fill("24.2 kJ")
    row.get_by_label("Try an answer").press("Enter")
    expect(row.get_by_role("status")).to_contain_text("Not right")
    row.get_by_label("Tolerance").fill("1%")
    expect(row.get_by_role("status")).to_contain_text("quantity, give or take 1%")
    expect(row.get_by_text("Right", exact=True)).to_be_visible()
