from django.conf import settings
from django.http import HttpRequest


def site_of(request: HttpRequest) -> str:
    """The site's address, for someone else to type in."""
    return settings.MENO_SITE_URL or request.build_absolute_uri("/").rstrip("/")
