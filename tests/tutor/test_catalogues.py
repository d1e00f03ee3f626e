"""The catalogues are whole and compiled, and a student's templates hold no English that they cannot reach."""

import re
from typing import get_args

import pytest
from babel.messages import Catalog
from django.conf import settings
from django.template.base import Lexer, TokenType
from django.utils import translation
from lxml import html

from analysis.pages import wording
from chats.alerts.raising import NOTICES
from pedagogy.calls.rating import Rating
from pedagogy.planning.methodologies import METHODOLOGIES
from pedagogy.planning.strategies import BLOCKERS, STRATEGIES
from school.stored_texts import translated
from tutor import catalogues

FOR_ADMINS = re.compile(r"templates/(ops/|chats/everyone|platforms/registered|accounts/(first_admin|link_spent))")
NOT_SHOWN = re.compile(r"{% block (layout|main_class|socket) %}.*?{% endblock %}")


def words_in(page):
    """The words in Latin letters that a person reads or hears, outside code."""
    tree = html.fromstring(f"<div>{page}</div>")
    texts = tree.xpath("//text()[not(ancestor::code|ancestor::pre|ancestor::math)]|//@alt|//@title|//@aria-label")
    return set(re.findall(r"[A-Za-z]{2,}", " ".join([*texts, *tree.xpath("//@placeholder")]))) - {"Meno"}


def unmarked_in(template):
    kept, is_marked = [], False
    for token in Lexer(NOT_SHOWN.sub("", template)).tokenize():
        if token.token_type is TokenType.BLOCK and "blocktranslate" in token.contents.split()[0]:
            is_marked = not token.contents.startswith("end")
        elif token.token_type is TokenType.TEXT and not is_marked:
            kept.append(token.contents)
    return words_in(" ".join(kept))


@pytest.mark.parametrize("catalogue", catalogues.all_of_them(), ids=lambda each: f"{each.language}-{each.domain}")
def test_every_string_is_translated_and_compiled(catalogue):
    assert len(catalogue.read()) > 20
    assert catalogue.faults() == [], "Run `meno translations`, and translate what it lists."
    assert catalogue.path.with_suffix(".mo").read_bytes() == catalogue.compiled(), "Run `meno translations`."


@pytest.mark.parametrize(
    ("english", "spanish"),
    [
        ("Hi", ""),
        ("Hi, %(name)s", "Hola, %(nombre)s"),
        ("Row {row}", "Fila"),
        ("<bdi>Hi</bdi>", "<bdi>Hola"),
        ("Hi", 'Di "hola"'),
        (("{count} word", "{count} words"), ("{count} palabra", "")),
    ],
)
def test_a_missing_or_damaged_translation_is_a_fault(english, spanish):
    catalog = Catalog("es")
    assert catalogues.fault_in(catalog.add(english, spanish), catalog)


def test_no_template_has_unmarked_english():
    assert unmarked_in('<p title="Two">One {% translate "no" %}</p>') == {"One", "Two"}
    paths = {path.relative_to(catalogues.ROOT).as_posix(): path for path in catalogues.ROOT.glob("templates/**/*.html")}
    found = {name: unmarked_in(path.read_text()) for name, path in paths.items() if not FOR_ADMINS.match(name)}
    assert {name: words for name, words in found.items() if words} == {}


def test_no_sentence_is_built_from_pieces_round_a_link():
    """A translator has to be able to move the link."""
    pieces = re.compile(r"""\w" %} <a [^>]*>{% translate "[^"]+" %}</a>[.,]|</a>,? {% translate "[a-z]""")
    assert [path.name for path in catalogues.ROOT.glob("templates/**/*.html") if pieces.search(path.read_text())] == []


def test_every_language_has_a_safety_notice():
    assert all(NOTICES[code].keys() == NOTICES["en"].keys() for code, _ in settings.LANGUAGES)


def test_every_value_of_an_analysis_is_marked():
    rated = ("difficulty", "competency", "sentiment_analysis", "estimated_response_length")
    values = {value for name in rated for value in get_args(Rating.model_fields[name].annotation)}
    values |= {part for each in METHODOLOGIES.values() for part in each.parts}
    assert values | {each.name for each in [*BLOCKERS.values(), *STRATEGIES.values()]} <= set(wording.VALUES)


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("It was handed in.", "Se ha entregado."),
        ("Problem 2: easy", "Problema 2: easy"),
        ("Chat on 3 May", "Chat del 3 de mayo"),
        ("Row 4 is a teacher, so it was left out.", "La fila 4 es un docente, así que se omitió."),
        (
            "Their topics average 30.5 out of 100 today (under 45).",
            "Sus temas promedian hoy 30.5 sobre 100 (menos de 45).",
        ),
        ("A student's own {words}.", "A student's own {words}."),
    ],
)
def test_a_stored_text_is_shown_in_its_readers_language(stored, shown):
    assert translated(stored) == stored
    with translation.override("es"):
        assert translated(stored) == shown
