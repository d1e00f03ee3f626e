"""Checks the token of a launch, and signs the answer to one that asks for a link."""

import time
from typing import Any

from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext
from jwcrypto.common import JWException
from jwt import ExpiredSignatureError, PyJWTError
from pylti1p3.contrib.django.message_launch import DjangoMessageLaunch
from pylti1p3.deep_link import DeepLink
from pylti1p3.deep_link_resource import DeepLinkResource
from pylti1p3.exception import LtiException, ToolConfException
from pylti1p3.lineitem import LineItem
from pylti1p3.tool_config.dict import ToolConfDict

from classrooms.models import Assignment
from platforms.addresses import origin_of
from platforms.errors import Refused
from platforms.models import Platform
from platforms.protocol import connection, keys
from platforms.protocol.claims import ASSIGNMENT_PARAMETER, Claims

CLOCK_SKEW = 60  # seconds by which a platform's clock may be ahead
MESSAGE_TYPES = ("LtiResourceLinkRequest", "LtiDeepLinkingRequest")
ECHOED_DATA = "https://purl.imsglobal.org/spec/lti-dl/claim/data"


def verify(request: HttpRequest, platform: Platform, *, nonce: str) -> Claims:
    """The library would accept one launch twice, so the caller keeps the state and the nonce, and uses them up."""
    try:
        token = _signed_token(request, platform)
        is_early = max(token["iat"], token.get("nbf", 0)) > time.time() + CLOCK_SKEW
        claims = Claims.model_validate(token, by_name=False)
    except (LtiException, ToolConfException, JWException, PyJWTError, *connection.WRONG_SHAPE) as error:
        if isinstance(error.__cause__, ExpiredSignatureError):
            raise Refused(gettext("This launch has expired.")) from None
        unsigned = gettext("This launch is incomplete, or was not signed by {platform} for this site.")
        raise Refused(unsigned.format(platform=platform)) from None
    if is_early:
        early = gettext("This launch is dated in the future. An admin should check the clocks of Meno and {platform}.")
        raise Refused(early.format(platform=platform))
    if not constant_time_compare(str(token.get("nonce")), nonce):
        raise Refused(gettext("This launch belongs to another visit."))
    if (token.get("azp") or platform.client_id) != platform.client_id or claims.message_type not in MESSAGE_TYPES:
        raise Refused(gettext("This launch is not meant for Meno."))
    if claims.deployment_id not in platform.deployment_ids.split():
        unknown = gettext("Meno does not know the deployment {id}. An admin can add it under Platforms.")
        raise Refused(unknown.format(id=claims.deployment_id))
    if claims.deep_linking and (origin := origin_of(claims.deep_linking.deep_link_return_url)) not in platform.origins:
        raise Refused(connection.not_registered(origin))
    return claims


def _signed_token(request: HttpRequest, platform: Platform) -> dict[str, Any]:
    client: Any = {
        "client_id": platform.client_id,
        "auth_login_url": platform.login_url,
        "auth_token_url": platform.token_url,
        "key_set_url": platform.keys_url,
        "deployment_ids": platform.deployment_ids.split(),
    }
    with connection.session_for(platform.origins) as session:
        message = DjangoMessageLaunch(request, ToolConfDict({platform.issuer: [client]}), requests_session=session)
        # It checks the audience in `validate_registration`, and would allow no skew in the two dates.
        message.set_auto_validation(False).set_jwt_verify_options(
            {"require": ["exp", "iat"], "verify_aud": False, "verify_iat": False, "verify_nbf": False}
        )
        message.validate_jwt_format().validate_registration().validate_jwt_signature().validate_message()
    return dict(message.get_launch_data())


def link_to(assignment: Assignment, platform: Platform, claims: Claims, *, launch_url: str) -> str:
    """A Deep Linking response."""
    resource = DeepLinkResource().set_title(assignment.title).set_url(launch_url)
    resource.set_custom_params({ASSIGNMENT_PARAMETER: str(assignment.pk)})
    asked = claims.deep_linking
    if asked and asked.accept_lineitem and (worth := sum(each.worth for each in assignment.problems.current())):
        resource.set_lineitem(LineItem().set_score_maximum(worth).set_label(assignment.title))
    deep_link = DeepLink(keys.registration_with(platform), claims.deployment_id, {"data": asked and asked.data})
    message = deep_link.get_message_jwt([resource])
    if message[ECHOED_DATA] is None:
        del message[ECHOED_DATA]
    return str(deep_link.encode_jwt(message))  # type: ignore[no-untyped-call]
