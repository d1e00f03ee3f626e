import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.script import Script
from tests.scripted_server import ScriptedServer
from tests.sites import PASSWORD, Site, cannot_run

# Not localhost, so the browser treats it as it would a school's plain HTTP.
HOST = "meno.school.test"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-proxy-server"]


@pytest.fixture(scope="package")
def playwright_and_path():
    with sync_playwright() as playwright:
        found = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
        path = next(filter(None, found), playwright.chromium.executable_path)
        if not Path(path).exists():
            cannot_run("Chromium is not installed")
        expect.set_options(timeout=20_000)
        yield playwright, path


@pytest.fixture(scope="package")
def browser(playwright_and_path):
    playwright, path = playwright_and_path
    return playwright.chromium.launch(
        executable_path=path, args=[*QUIET, f"--host-resolver-rules=MAP {HOST} 127.0.0.1"]
    )


@pytest.fixture(scope="package")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with ScriptedServer() as server, Site(folder, OPENAI_BASE_URL=server.url, MENO_ALLOWED_HOSTS=HOST) as site:
        for name, role in [("ana", "student"), ("ben", "student"), ("head", "admin")]:
            site.add(name, role)
        site.serve()
        yield site, Script(server)


@pytest.fixture
def model(running):
    running[1].reset()
    return running[1]


@pytest.fixture
def device(browser, running):
    """Opens a browser of its own. The test fails if any of them meets a script error or a blocked resource."""
    contexts, complaints = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            complaints.append(message.text)

    def open_page(**options):
        contexts.append(context := browser.new_context(base_url=f"http://{HOST}:{running[0].port}", **options))
        context.on("weberror", lambda error: complaints.append(error.error))
        context.on("console", note)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []


@pytest.fixture
def signed_in(device, model):
    return lambda name, **options: sign_in(device(**options), name)


def sign_in(page, name, password=PASSWORD):
    page.goto("/accounts/login/")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    page.wait_for_load_state()
    return page


def box(page):
    return page.get_by_role("textbox", name="Message")


def send(page, text):
    box(page).fill(text)
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_role("log").locator(".said--student").last).to_contain_text(text.splitlines()[0])
    page.wait_for_load_state()


def answered(page, count):
    expect(page.locator('[data-status="done"]')).to_have_count(count)
