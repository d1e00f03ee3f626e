"""A newcomer's lesson, in Arabic, on a phone, with the largest text."""

import numpy as np
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from gateway.speech.recordings import as_wav
from tests.journeys.conftest import answered
from tests.journeys.test_every_page import FAULTS, PHONE, WCAG
from tests.journeys.test_lesson import click
from tests.script import verdict
from tests.scripted_server import answer

TRANSLATED, FIRST_REPLY = "حل المعادلة 4x + 1 = 29", "ما هي الخطوة الأولى؟"
# Headless Chromium has no voices, so these stand in for a phone's.
VOICES = """
    window.voices = [];
    window.said = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () => [{ lang: "de-DE", localService: true }, ...voices];
    speechSynthesis.speak = ({ text, voice, onend }) => text && (said.push([voice.name, text]), onend());
"""


def is_accessible(page):
    page.evaluate(AXE_SCRIPT)
    assert page.evaluate(FAULTS, {"runOnly": WCAG}) == []


def test_a_lesson_in_arabic_on_a_phone(signed_in, device, model):
    teacher = signed_in("teacher")
    click(teacher, "Classes")
    teacher.get_by_label("Class name").fill("7A")
    click(teacher, "Make class")
    click(teacher, "Import a roster")
    teacher.get_by_label("Or paste the names").fill("Nour Haddad")
    for step in ("Preview", "Confirm and import", "Print sign-in slips"):
        click(teacher, step)
    username, password = teacher.locator(".slips code").all_inner_texts()
    click(teacher, "Assignments")
    click(teacher, "New assignment")
    teacher.get_by_label("Title").fill("Equations")
    teacher.get_by_label("Problem").first.fill("Solve the equation 4x + 1 = 29")
    click(teacher, "Save assignment")
    model.will("translation", answer(translation=TRANSLATED))
    click(teacher, "Students")
    click(teacher, "Support")
    teacher.get_by_role("combobox", name="Language").select_option("ar")
    teacher.get_by_label("Note for the tutor").fill("Arrived last month")
    click(teacher, "Save")
    expect(teacher.get_by_text("safety phrases do not cover Arabic")).to_be_visible()
    is_accessible(teacher)

    phone = device(viewport=PHONE, is_mobile=True, has_touch=True)
    phone.add_init_script(VOICES)
    phone.goto("/accounts/login/?next=/accounts/language/")
    phone.get_by_label("Username").fill(username)
    phone.get_by_label("Password").fill(password)
    phone.get_by_role("button", name="Sign in").click()
    phone.locator("[name=text_size]").select_option("largest")
    phone.locator("[name=text_spacing]").select_option("wide")
    phone.locator("main .button--primary").click()
    expect(phone.locator("html")).to_have_attribute("dir", "rtl")
    expect(phone.get_by_role("heading", name="واجباتك")).to_be_visible()  # Your set work
    expect(phone.locator(".translation [lang=ar]")).to_contain_text("حل المعادلة")
    is_accessible(phone)

    model.will_say(FIRST_REPLY, "أحسنت!")
    phone.get_by_role("button", name="ابدأ").click()  # Start
    answered(phone, 1)
    assert "Write your reply in Arabic" in model.everything_told_to_the_tutor
    expect(phone.get_by_role("log").locator(".translation")).to_be_visible()
    reply = phone.locator(".said--tutor")
    assert reply.locator(".prose").evaluate("(prose) => parseFloat(getComputedStyle(prose).fontSize)") > 22

    reply.locator("[data-listen]").click()
    expect(reply.get_by_role("alert")).to_contain_text("العربية")  # there is no voice for it
    is_accessible(phone)
    phone.evaluate("voices.push({name: 'online', lang: 'ar-EG'}, {name: 'device', lang: 'ar_SA', localService: true})")
    reply.locator("[data-listen]").click()
    phone.wait_for_function("() => said.length")
    assert phone.evaluate("said") == [["device", FIRST_REPLY]]
    # Once the server has a voice for it, the device's is not used.
    phone.route("**/listen/?clip=0", lambda route: route.fulfill(body=as_wav(np.zeros(8000, np.float32), 16_000)))
    reply.locator("[data-listen]").click()
    expect(reply.locator("[data-listen]")).to_have_attribute("aria-pressed", "false")
    expect(reply.get_by_role("alert")).to_have_count(0)
    assert phone.evaluate("said.length") == 1

    model.usual["completion"] = verdict(True)
    phone.locator(".composer textarea").fill("الجواب هو ٧")
    phone.get_by_role("button", name="إرسال").click()  # Send
    expect(phone.locator(".said__tick")).to_have_text("إجابة صحيحة")  # Right answer
    expect(phone.locator("#focus-line")).to_contain_text(TRANSLATED)
    expect(phone.locator("#focus-line .badge--completed")).to_have_text("مكتمل")  # Completed
    answered(phone, 2)
    expect(phone.locator(".composer textarea")).to_be_in_viewport(ratio=1)
    assert phone.locator("#scroll").bounding_box()["height"] > PHONE["height"] / 3
    assert "Arrived last month" not in phone.content()
    is_accessible(phone)

    phone.get_by_role("button", name="جرّب واحدة بنفسك").click()  # Try one on your own
    expect(phone.get_by_text("أوجد قيمة كل حرف.")).to_be_visible()  # Find the value of each letter.
    is_accessible(phone)
