"""Every page that each role can open: on a new site, as a class is set up, and with the sample class in it."""

import json
import re
from urllib.parse import urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.chromium import HOST
from tests.script import Script
from tests.scripted_server import ScriptedServer, fail
from tests.sites import PASSWORD, Site, eventually

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
BY_SIGHT = ["color-contrast", "target-size"]
NO_CONTRAST = {"color-contrast": {"enabled": False}}
PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 740}
# Django's own pages and Flower's, and what is no page.
NOT_OURS = re.compile(r"^/(admin|ops/flower|pictures)/|/file/$|/export/$")
# These look the same however much the site holds, so one visit does.
UNCHANGING = re.compile(r"/(password|model|join|settings|invite|new|edit|roster|clear|delete|rename|remove|slips?)/$")
LINKS = "[...document.querySelectorAll('a[href]')].map((link) => link.pathname)"
# A navigation costs Chromium several times what axe does. A page with no script of its own can do without one.
OPEN = """async ({ path, button, fields }) => {
    const pressed = [...document.querySelectorAll("main button")].find((each) => each.textContent === button);
    if (button && !pressed) throw new Error(`${location.pathname} has no button "${button}"`);
    const body = pressed && new FormData(pressed.form, pressed);
    for (const name in fields) body.set(name, fields[name]);
    const url = path ?? pressed.getAttribute("formaction") ?? pressed.form.action;
    const answer = await fetch(url, body && { method: "POST", body });
    const html = await answer.text();
    if (html.split('<script type="module"').length > 2) return [answer.status, answer.url];
    history.replaceState(null, "", answer.url);
    document.open();
    const loaded = new Promise((resolve) => addEventListener("load", resolve));
    document.write(html);
    document.close();
    await loaded;
    return [answer.status, null];
}"""
CLASSES = "[...new Set([...document.querySelectorAll('[class]')].flatMap(({ classList }) => [...classList]))]"
FAULTS = """async (options) => (await axe.run({ ...options, resultTypes: ["violations"], preload: false })).violations
    .map(({ id, nodes }) => `${id}: ${nodes[0].target}`)
    .concat(document.documentElement.scrollWidth > innerWidth ? ["it scrolls sideways"] : [])"""


def kind_of(path):
    return re.sub(r"/[0-9a-f-]{36}|/\d+", "/*", path)


class Tour:
    """One tab, in which each person signs in in turn."""

    def __init__(self, page):
        self.page, self.seen, self.classes, self.faults = page, set(), set(), []
        page.add_init_script(AXE_SCRIPT)
        page.on("console", lambda message: self.faults.append(f"{kind_of(page.url)}: {message.text}"))
        page.on("pageerror", lambda error: self.faults.append(f"{kind_of(page.url)}: {error}"))
        page.on("request", lambda request: f"//{HOST}:" in request.url or self.faults.append(f"asked {request.url}"))

    def open(self, path=None, **form):
        """Returns the status."""
        status, with_scripts = self.page.evaluate(OPEN, {"path": path, **form})
        if with_scripts:
            self.page.goto(with_scripts)
        return status

    def submit(self, button, **fields):
        return self.open(button=button, fields=fields)

    def look(self, name):
        """On a phone, in the light. Colours follow from classes, so only a new class needs contrast and the dark."""
        self.seen.add(name)
        new = set(self.page.evaluate(CLASSES)) - self.classes
        self.classes |= new
        faults = self.page.evaluate(FAULTS, {"runOnly": WCAG} if new else {"runOnly": WCAG, "rules": NO_CONTRAST})
        if new:
            self.page.set_viewport_size(LAPTOP)
            self.page.emulate_media(color_scheme="dark")
            faults += [f"on a dark laptop, {fault}" for fault in self.page.evaluate(FAULTS, {"runOnly": BY_SIGHT})]
            self.page.set_viewport_size(PHONE)
            self.page.emulate_media(color_scheme="light")
        self.faults += [f"{name}: {fault}" for fault in faults]

    def follow_links(self, state, *starts, only=""):
        """Looks at one page of each kind."""
        waiting = list(starts)
        while waiting:
            kind = kind_of(path := waiting.pop(0))
            name = kind if UNCHANGING.search(kind) else f"{state} {kind}"
            if name not in self.seen and not NOT_OURS.search(path) and re.search(only, path):
                assert path == urlsplit(self.page.url).path or self.open(path) == 200, path
                waiting += self.page.evaluate(LINKS)
                self.look(name)

    def look_at_refusal(self, name, status):
        """The browser reports an error page's own status on the console."""
        assert status in (400, 403, 404), name
        self.look(name)
        self.faults.remove(next(fault for fault in self.faults if f"status of {status}" in fault))

    def leave(self):
        self.page.context.clear_cookies()

    def sign_in(self, name, password):
        self.leave()
        self.open("/accounts/login/")
        self.submit("Sign in", username=name, password=password)


def open_a_new_site(tour, site, model):
    """Returns a teacher's invitation."""
    page, link = tour.page, eventually(lambda: re.search(r"/accounts/setup/\S+", site.log.read_text()))[0]
    page.goto("/accounts/login/")
    tour.follow_links("nobody", "/accounts/login/", only="login|join")
    tour.open(link)
    tour.submit("Create account", username="head", password1="short", password2="short")
    tour.look("first admin, with an error")
    tour.submit("Create account", password1=PASSWORD, password2=PASSWORD)
    tour.follow_links("new site", "/")
    for name, path in [("spent link", link), ("missing", "/nowhere/"), ("forbidden", "/admin/accounts/user/add/")]:
        tour.look_at_refusal(name, tour.open(path))
    tour.open("/")
    model.will_say(fail(401))
    tour.submit("Send", text="Hello")
    page.get_by_role("button", name="Try again").wait_for()
    tour.look("failed reply")
    tour.follow_links("own chat", f"{urlsplit(page.url).path}delete/", only="delete")
    tour.open("/ops/people/invite/")
    tour.look_at_refusal("out of date", tour.submit("Make the invitation", csrfmiddlewaretoken="stale"))
    tour.open("/ops/people/invite/")
    tour.look_at_refusal("too large", tour.submit("Make the invitation", **dict.fromkeys(map(str, range(5001)), "")))
    tour.open("/ops/people/invite/")
    tour.submit("Make the invitation", username="roy")
    tour.look("way in")
    return page.locator("#invitation").inner_text()


def set_up_a_class(tour, invitation):
    """Returns its code."""
    page = tour.page
    tour.open(invitation)
    tour.look("invitation")
    tour.submit("Save and sign in", new_password1=PASSWORD, new_password2=PASSWORD)
    tour.submit("Make class", name="Mathematik_" * 9)
    board, code = urlsplit(page.url).path.removesuffix("students/"), page.locator(".join-code").inner_text()
    tour.follow_links("no students", board, only=board)
    for name, path in [("spent invitation", invitation), ("no slips", f"{board}students/slips/")]:
        tour.open(path)
        tour.look(name)
    tour.open(f"{board}students/roster/")
    tour.submit("Preview", pasted="Ada;Ek\nBo;Li\nBo;Li")
    tour.look("roster columns")
    tour.submit("Preview", has_headings="off", given="0", family="1")
    tour.submit("Confirm and import")
    tour.open(f"{board}students/roster/")
    tour.submit("Preview", pasted="Ada Ék\nBo Li")
    tour.look("roster preview")
    tour.open(f"{board}assignments/new/")
    tour.submit("Save assignment", title="Equations", **{"form-0-text": "Solve 4x + 1 = 29"})
    tour.follow_links("no work", board, only=rf"{board}(report/|students/\d+/)?$")
    tour.follow_links("namesakes", f"{board}students/", only=r"students/(\d+/(rename|merge)/)?$")
    return code


def join_it(tour, code):
    page = tour.page
    tour.open("/join/")
    tour.submit("Continue", code=code)
    tour.look("new student")
    tour.submit("Join class", first_name="Cy", username="cy", password1=PASSWORD, password2=PASSWORD)
    tour.look("no chats")
    tour.follow_links("no chats", "/learner/", only="learner/$")
    tour.open("/")
    tour.submit("Start")
    expect(page.locator("#focus-line")).to_contain_text("Started")
    expect(page.locator("#focus-line")).to_be_in_viewport(ratio=1)
    assert page.locator("#scroll").bounding_box()["height"] > PHONE["height"] * 2 / 3


def read_the_sample(tour, printed):
    page, passwords = tour.page, dict(re.findall(r"(sample\.\w+) +(\S+)", printed))
    tour.sign_in("sample.eli", passwords["sample.eli"])
    tour.follow_links("student", "/")
    tour.sign_in("sample.teacher", passwords["sample.teacher"])
    board = page.get_by_role("link", name="Sample class").get_attribute("href")
    tour.follow_links("staff", board, only=f"{board}$")
    # Ben's chat has a key and a held piece, and the report leads to a student who has a record.
    tour.follow_links("staff", page.get_by_role("link", name="Ben Sample").get_attribute("href"), f"{board}report/")
    tour.sign_in("head", PASSWORD)
    tour.open("/ops/people/?q=eli")
    eli = page.get_by_role("link", name="Eli Sample").get_attribute("href")
    tour.submit("Erase…", people=eli.split("/")[-2])
    tour.look("erase")
    tour.follow_links("staff", eli, f"/ops{board}hand-over/", only="^/(ops|chats)/")


def take(tour, site, model):
    invitation = open_a_new_site(tour, site, model)
    tour.leave()
    code = set_up_a_class(tour, invitation)
    tour.leave()
    join_it(tour, code)
    read_the_sample(tour, site.run("demo").stdout)


def test_no_page_breaks_wcag_2_2_aa_complains_or_calls_another_site(browser, tmp_path):
    with ScriptedServer() as server, Site(tmp_path, OPENAI_BASE_URL=server.url, MENO_ALLOWED_HOSTS=HOST) as site:
        site.serve()
        with browser.new_context(
            base_url=f"http://{HOST}:{site.port}", viewport=PHONE, reduced_motion="reduce"
        ) as context:
            take(tour := Tour(context.new_page()), site, Script(server))
    assert not tour.faults, json.dumps(tour.faults, indent=1)
    assert {"staff /chats/*/analysis/", "staff /classrooms/*/report/", "/ops/people/*/password/"} <= tour.seen
    assert {"staff /chats/*/focus/*/key/", "/chats/*/delete/", "no work /classrooms/*/students/*/"} <= tour.seen
    assert {
        "student /learner/",
        "student /chats/*/",
        "student /practice/",
        "student /practice/topics/*/",
        "new site /ops/",
        "no students /classrooms/*/report/",
    } <= tour.seen
