"""A launch takes three requests: `begin`, then `accept` the platform's token, then `arrive`.

The token comes in a POST from another site, with which a browser sends none of Meno's cookies. So that request only
checks the token, and redirects to one that has the cookies.
"""

import hashlib
import re
from collections.abc import Mapping
from urllib.parse import urlencode

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext

from accounts.models import User
from platforms import courses, people
from platforms.errors import Refused
from platforms.models import Launch, Platform
from platforms.models.launch import new_secret
from platforms.protocol import tokens
from platforms.protocol.claims import Claims

LOGIN_PARAMETERS = ("iss", "client_id", "login_hint", "lti_message_hint", "lti_deployment_id", "target_link_uri")


def platform_for(login: Mapping[str, str]) -> Platform:
    platforms = Platform.objects.filter(issuer=login.get("iss", ""), is_on=True).exclude(client_id="")
    found = list(platforms.filter(client_id=login["client_id"]) if "client_id" in login else platforms)
    if len(found) > 1:
        found = [each for each in found if login.get("lti_deployment_id") in each.deployment_ids.split()]
    if len(found) != 1 or "login_hint" not in login:
        raise Refused(gettext("This platform is unknown, or switched off. An admin can check under Platforms."))
    return found[0]


def begin(platform: Platform, login: dict[str, str], *, frame: str) -> Launch:
    Launch.objects.expired().delete()
    return Launch.objects.create(platform=platform, login=login, frame=frame)


def authentication_url(launch: Launch, *, launch_url: str) -> str:
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": launch.platform.client_id,
        "redirect_uri": launch_url,
        "state": launch.state,
        "nonce": launch.nonce,
    } | {name: value for name, value in launch.login.items() if name.endswith("_hint")}
    url = launch.platform.login_url
    return url + ("&" if "?" in url else "?") + urlencode(query)


def accept(request: HttpRequest) -> str:
    """Returns a ticket, or whoever began a launch could collect a token that another person was led to send."""
    launch = _use_up("state", request.POST.get("state", ""))
    if "id_token" not in request.POST:
        raise Refused(gettext("{platform} did not sign you in.").format(platform=launch.platform))
    claims = tokens.verify(request, launch.platform, nonce=launch.nonce)
    Launch.objects.filter(pk=launch.pk).update(ticket=(ticket := new_secret()), claims=claims.model_dump())
    return ticket


def collect(ticket: str) -> Launch:
    return _use_up("ticket", ticket)


def arrive(launch: Launch) -> User:
    """Finds or makes the person's account, and gives them the place in the class that they have in the course."""
    claims = Claims.model_validate(launch.claims)
    if not claims.context_id:
        raise Refused(gettext("Open Meno from inside a course."))
    if not (claims.teaches or claims.learns):
        courses.withdraw(launch.platform, claims)
        raise Refused(gettext("Only a course's teachers and students can open Meno from it."))
    with transaction.atomic():
        course = courses.find(launch.platform, claims, lock=True)
        if claims.learns and not course:
            raise Refused(gettext("Meno is not set up for this course yet. Your teacher needs to open it first."))
        if claims.learns and course and course.classroom.is_archived:
            raise Refused(gettext("This class has been archived."))
        identity = people.identify(launch.platform, claims, classroom=course.classroom if course else None)
        if not identity.user.is_active:
            raise Refused(gettext("Your Meno account is disabled. Ask an admin at your school."))
        if identity.user.is_admin:
            raise Refused(gettext("An admin's account cannot be opened from a platform. Sign in to Meno itself."))
        if claims.teaches:
            people.let_teach(identity)
        if course:
            courses.visit(course, identity, claims)
        return identity.user


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _use_up(field: str, secret: str) -> Launch:
    """Of two requests with the same secret, the database lets only one erase it."""
    if re.fullmatch(r"[\w-]+", secret):
        launch = Launch.objects.arriving().filter(**{field: secret}).select_related("platform").first()
        if launch and Launch.objects.filter(pk=launch.pk, **{field: secret}).update(**{field: ""}):
            return launch
    raise Refused(gettext("This launch has been used, or has expired."))
