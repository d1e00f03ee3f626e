"""Every page that each role can open, with the sample class in it."""

import json
import re

from axe_playwright_python.base import AXE_SCRIPT

from tests.journeys.conftest import sign_in

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# Django's own pages and Flower's, and what is no page.
NOT_OURS = re.compile(r"^/(admin|ops/flower|pictures)/|/export/$")
LINKS = "[...document.querySelectorAll('a[href]')].map((link) => link.pathname)"
FAULTS = """async (runOnly) => (await axe.run({ runOnly })).violations
    .map(({ id, nodes }) => `${id}: ${nodes[0].target}`)
    .concat(document.documentElement.scrollWidth > innerWidth ? ["it scrolls sideways"] : [])"""


def kind_of(path):
    return re.sub(r"/[0-9a-f-]{36}|/\d+", "/*", path)


def faults_from(page, start, seen):
    """Follows links, and looks at one page of each kind: light on a laptop, then dark on a phone."""
    faults, waiting = {}, [start]
    page.on("console", lambda message: faults.setdefault(page.url, []).append(message.text))
    page.on("request", lambda request: "meno.school.test" in request.url or faults.setdefault("left", request.url))
    while waiting:
        if kind_of(path := waiting.pop()) in seen or NOT_OURS.search(path):
            continue
        seen.add(kind_of(path))
        page.goto(path)
        page.evaluate(AXE_SCRIPT)
        waiting += page.evaluate(LINKS)
        for width, scheme, rules in [(1280, "light", WCAG), (360, "dark", ["color-contrast", "target-size"])]:
            page.set_viewport_size({"width": width, "height": 740})
            page.emulate_media(color_scheme=scheme)
            if found := page.evaluate(FAULTS, rules):
                faults[f"{kind_of(path)} at {width}"] = found
    return faults


def test_no_page_breaks_wcag_2_2_aa_complains_or_calls_another_site(running, device):
    passwords = dict(re.findall(r"(sample\.\w+) +(\S+)", running[0].run("demo").stdout))
    seen, as_student = set(), set()
    faults = {
        "nobody": faults_from(device(), "/accounts/login/", seen),
        "teacher": faults_from(sign_in(device(), "sample.teacher", passwords["sample.teacher"]), "/classrooms/", seen),
        "admin": faults_from(sign_in(device(), "head"), "/ops/", seen),
        "student": faults_from(sign_in(device(), "sample.eli", passwords["sample.eli"]), "/", as_student),
    }
    assert not any(faults.values()), json.dumps(faults, indent=1)
    assert {"/chats/*/analysis/", "/classrooms/*/report/", "/ops/people/*/"} <= seen
    assert {"/learner/", "/chats/*/"} <= as_student
