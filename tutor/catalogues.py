"""Extracts, checks and compiles the translations with Babel, so that no machine needs GNU gettext."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from babel.messages import Catalog, Message, mofile, pofile
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.conf import settings
from django.utils.translation import templatize

from accounts.languages import TEACHERS_LANGUAGES
from school import stored_texts

ROOT = Path(__file__).parent.parent
PACKAGES = """
    accounts analysis chats classrooms documents gateway learners pedagogy platforms practice sandbox school support
"""
SOURCES = {
    "django": ["templates/**/*.html", *(f"{package}/**/*.py" for package in PACKAGES.split())],
    "djangojs": ["static/**/*.js"],
}
# A file is taken to be seen by students unless it is named here.
ONLY_TEACHERS_SEE = re.compile(
    r"""
    (templates/|static/)?analysis/ | documents/(?!pictures) | static/classrooms/
    | classrooms/(?!forms/joining|views/joining|models/material)
    | templates/classrooms/(?!attended|join|new_student|_pictures|materials/(page|_shared))
    | templates/chats/(_?alerts|_?key|_tried_key|_controls) | templates/parts/slider | static/chats/controls
    | practice/(picture|views/teachers) | templates/practice/(learning|checks|flags|_bars|_flagged|_flag_count)
    | support/ | templates/support/(student|_uncovered)
    | templates/platforms/(cho|class|unlink|_lost)
    | platforms/(marks|rosters|protocol/services|views/(choosing|classes))
    | chats/(marks/|models/alert|views/supervision) | pedagogy/(planning|answers|solving|marker|guard|programs)/
    """,
    re.VERBOSE,
)
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}
# Placeholders, and whatever could break the HTML or the formatting around a translation.
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%%?|\{\w*|</?\w+[^>]*>|[\"<]")


@dataclass(frozen=True)
class Catalogue:
    language: str
    domain: str

    @property
    def path(self) -> Path:
        return ROOT / "tutor" / "locale" / self.language / "LC_MESSAGES" / f"{self.domain}.po"

    def read(self) -> Catalog:
        """The strings that are marked in the source today, each with its translation if it has one."""
        stored = pofile.read_po(io.BytesIO(self.path.read_bytes())) if self.path.exists() else Catalog()
        catalog = Catalog(self.language, self.domain, header_comment="", project="Meno", fuzzy=False)
        catalog.creation_date, catalog.revision_date = stored.creation_date, stored.creation_date
        catalog.last_translator, catalog.language_team, catalog.msgid_bugs_address, catalog.version = "", "", "", ""
        for file, text, context in _marked(self.domain):
            if self.language in TEACHERS_LANGUAGES or not ONLY_TEACHERS_SEE.match(file):
                known = stored.get(text, context)
                catalog.add(text, known.string if known else None, [(file, 0)], context=context)
        return catalog

    def update(self) -> None:
        catalog, text = self.read(), io.BytesIO()
        pofile.write_po(text, catalog, width=0, sort_by_file=True, include_lineno=False)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_bytes(text.getvalue())
        self.path.with_suffix(".mo").write_bytes(self.compiled())

    def compiled(self) -> bytes:
        content = io.BytesIO()
        mofile.write_mo(content, pofile.read_po(io.BytesIO(self.path.read_bytes())))
        return content.getvalue()

    def faults(self) -> list[str]:
        catalog = self.read()
        return [f"{fault}: {each.id!r}" for each in catalog if each.id and (fault := fault_in(each, catalog))]


def all_of_them() -> list[Catalogue]:
    languages = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
    return [Catalogue(language, domain) for language in languages for domain in SOURCES]


def fault_in(message: Message, catalog: Catalog) -> str:
    english = message.id if isinstance(message.id, str) else message.id[-1]
    forms = list(message.string) if isinstance(message.string, tuple | list) else [message.string or ""]
    if not all(forms) or len(forms) != (catalog.num_plurals if message.pluralizable else 1):
        return "No translation"
    wanted = set(PLACEHOLDER.findall(english))
    # A plural form may say "one" or "two" in words.
    optional = {"%(count)s", "{count"} if message.pluralizable else set()
    if any(not wanted - optional <= set(PLACEHOLDER.findall(form)) <= wanted for form in forms):
        return "The placeholders or tags differ"
    return ""


@cache
def _marked(domain: str) -> list[tuple[str, str | tuple[str, ...], str | None]]:
    paths = sorted(path for pattern in SOURCES[domain] for path in ROOT.glob(pattern))
    return [(path.relative_to(ROOT).as_posix(), *found) for path in paths for found in _marked_in(path)]


def _marked_in(path: Path) -> Iterator[tuple[str | tuple[str, ...], str | None]]:
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".html":  # Django turns its tags into calls, and blanks the rest
        source = "\n".join(line.strip() for line in templatize(source).splitlines())
    if "gettext" in source or "translatable" in source or " _(" in source:
        method = "javascript" if path.suffix == ".js" else "python"
        options = {"parse_template_string": True}
        for _, text, _, context in extract(method, io.BytesIO(source.encode()), KEYWORDS, options=options):
            yield text, context
        for _, text, _, _ in extract(method, io.BytesIO(source.encode()), {"translatable": None}):
            yield text, stored_texts.CONTEXT
