"""LTI against Open edX's code, on another site than Meno's, so that the browser gives its frame no cookies."""

import os
from pathlib import Path

import httpx2
import pytest
from playwright.sync_api import expect

from tests.journeys.conftest import answered, send
from tests.script import answering, new_task
from tests.sites import answers, cannot_run, eventually, free_port

ENVIRONMENT = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "meno/lti"
PROGRAM = Path(__file__).parents[1] / "platforms/open_edx.py"


@pytest.fixture
def open_edx(running):
    if not (ENVIRONMENT / "installed.txt").exists():
        cannot_run("Open edX's LTI code is not installed; .ci/run installs it")
    site, port = running[0], free_port()
    process = site.spawn(str(ENVIRONMENT / "bin/python"), "-I", str(PROGRAM), str(port), site.url)
    yield f"http://localhost:{port}"
    process.kill()
    process.wait()


def open_meno(page, url):
    page.goto(url)
    with page.context.expect_page() as opened:
        page.frame_locator("iframe").get_by_role("link", name="Open in a new window").click()
    return opened.value


def test_from_registration_to_a_mark_in_the_gradebook(open_edx, running, signed_in, model):
    site, page = running[0], signed_in("head")
    page.goto("/ops/platforms/new/")
    typed = {"name": "Open edX", "addresses": open_edx, "issuer": open_edx, "client_id": "meno", "deployment_ids": "2"}
    typed |= {"login_url": f"{open_edx}/auth", "token_url": f"{open_edx}/token", "keys_url": f"{open_edx}/keys"}
    for name, value in typed.items():
        page.locator(f"[name={name}]").fill(value)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()
    settings_url = page.url
    eventually(lambda: answers(open_edx), 30)

    refused = open_meno(page, f"{open_edx}/course?as=tess&pick")
    expect(refused.get_by_text("Meno does not know the deployment 1.")).to_be_visible()
    refused.close()
    page.goto(settings_url)
    page.locator("[name=deployment_ids]").fill("1")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()

    teacher = open_meno(page, f"{open_edx}/course?as=tess&pick")
    teacher.get_by_role("button", name="Make a new class").click()
    picker = teacher.get_by_role("link", name="Write a new one")
    expect(picker).to_be_visible()
    picker_url, new_assignment = teacher.url, site.url + picker.get_attribute("href")
    model.will("focus", new_task("x = 5"))
    teacher.goto(new_assignment)
    teacher.locator("[name=title]").fill("Equations")
    teacher.locator("[name$='-0-text']:not([type=hidden])").fill("Solve 3x + 7 = 22")
    teacher.locator("[name$='-0-key']:not([type=hidden])").fill("x = 5")
    teacher.get_by_role("button", name="Save").click()
    expect(teacher.get_by_role("heading", name="Equations")).to_be_visible()
    teacher.goto(picker_url)
    teacher.get_by_role("button", name="Choose").click()
    expect(page.frame_locator("iframe").get_by_text("Added Equations")).to_be_visible()
    teacher.close()

    with page.context.expect_event("request", lambda sent: "id_token" in (sent.post_data or "")) as launch:
        student = open_meno(page, f"{open_edx}/course?as=lea")  # on the device that the teacher left signed in
    expect(student.get_by_title("Change password")).to_have_text("Lea Sample")
    replayed = page.request.post(launch.value.url, form=launch.value.post_data_json)
    assert (replayed.status, "has been used" in replayed.text()) == (400, True)
    student.get_by_role("button", name="Start").click()
    answered(student, 1)
    model.will("focus", answering("task", "x = 5"))
    send(student, "x = 5")
    score = eventually(lambda: httpx2.get(f"{open_edx}/healthz", trust_env=False, verify=False).json()["scores"])[-1]
    assert (score["userId"], score["scoreGiven"], score["scoreMaximum"]) == ("lea", 1, 1)
    eventually(lambda: site.query("SELECT 1 FROM accounts_user WHERE username = 'max.sample'"))  # on the second page
    assert site.query("SELECT count(*) FROM accounts_user WHERE first_name = 'Lea'") == [(1,)]
