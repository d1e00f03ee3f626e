"""The admin's pages: registering a platform, and rotating the key."""

import json
import re
from urllib.parse import parse_qsl

import jwt
import pytest

from platforms.models import Platform, SigningKey
from platforms.protocol import keys
from platforms.protocol.services import Services
from tests.pages import OpenPage
from tests.platforms.mock import CLIENT, ISSUER, TEACHER, MockPlatform


@pytest.fixture
def add(server, client_for):
    def add(**fields):
        page = OpenPage(client_for("admin"), "/ops/platforms/new/")
        return page.press("Save", **{"name": "Moodle", "addresses": f"{server.url}/my/"} | fields)

    return add


def link_on(page):
    return re.search(r"/lti/register/[^<]+", page.text)[0]


def test_by_hand(server, add):
    fields = {"issuer": ISSUER, "client_id": CLIENT, "deployment_ids": "1\r\n2"}
    assert "A registration needs this" in add(**fields).text
    fields |= {"login_url": f"{server.url}/auth", "token_url": f"{server.url}/token", "keys_url": f"{server.url}/keys"}
    assert "Write the whole address" in add(**fields | {"keys_url": "file:///keys"}).text
    add(**fields)
    assert "already registered" in add(**fields).text
    assert "Make a new class" in server.launch("tess", TEACHER).text


def test_dynamic_registration_works_once_and_an_older_page_does_not_undo_it(server, add, client):
    page, query = add(), {"openid_configuration": f"{server.url}/configuration", "registration_token": "t"}
    assert "Meno is registered" in client.get(link_on(page), query).text
    assert json.loads(dict(server.requests)["/register"])["jwks_uri"] == "http://testserver/lti/jwks/"
    assert client.get(link_on(page), query).status_code == 404
    page.press("Save", name="Our Moodle")
    assert "in <bdi>Our Moodle" in server.launch("tess", TEACHER).text


def test_an_audience_is_used_unless_it_is_a_bare_host_as_canvas_gives(server, add, client):
    usual = server.answer("/configuration", "")[1]
    for given, used in ((server.url.removeprefix("http://"), f"{server.url}/token"), ("https://a.example",) * 2):
        server.answers["/configuration"] = 200, usual | {"authorization_server": given}, {}
        client.get(link_on(add()), {"openid_configuration": f"{server.url}/configuration"})
        Services(Platform.objects.get()).get_access_token(["a scope"])
        assertion = dict(parse_qsl(server.requests[-1][1]))["client_assertion"]
        assert jwt.decode(assertion, options={"verify_signature": False})["aud"] == used
        Platform.objects.all().delete()


def test_dynamic_registration_asks_only_the_address_that_the_admin_typed(server, add, client):
    link, own = link_on(add()), {"openid_configuration": f"{server.url}/configuration"}
    with MockPlatform() as stranger:
        assert "is not one of" in client.get(link, {"openid_configuration": f"{stranger.url}/configuration"}).text
        configuration = server.answer("/configuration", "")[1] | {"registration_endpoint": stranger.url}
        server.answers["/configuration"] = 200, configuration, {}
        assert "is not one of" in client.get(link, own).text
        assert stranger.requests == []
    assert not Platform.objects.get().is_registered
    assert client.get(link.replace("register/", "register/x"), own).status_code == 404


def test_rotation_signs_with_a_new_key_and_publishes_the_old_for_a_week(lms, client_for, client, wait):
    def published():
        return {key["kid"]: key for key in client.get("/lti/jwks/").json()["keys"]}

    (old,) = published()
    OpenPage(client_for("admin"), "/ops/platforms/").press("Rotate the key")
    Services(Platform.objects.get()).get_access_token(["scope"])
    assertion = re.search("client_assertion=([^&]+)", dict(lms.requests)["/token"])[1]
    new = jwt.get_unverified_header(assertion)["kid"]
    assert jwt.decode(assertion, jwt.PyJWK(published()[new]), audience=f"{lms.url}/token")["sub"] == CLIENT
    assert list(published()) == [new, old]
    assert "d" not in published()[new]
    assert [key.private_pem[:26] for key in SigningKey.objects.all()] == ["-----BEGIN ENCRYPTED PRIVA", ""]
    wait(days=8)
    assert list(published()) == [new]
    keys.rotate(withdraw=True)
    assert new not in published()


def test_a_new_secret_key_brings_a_new_signing_key(lms, settings):
    before = keys.registration_with(Platform.objects.get()).get_kid()
    assert keys.registration_with(Platform.objects.get()).get_kid() == before
    settings.SECRET_KEY = "another"
    assert keys.registration_with(Platform.objects.get()).get_kid() != before
