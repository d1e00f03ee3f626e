import re
import threading

from playwright.sync_api import expect

from tests.journeys.conftest import answered, box, send, sign_in
from tests.migrated import MigratedSite
from tests.script import USUAL_REPLY
from tests.scripted_server import fail, say
from tests.sites import PASSWORD, eventually


def test_the_first_start_leads_from_its_link_to_a_reply(device, model, tmp_path):
    with MigratedSite(tmp_path, OPENAI_BASE_URL=model.url) as site:
        site.serve()
        page = device()
        page.goto(eventually(lambda: re.search(r"http\S+/setup/\S+", site.log.read_text()))[0])
        page.get_by_label("Username").fill("head")
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        page.get_by_label("Password confirmation").fill(PASSWORD)
        page.get_by_role("button", name="Create account").click()
        page.wait_for_url(site.url + "/")

        page.get_by_role("button", name="Why do we have seasons?").click()
        page.keyboard.press("Enter")
        expect(page.get_by_role("log")).to_contain_text(USUAL_REPLY)


def test_a_reply_streams_through_a_reload_and_is_read_out_once(signed_in, model):
    go_on = threading.Event()
    model.will_say(say("Let's begin. ", "What ", go_on, r"is \(x^2\) when x is zero?"))
    page = signed_in("ana")
    assert not page.evaluate("isSecureContext")
    send(page, "Help me with algebra")
    log = page.get_by_role("log")
    expect(log).to_contain_text("Let's begin.")
    expect(log).to_contain_text("Writing")

    box(page).fill("half a thought")
    page.reload()
    expect(box(page)).to_have_value("half a thought")
    assert "Let's begin." not in log.aria_snapshot()
    go_on.set()
    answered(page, 1)
    expect(log.locator("math")).to_be_visible()
    assert page.locator("body").aria_snapshot().count("Let's begin.") == 1

    log.locator(".said--tutor").evaluate("reply => reply.untouched = true")
    send(page, "zero")
    answered(page, 2)
    assert log.locator(".said--tutor").first.evaluate("reply => reply.untouched")


def test_a_dropped_socket_catches_up(signed_in, model):
    go_on = threading.Event()
    model.will_say(say("Let's begin. ", "What ", go_on, "do you know?"))
    page = signed_in("ana")
    page.add_init_script(
        "window.WebSocket = class extends WebSocket { constructor(u) { super(u); window.open_ = this } }"
    )
    send(page, "Help me")
    expect(page.get_by_role("log")).to_contain_text("Let's begin.")
    page.evaluate("open_.close()")
    go_on.set()
    answered(page, 1)
    expect(page.locator(".prose")).to_have_text("Let's begin. What do you know?")


def test_stop_and_try_again(signed_in, model):
    model.will_say(say("Let's begin. ", "What ", threading.Event()), fail(401))
    page = signed_in("ana")
    send(page, "Help me")
    expect(page.get_by_role("log")).to_contain_text("Let's begin.")
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("log")).to_contain_text("Stopped.")
    assert model.server.wait_for(hangups=1)

    send(page, "Once more")
    page.locator('[data-status="failed"]').get_by_role("button", name="Try again").click()
    expect(page.get_by_role("log")).to_contain_text(USUAL_REPLY)
    expect(box(page)).to_be_focused()


def test_the_box_obeys_the_keyboard_and_keeps_what_it_cannot_send(signed_in, model):
    page = signed_in("ana")
    send(page, "Hello")
    box(page).fill("def f():")
    box(page).dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    page.keyboard.press("Shift+Enter")
    page.keyboard.type("    return __x__  # 2*3*4")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    answered(page, 2)
    assert page.locator(".said--student .typed").all_inner_texts() == ["Hello", "def f():\n    return __x__  # 2*3*4"]

    box(page).fill("z" * 8001)
    page.keyboard.press("Enter")
    expect(page.locator("#composer-error")).to_contain_text("8,000 characters")
    expect(box(page)).to_have_value("z" * 8001)

    page.context.set_offline(True)
    box(page).fill("Still here?")
    page.keyboard.press("Enter")
    expect(page.locator("#composer-error")).to_contain_text("could not be reached")
    expect(box(page)).to_have_value("Still here?")


def test_on_a_phone_nothing_spills_and_scrolling_up_is_respected(signed_in, model):
    go_on = threading.Event()
    wide = "```python\nprint('" + "wide " * 40 + "')\n```\n\n"
    model.will_say(say(wide, *[f"Line {n} is here.\n\n" for n in range(30)], "And ", go_on, "what next?"))
    page = signed_in("ben", viewport={"width": 360, "height": 640})
    send(page, "w" * 300)
    expect(page.get_by_text("Line 29 is here.")).to_be_in_viewport()

    page.locator("#scroll").evaluate("scroller => scroller.scrollTop = 0")
    expect(page.get_by_role("button", name="Latest")).to_be_visible()
    go_on.set()
    answered(page, 1)
    assert page.locator("#scroll").evaluate("s => [s.scrollTop, s.scrollWidth <= s.clientWidth]") == [0, True]
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("button", name="Latest").click()
    expect(page.get_by_text("what next?")).to_be_in_viewport()


def test_signing_out_closes_every_tab_to_the_next_student(signed_in):
    page = signed_in("ana")
    other_tab = page.context.new_page()
    other_tab.goto("/")
    for tab in (page, other_tab):
        box(tab).fill("something private")
    page.get_by_role("button", name="Sign out").click()

    for tab in (page, other_tab):
        expect(tab.get_by_role("button", name="Sign in")).to_be_visible()
    expect(box(sign_in(page, "ben"))).to_have_value("")
