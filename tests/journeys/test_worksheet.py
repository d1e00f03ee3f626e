"""From a teacher's Word file to two classes, marks in a spreadsheet and a follow-up."""

from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.documents.files import Word, fraction, maths, power, triangle
from tests.journeys.conftest import answered, send, sign_in
from tests.journeys.test_lesson import click
from tests.script import rating, verdict
from tests.scripted_server import answer

PHONE = {"width": 360, "height": 700}
QUESTIONS = [
    (["Solve 4x + 1 = 29 [2]"], "x = 7"),
    (["Find the longest side. [3]"], "5 cm"),
    (["Work out ", fraction("2", "3") + maths("+") + fraction("1", "6"), " [2]"], "5/6"),
    (["Solve ", power("x", "2") + maths("=9"), " [2]"], "x = 3 or x = −3"),
    (["A 12 V battery is joined to a 48 Ω resistor. Find the current. [2]"], "12/48 (1) = 0.25 A (1)"),
    (["Balance Fe + O₂ → Fe₂O₃ [1]"], "4Fe + 3O₂ → 2Fe₂O₃"),
    (["Work out 15% of 240. [1]"], "36"),
    (["Name the gas that plants give out. [1]"], "oxygen"),
    (["Give its formula. [1]"], ""),
    (["(a) Double 8. (b) Halve 6."], "(a) 16 (b) 3"),
]


def worksheet():
    word = Word("Revision")
    for pieces, _ in QUESTIONS:
        word.item(*pieces)
        if "longest side" in pieces[0]:
            word.picture("A right triangle with sides of 3 cm and 4 cm")
    word.heading("Answers")
    word.table(*([str(number), key] for number, (_, key) in enumerate(QUESTIONS, 1) if key))
    return {"name": "revision.docx", "mimeType": "", "buffer": bytes(word)}


def make_class(teacher, name, roster):
    """Returns the username and the password of each student in turn."""
    click(teacher, "Classes")
    teacher.get_by_label("Class name").fill(name)
    click(teacher, "Make class")
    click(teacher, "Import a roster")
    teacher.get_by_label("Or paste the names").fill(roster)
    for step in ("Preview", "Confirm and import", "Print sign-in slips"):
        click(teacher, step)
    return teacher.locator(".slips code").all_inner_texts()


def bring_the_worksheet(teacher):
    click(teacher, "Assignments")
    click(teacher, "From a worksheet")
    teacher.get_by_label("A file").set_input_files(worksheet())
    click(teacher, "Read the worksheet")
    expect(teacher.get_by_text("Meno found 10 problems")).to_be_visible(timeout=30_000)
    teacher.wait_for_load_state()

    rows = teacher.locator("#problems > li")
    expect(rows.nth(2).locator("[data-preview] mfrac")).to_have_count(2)
    rows.nth(7).get_by_role("button", name="Merge with the next").click()
    text = rows.last.locator("[name$='-text']:visible")
    text.evaluate("(box, at) => box.setSelectionRange(at, at)", text.input_value().index("(b)"))
    rows.last.get_by_role("button", name="Split at the cursor").click()
    rows.last.locator("[type=file]").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": triangle()})
    rows.last.get_by_label("Description").fill("Six counters")
    teacher.reload()  # the draft brings all of that back
    expect(rows.last.get_by_label("Description")).to_have_value("Six counters")
    click(teacher, "Save assignment")


def work(student, *messages, number=None):
    if number:
        student.get_by_role("button", name="Start").nth(number - 1).click()
    answered(student, 1)
    for count, message in enumerate(messages, 2):
        send(student, message)
        answered(student, count)


def exported_marks(teacher):
    """By first name: the ten marks, then the total."""
    click(teacher, "Report")
    with teacher.expect_download() as download:
        teacher.get_by_role("button", name="Export Excel").click()
    with download.value.path().open("rb") as file:
        return {row[1]: row[3:14] for row in load_workbook(file)["Marks"].iter_rows(min_row=2, values_only=True)}


def test_a_word_file_reaches_two_classes_and_comes_back_as_marks_and_a_follow_up(signed_in, device, model):
    teacher = signed_in("teacher")
    noor = sign_in(device(), *make_class(teacher, "8E", "Noor Vance"))
    slips = make_class(teacher, "8D", "Cai Ng\nDee Roy")
    cai, dee = sign_in(device(viewport=PHONE), *slips[:2]), sign_in(device(), *slips[2:])
    bring_the_worksheet(teacher)
    original = teacher.url
    click(teacher, "Copy to a class")
    teacher.get_by_label("8E").check()
    teacher.get_by_role("button", name="Copy").click()
    expect(teacher.get_by_role("heading", name="8E")).to_be_visible()

    problems = noor.locator(".set-problem")
    expect(problems).to_have_count(10)
    expect(problems.nth(7)).to_contain_text("Give its formula.")
    noor.get_by_text("The other problems").click()
    expect(problems.last.get_by_alt_text("Six counters")).to_be_visible()
    work(noor, "250 mA", number=5)
    dee.get_by_text("The other problems").click()
    work(dee, "4Fe + 3O2 -> 2Fe2O3", number=6)

    model.usual["analysis"] = rating(blocker="concept", mistake="added where they should subtract")
    model.usual["completion"] = verdict(True)
    work(cai, "x = 7.5", "4x = 28 so x = 7", number=1)
    click(cai, "Next")
    expect(cai.get_by_role("log").get_by_alt_text("A right triangle")).to_have_js_property("naturalWidth", 240)
    work(cai, "50 mm")
    assert "sides of 3 cm and 4 cm" in model.everything_told_to_the_tutor

    assert exported_marks(teacher) == {"Noor": (*[None] * 4, 2, *[None] * 5, 2)}
    teacher.goto(original)
    assert exported_marks(teacher) == {"Cai": (2, 3, *[None] * 8, 5), "Dee": (*[None] * 5, 1, *[None] * 4, 1)}

    click(teacher, "Reteach tomorrow")
    expect(teacher.get_by_role("region", name="Added where they should subtract")).to_contain_text("x = 7.5")
    model.will("follow_up", answer(problems=["Solve 3x + 2 = 20"]))
    click(teacher, "Set a follow-up for Cai Ng")
    expect(teacher.get_by_text("Verified by computer algebra")).to_be_visible()
    for student in (cai, dee):
        click(student, "Home")
    expect(cai.get_by_text("2 of 10 done")).to_be_visible()
    click(teacher, "Give it to the students")
    expect(cai.get_by_role("heading", name="Follow-up to Revision")).to_be_visible()
    dee.reload()
    expect(dee.get_by_role("heading", name="Follow-up to Revision")).to_have_count(0)
