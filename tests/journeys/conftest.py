import pytest
from playwright.sync_api import expect

from tests.chromium import HOST, launcher
from tests.migrated import MigratedSite
from tests.script import Script
from tests.scripted_server import ScriptedServer
from tests.sites import PASSWORD, QUICK_SIGN_IN


@pytest.fixture(scope="package")
def launch():
    with launcher() as launch:
        yield launch


@pytest.fixture(scope="package")
def browser(launch):
    return launch()


@pytest.fixture(scope="package")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    settings = QUICK_SIGN_IN | {"MENO_ALLOWED_HOSTS": HOST}
    with ScriptedServer() as server, MigratedSite(folder, OPENAI_BASE_URL=server.url, **settings) as site:
        site.add_all(ana="student", ben="student", head="admin", teacher="teacher")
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
