from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from sandbox import python
from tests.journeys.conftest import answered, send, sign_in
from tests.journeys.test_every_page import FAULTS, WCAG
from tests.journeys.test_lesson import click
from tests.script import drafted_tests, new_task, verdict

SOLUTION = "def double(n):\n    return 2 * n"


def test_a_python_exercise_goes_from_a_failing_test_to_completed(signed_in, device, model):
    python.interpreter()  # on a new machine, the build would outlast the browser's patience
    model.usual |= {"completion": verdict(True)}
    model.will("focus", new_task(SOLUTION, task_type="coding", specific_task="Write double", completion_criteria=[]))
    teacher = signed_in("teacher")
    click(teacher, "Classes")
    teacher.get_by_label("Class name").fill("Computing")
    click(teacher, "Make class")
    click(teacher, "Import a roster")
    teacher.get_by_label("Or paste the names").fill("Grace Oh")
    for step in ("Preview", "Confirm and import", "Print sign-in slips"):
        click(teacher, step)
    student = sign_in(device(), *teacher.locator(".slips code").all_inner_texts())
    click(teacher, "Assignments")
    click(teacher, "New assignment")
    teacher.get_by_label("Title").fill("Functions")
    teacher.get_by_label("Problem").first.fill("Write a function double(n) that gives twice n.")
    teacher.get_by_text("Python: starter code and tests").first.click()
    teacher.get_by_label("Starter code").first.fill("def double(n):")
    teacher.get_by_label("Tests", exact=True).first.fill("double(2) -> 4\ndouble(5) -> 10")
    teacher.get_by_label("Hidden tests").first.fill("double(-7) -> -14")
    click(teacher, "Save assignment")
    expect(teacher.get_by_text("Drafted by the model")).to_be_visible()
    click(teacher, "Board")

    click(student, "Start", exact=True)
    answered(student, 1)
    code, results = student.get_by_role("textbox", name="Your code"), student.locator("#run")
    code.press("Control+End")
    student.keyboard.type("\nreturn n + 2")
    student.keyboard.press("Shift+Tab")
    expect(code).to_have_value("def double(n):\nreturn n + 2")
    for key in ("Tab", "Escape", "Tab"):
        student.keyboard.press(key)
    expect(student.get_by_role("button", name="Run")).to_be_focused()
    student.keyboard.press("Enter")
    expect(results).to_contain_text("1 of 3 tests passed.", timeout=20_000)
    expect(results.get_by_role("listitem").nth(1)).to_contain_text("Yours gave 7")

    code.fill(SOLUTION)
    send(student, "Why is it 7?")
    answered(student, 2)
    student.set_viewport_size({"width": 360, "height": 700})
    student.reload()
    student.get_by_text("Python editor").click()
    expect(code).to_have_value(SOLUTION)
    student.get_by_role("button", name="Run").click()
    expect(results).to_contain_text("3 of 3 tests passed.")
    expect(student.locator("#focus-line")).to_contain_text("Completed")
    student.evaluate(AXE_SCRIPT)
    assert student.evaluate(FAULTS, {"runOnly": WCAG}) == []
    expect(teacher.locator(".tile")).to_contain_text("Completed")
    send(student, "Is there a shorter way?")
    expect(code).to_be_hidden()  # or it would leave the reply no room


def test_the_editor_appears_when_a_chat_turns_to_python(signed_in, model):
    python.interpreter()
    page = signed_in("ben")
    send(page, "Hello")
    answered(page, 1)
    code = page.get_by_role("textbox", name="Your code")
    expect(code).to_have_count(0)
    model.will("focus", new_task(SOLUTION, task_type="coding"))
    model.will("tests", drafted_tests(("double(1)", "2"), ("double(4)", "8")))
    send(page, "I have to write double(n) in Python.")
    expect(code).to_have_value("def double(n):\n    pass", timeout=20_000)
    code.fill("while True:\n    print('again')")
    code.press("Control+Enter")
    expect(page.locator("#run")).to_contain_text("printed too much", timeout=20_000)
