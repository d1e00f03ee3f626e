"""The languages that a person can have, and which of them their pages are in."""

import tomllib
from functools import cache
from importlib.resources import files

from babel import Locale
from django.conf import settings
from django.http import HttpRequest
from django.utils import translation

# Those in `settings.LANGUAGES` also have translated pages.
OWN_NAMES: dict[str, str] = tomllib.loads(files(__package__).joinpath("own_names.toml").read_text(encoding="utf-8"))
TEACHERS_LANGUAGES = ("en", "es")  # the other catalogues hold only what a student sees


def english_name(code: str) -> str:
    return str(Locale("en").languages[code])


@cache
def choices() -> list[tuple[str, str]]:
    """Each is named in English, for a teacher, and in itself, for a student who reads no English."""
    return [(code, _both_names(code)) for code in sorted(OWN_NAMES, key=english_name)]


def _both_names(code: str) -> str:
    english, own = english_name(code), OWN_NAMES[code]
    return f"{english} · {own}" if own != english else english


def of_pages(request: HttpRequest) -> str:
    """The person's own language if their pages have it, and otherwise the browser's."""
    translated = TEACHERS_LANGUAGES if getattr(request.user, "can_teach", False) else dict(settings.LANGUAGES)
    wanted = [getattr(request.user, "language", ""), translation.get_language_from_request(request)]
    return next((code for code in wanted if code in translated), settings.LANGUAGE_CODE)
