"""The palette, the line that shows typed maths, figures, and the preview of a problem."""

import re

from playwright.sync_api import expect

from tests.journeys.conftest import answered, box
from tests.journeys.test_lesson import click

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def test_maths_is_written_by_touch_and_by_keyboard_and_a_figure_fits_a_phone(signed_in, model):
    page, addresses = signed_in("ana", **PHONE), []
    page.on("request", lambda request: addresses.append(request.url))
    box(page).fill("y = 7171")
    page.get_by_role("button", name="Maths").tap()
    page.get_by_role("button", name="Fraction").tap()
    page.keyboard.type("2x")
    page.get_by_role("button", name="Power").press("Enter")
    page.keyboard.type("3")
    expect(box(page)).to_have_value("y = 7171/(2x^3)")
    expect(page.locator("[data-read-as] mfrac")).to_have_text("71712x3")

    model.will_say("Look:\n```figure\ngraph: y = x^2 - 1; (1, 0)\n```\nWhat do you see?")
    page.get_by_role("button", name="Send").tap()
    answered(page, 1)
    drawn = page.get_by_role("img", name="A graph").bounding_box()
    assert 300 < drawn["width"] < 360 - drawn["x"]
    box(page).fill("1/2x")
    expect(page.locator("[data-read-as]")).to_contain_text("Add brackets")
    box(page).fill("")
    expect(page.locator("[data-read-as]")).to_be_empty()
    assert not [address for address in addresses if "7171" in address.partition("?")[2]]


def test_a_practice_answer_is_written_with_the_maths_buttons(signed_in):
    page = signed_in("ana", **PHONE)
    page.goto("/practice/")
    page.get_by_label("What do you want to practise?").fill("Solve 3x + 7 = 22")
    click(page, "Start practising")
    times, added, total = map(int, re.findall(r"\d+", page.locator("#question").inner_text()))

    page.get_by_label("Your answer").fill(f"x = {(total - added) // times}")
    page.get_by_role("button", name="Maths").tap()
    page.get_by_role("button", name="Power").tap()
    page.keyboard.type("1")

    expect(page.locator("[data-read-as] msup")).to_have_text(f"{(total - added) // times}1")


def test_a_teacher_sees_a_problem_as_students_will(signed_in):
    page = signed_in("teacher")
    click(page, "Classes")
    page.get_by_label("Class name").fill("Previews")
    for step in ("Make class", "Assignments", "New assignment"):
        click(page, step)
    page.get_by_label("Problem", exact=True).first.fill("Is \\ce{H2O} printed?\nif wet:\n    print(1)")
    preview = page.locator("[data-preview]").first
    expect(preview.locator("msub")).to_have_text("H2")
    assert preview.locator("pre").inner_text() == "if wet:\n    print(1)"
