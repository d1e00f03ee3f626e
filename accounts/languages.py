"""The languages that a person can have, and which of them their pages are in."""

import tomllib
import unicodedata
from functools import cache
from importlib.resources import files

from babel import Locale
from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.utils.text import capfirst

# Those in `settings.LANGUAGES` also have translated pages.
OWN_NAMES: dict[str, str] = tomllib.loads(files(__package__).joinpath("own_names.toml").read_text(encoding="utf-8"))
TEACHERS_LANGUAGES = ("en", "es")  # the other catalogues hold only what a student sees


def english_name(code: str) -> str:
    return str(Locale("en").languages[code])


def choices() -> list[tuple[str, str]]:
    """Each is named in the page's language, for a teacher, and in itself, for a student who cannot read the page."""
    return _choices_in(translation.get_language() or settings.LANGUAGE_CODE)


@cache
def _choices_in(page: str) -> list[tuple[str, str]]:
    names = Locale.parse(page, sep="-").languages
    labels = {code: _both_names(names.get(code, own), own) for code, own in OWN_NAMES.items()}
    # Decomposed, Árabe sorts among the other words that begin with A.
    return sorted(labels.items(), key=lambda choice: unicodedata.normalize("NFD", choice[1]))


def _both_names(name: str, own: str) -> str:
    return str(capfirst(own if own == name else f"{name} · {own}"))


def of_pages(request: HttpRequest) -> str:
    """The person's own language if their pages have it, and otherwise the browser's."""
    translated = TEACHERS_LANGUAGES if getattr(request.user, "can_teach", False) else dict(settings.LANGUAGES)
    wanted = [getattr(request.user, "language", ""), translation.get_language_from_request(request)]
    return next((code for code in wanted if code in translated), settings.LANGUAGE_CODE)
