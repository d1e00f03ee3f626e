"""Checks single sign-on: the settings, the provider, Meno's secret, and that someone may enter."""

from collections.abc import Iterator

import requests
from authlib.integrations.base_client import OAuthError
from django.conf import settings
from django.db import DatabaseError
from django.urls import reverse

from gateway.probes import Finding
from school.models import SiteSettings
from school.sign_on import provider

NAME = "Single sign-on"
SETTINGS = ("MENO_OIDC_ISSUER", "MENO_OIDC_CLIENT_ID", "MENO_OIDC_CLIENT_SECRET")


def check() -> Iterator[Finding]:
    missing = [name for name in SETTINGS if not getattr(settings, name)]
    if not missing:
        yield _check_provider() or check_domains()
    elif len(missing) < len(SETTINGS):
        yield Finding(NAME, "fault", "It is only partly set up, so it is off.", f"Set {' and '.join(missing)}.")


def _check_provider() -> Finding | None:
    client = provider.client()
    try:
        client.fetch_jwk_set()
    except requests.RequestException:
        return Finding(NAME, "fault", "The provider's settings cannot be fetched.", "Check MENO_OIDC_ISSUER.")
    except provider.BAD_ANSWERS:
        fix = "Set MENO_OIDC_ISSUER to the provider's own issuer. For Entra it holds your tenant's ID, not 'common'."
        return Finding(NAME, "fault", "What answers there is not that issuer.", fix)
    try:
        # A provider that knows the client objects only to the code.
        client.fetch_access_token(_callback(), code="meno-doctor", code_verifier="0" * 43)
    except OAuthError as error:
        if error.error in ("invalid_client", "unauthorized_client"):
            fix = "Check MENO_OIDC_CLIENT_ID and MENO_OIDC_CLIENT_SECRET. The secret may have expired."
            return Finding(NAME, "fault", "The provider does not accept Meno's client.", fix)
    except (requests.RequestException, *provider.BAD_ANSWERS):
        return Finding(NAME, "fault", "The provider does not answer a request for a token.", "Check the provider.")
    return None


def check_domains() -> Finding:
    try:
        domains = SiteSettings.current().sign_on_domains
    except DatabaseError:
        domains = ""  # the database has a finding of its own
    if not domains:
        return Finding(NAME, "warning", "No domain may enter yet.", "List your school's under Admin, Settings.")
    return Finding(NAME, "ok", f"Open to {domains}. The provider must allow the redirect URI {_callback()}")


def _callback() -> str:
    return f"{settings.MENO_SITE_URL or 'http://localhost:8000'}{reverse('sign_on:callback')}"
