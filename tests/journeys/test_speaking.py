"""A real recording goes in as the microphone, through real Whisper, and real Piper answers."""

import threading
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from gateway.speech.recordings import as_wav
from tests.journeys.conftest import answered, box, send, sign_in
from tests.recordings import local_speech, said, silence
from tests.script import QUADRATIC, new_task
from tests.scripted_server import say


@pytest.fixture
def speaking(launch, running, model, tmp_path):
    """A student on the quadratic's page, who will say one sentence when the microphone opens."""
    local_speech()
    (recording := tmp_path / "student.wav").write_bytes(
        as_wav(np.concatenate([silence(1.5), said("Can you help me with this problem?"), silence(3)]))
    )
    microphone = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    browser = launch(*microphone, f"--use-file-for-fake-audio-capture={recording}%noloop")
    page = sign_in(browser.new_page(base_url=running[0].url), "ben")
    model.will("focus", new_task("x = -2", "x = -3"))
    send(page, QUADRATIC)
    answered(page, 1)
    page.sounds = []
    page.on(
        "response",
        lambda response: response.headers.get("content-type") == "audio/wav" and page.sounds.append(response),
    )
    yield page
    browser.close()


def test_a_student_talks_and_hears_the_reply_but_never_a_blocked_answer(speaking, model):
    page = speaking
    model.will_say("Of course. The answer is x = -2 or x = -3.", "Which numbers have a product of six?")
    page.get_by_role("button", name="Talk", exact=True).click()
    # On a busy machine Whisper can take "can you help" for "can't you tell".
    expect(page.locator(".said--student").last).to_contain_text("me with this problem", timeout=60_000)
    expect(page.locator("#caption")).to_contain_text("Which numbers")
    expect(page.locator("#face")).to_have_attribute("data-state", "speaking")
    expect(page.locator("#face")).to_have_attribute("data-state", "listening")

    sounds = [response.body() for response in page.sounds]
    assert [sound[:4] for sound in sounds] == [b"RIFF"] * 2
    heard = " ".join(local_speech().transcribe(sound, language="en") for sound in sounds).lower()
    assert "which numbers" in heard
    assert not any(word in heard for word in ("answer", "minus", "negative", "equals"))


def test_a_student_cuts_in_and_the_reply_ends(speaking, model):
    page, never = speaking, threading.Event()
    second = "Now take a good long look at the two numbers that are written in the problem itself. "
    model.will("reply", say("Of course. ", second, "And ", never, "then?"))
    page.get_by_role("button", name="Talk", exact=True).click()
    expect(page.locator("#caption")).to_contain_text("Now take", timeout=60_000)
    page.get_by_role("button", name="Hold to speak").click()
    expect(page.locator("#caption")).to_be_empty()
    expect(page.locator('[data-status="stopped"]')).to_contain_text("Heard up to “…Of course.”")
    model.server.wait_for(hangups=1)
    never.set()


def test_a_mishearing_is_taken_back_unsent_and_held_speech_waits_in_the_box(speaking, model):
    page = speaking
    page.route("**/recordings/", lambda route: route.fulfill(json={"text": "Why is 13?"}))
    talk = page.get_by_role("button", name="Talk", exact=True)
    talk.click()
    expect(page.locator("#heard")).to_contain_text("Why is 13?", timeout=60_000)
    page.keyboard.press("Escape")
    expect(page.locator("#heard")).to_be_hidden()
    talk.click()

    page.get_by_role("button", name="Hold to speak").hover()
    page.mouse.down()
    expect(page.locator("#face")).to_have_attribute("data-state", "listening")
    page.mouse.up()
    expect(box(page)).to_have_value("Why is 13?")
    send(page, "y is 13")
    expect(page.locator("#face")).to_have_attribute("data-state", "speaking", timeout=60_000)
    expect(page.locator(".said--student .typed")).to_have_text([QUADRATIC, "y is 13"])


def test_over_plain_http_the_page_says_why_it_cannot_listen_and_a_photo_still_works(signed_in, model):
    page = signed_in("ana")
    Image.new("RGB", (300, 200), "white").save(photo := BytesIO(), "PNG")
    model.will("photo", say("Solve 2x = l4"))
    page.locator("[type=file]").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": photo.getvalue()})
    expect(box(page)).to_have_value("Solve 2x = l4")
    page.reload()
    expect(page.get_by_alt_text("Your photo")).to_be_visible()
    send(page, "Solve 2x = 14")
    expect(page.get_by_role("log").get_by_role("img", name="The photo")).to_have_js_property("naturalWidth", 300)

    page.get_by_role("button", name="Talk", exact=True).click()
    expect(page.get_by_text("HTTPS")).to_be_visible()
    send(page, "I will type")
    answered(page, 2)
