"""Who may open what. A route that is missing from the table fails the suite."""

import pytest
from django.urls import URLResolver, get_resolver, reverse

from tests.conftest import CAST

EVERYONE = {"nobody", *CAST}
SIGNED_IN = set(CAST)
OWNER = {"student"}
SUPERVISORS = {"admin"}
ADMINS = {"admin"}

# route: (method, who is let in). Others get 404, or are sent to sign in.
TABLE = {
    "health": [("get", EVERYONE)],
    "model_status": [("get", EVERYONE)],
    "model_help": [("get", SIGNED_IN)],
    "accounts:login": [("get", EVERYONE)],
    "accounts:logout": [("post", EVERYONE)],
    "accounts:password": [("get", SIGNED_IN)],
    "accounts:signed_in": [("get", SIGNED_IN)],
    "accounts:first_admin": [("get", set()), ("post", set())],
    "chats:home": [("get", SIGNED_IN), ("post", SIGNED_IN)],
    "chats:everyone": [("get", ADMINS)],
    "chats:chat": [("get", OWNER | SUPERVISORS), ("post", OWNER)],
    "chats:stop": [("post", OWNER)],
    "chats:try_again": [("post", OWNER)],
    "chats:rename": [("get", OWNER), ("post", OWNER)],
    "chats:delete": [("get", OWNER), ("post", OWNER)],
    "chats:helpfulness": [("post", SUPERVISORS)],
    "chats:complete_focus": [("post", SUPERVISORS)],
    "chats:reopen_focus": [("post", SUPERVISORS)],
    "chats:correct_key": [("get", SUPERVISORS), ("post", SUPERVISORS)],
    "admin:index": [("get", ADMINS)],
    "admin:accounts_user_changelist": [("get", ADMINS)],
    "admin:school_sitesettings_changelist": [("get", ADMINS)],
    "admin:school_usage_changelist": [("get", ADMINS)],
}


def routes(resolver=None, prefix="", arguments=()):
    for pattern in (resolver or get_resolver()).url_patterns:
        names = (*arguments, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern, f"{prefix}{pattern.namespace}:" if pattern.namespace else prefix, names)
        else:
            yield f"{prefix}{pattern.name}", names


@pytest.fixture
def ids(quadratic):
    return {
        "chat_id": quadratic.chat.pk,
        "turn_id": quadratic.chat.turns.get().pk,
        "focus_id": quadratic.focus.pk,
        "token": "guessed",
    }


def outcome(client, method, url):
    response = getattr(client, method)(url, {"text": "hello"} if method == "post" else None)
    if response.status_code == 302 and response.url.startswith("/admin/login/"):
        response = client.get(response.url)
    if response.status_code == 401 or "/accounts/login/?next=" in response.get("Location", ""):
        return "sign in"
    return "let in" if response.status_code in (200, 204, 302) else response.status_code


def test_every_route_is_in_the_table():
    assert {name for name, _ in routes() if not name.startswith("admin:")} <= set(TABLE)


@pytest.mark.parametrize(
    ("route", "method", "allowed"),
    [pytest.param(route, *row, id=f"{row[0]} {route}") for route, rows in TABLE.items() for row in rows],
)
def test_who_is_let_in(client_for, ids, route, method, allowed):
    url = reverse(route, kwargs={name: ids[name] for name in dict(routes())[route]})
    refused = {who: "sign in" if who == "nobody" and allowed else 404 for who in sorted(EVERYONE - allowed)}
    expected = refused | dict.fromkeys(sorted(allowed), "let in")
    assert {who: outcome(client_for(who), method, url) for who in expected} == expected


def test_no_page_shows_a_student_a_hidden_row(quadratic, ids):
    pages = [
        quadratic.client.get(reverse(route, kwargs={name: ids[name] for name in dict(routes())[route]})).text
        for route in TABLE
    ]
    assert any("What have you tried" in page for page in pages)
    for hidden in ("SECRET-ROLE", "SECRET-REASON", "You are Meno", "helpfulness&gt;", "= -3", "Chat Controls"):
        assert not any(hidden in page for page in pages), hidden


def test_a_turn_or_focus_cannot_be_reached_through_another_chat(ids, new_conversation):
    other = new_conversation("classmate")
    other.send("hello")
    url = reverse("chats:try_again", args=[other.chat.pk, ids["turn_id"]])
    assert other.client.post(url).status_code == 404


def test_pages_carry_a_strict_content_security_policy(client_for):
    policy = client_for("nobody").get("/accounts/login/")["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "script-src 'self'" in policy
    assert "unsafe" not in policy
