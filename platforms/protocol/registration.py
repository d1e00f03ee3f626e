"""Dynamic registration: the platform opens a link that an admin made, and the two exchange their settings."""

from datetime import timedelta
from typing import Any, Self
from urllib.parse import urlsplit

from django.core import signing
from django.core.exceptions import ValidationError
from django.urls import reverse
from pydantic import AliasChoices, AliasPath, Field, model_validator
from pylti1p3.exception import LtiServiceException

from platforms.addresses import origin_of
from platforms.errors import Refused
from platforms.models import Platform
from platforms.protocol import connection
from platforms.protocol.claims import FromPlatform
from platforms.protocol.services import ROSTER_SCOPE, SCORE_SCOPE

LINK_LASTS = timedelta(days=1)
TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"


class _Configuration(FromPlatform):
    issuer: str = Field(min_length=1)
    login_url: str = Field(validation_alias="authorization_endpoint")
    token_url: str = Field(validation_alias="token_endpoint")
    keys_url: str = Field(validation_alias="jwks_uri")
    token_audience: str = Field("", validation_alias="authorization_server")
    registration_endpoint: str

    @model_validator(mode="after")
    def _ignore_bare_host(self) -> Self:
        """Canvas names its host as the audience, yet some of its versions accept only the token URL."""
        if self.token_audience == urlsplit(self.token_url).netloc:
            self.token_audience = ""
        return self


class _Registered(FromPlatform):
    client_id: str = Field(min_length=1)
    deployment_ids: str = Field("", validation_alias=AliasChoices(AliasPath(TOOL, "deployment_id"), "deployment_id"))


def path_for(platform: Platform) -> str:
    return reverse("platforms:register", args=[signing.dumps(platform.pk, salt=__name__)])


def waiting_for(token: str) -> Platform | None:
    """The link is spent once the platform is registered."""
    try:
        platform_id = signing.loads(token, salt=__name__, max_age=LINK_LASTS)
    except signing.BadSignature:
        return None
    return Platform.objects.filter(pk=platform_id, client_id="", is_on=True).first()


def register(platform: Platform, *, configuration_url: str, access_token: str, site: str) -> None:
    """The configuration must come from an address that the admin typed. Those that it names are then trusted too."""
    headers = {"Accept": "application/json"} | ({"Authorization": f"Bearer {access_token}"} if access_token else {})
    with connection.plain_errors():
        configuration = _Configuration.model_validate(_ask(platform, "GET", configuration_url, headers=headers))
        fields = configuration.model_dump(exclude={"registration_endpoint"})
        if not all(origin_of(fields[name]) for name in ("login_url", "token_url", "keys_url")):
            raise Refused(connection.not_registered(""))
        vars(platform).update(fields)
        answer = _ask(platform, "POST", configuration.registration_endpoint, headers=headers, json=_description(site))
        fields |= _Registered.model_validate(answer).model_dump()
    vars(platform).update(fields)
    try:
        platform.full_clean()
    except ValidationError as error:
        raise Refused(" ".join(error.messages)) from None
    if not Platform.objects.filter(pk=platform.pk, client_id="").update(**fields):
        raise Refused("This link has already been used.")


def _ask(platform: Platform, method: str, url: str, **options: Any) -> Any:
    if (origin := origin_of(url)) not in platform.origins:
        raise Refused(connection.not_registered(origin))
    with connection.session_for(platform.origins) as session:
        response = session.request(method, url, **options)
    if not response.ok:
        raise LtiServiceException("", response)
    return response.json()


def _description(site: str) -> dict[str, Any]:
    launch = site + reverse("platforms:launch")
    message = {"target_link_uri": launch, "label": "Meno"}
    return {
        "application_type": "web",
        "client_name": "Meno",
        "response_types": ["id_token"],
        "grant_types": ["implicit", "client_credentials"],
        "token_endpoint_auth_method": "private_key_jwt",
        "initiate_login_uri": site + reverse("platforms:login"),
        "redirect_uris": [launch],
        "jwks_uri": site + reverse("platforms:jwks"),
        "scope": f"{ROSTER_SCOPE} {SCORE_SCOPE}",
        TOOL: {
            "domain": urlsplit(site).netloc,
            "target_link_uri": launch,
            "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
            "messages": [
                message | {"type": "LtiResourceLinkRequest", "placements": ["course_navigation"]},
                message | {"type": "LtiDeepLinkingRequest", "placements": ["assignment_selection", "link_selection"]},
            ],
            "https://canvas.instructure.com/lti/privacy_level": "public",  # or Canvas sends no names
        },
    }
