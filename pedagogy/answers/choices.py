"""Multiple choice: which options a text points at, by label or by wording."""

import re
from dataclasses import dataclass

from pedagogy.answers.cues import Context, any_of
from pedagogy.answers.facts import FactKey, Span
from pedagogy.answers.keys import MathsKey
from pedagogy.answers.plain import fold
from pedagogy.answers.reading import Reading

LETTER = re.compile(r"(?<![\w'°/^-])[A-Ha-h](?![\w'°/^]|-\w|\.\w| ?[=+*×^])")
OPTION = any_of("option, choice, letter, answer, opcion, letra, respuesta, reponse, choix, lettre, antwort")
CALLED_AN_OPTION = re.compile(rf"{OPTION} \(?\Z")
ARTICLE_IS_FOLLOWED_BY = re.compile(
    r" (?!(?:is|or|and|because|cause|since|was|seems|looks|says|would|fits|i)\b)[\w\"$]"
)
ORDINALS = ("first", "second", "third", "fourth", "fifth")
BY_PLACE = re.compile(rf"\b({'|'.join(ORDINALS)}|last) (?:option|choice|one|answer)\b", re.I)


@dataclass(frozen=True)
class Option:
    label: str
    text: str
    keys: tuple[MathsKey | FactKey, ...]

    def find_text(self, reading: Reading) -> list[Span]:
        found = [_spans(key, reading) for key in self.keys]
        if found and all(found):
            return [span for spans in found for span in spans]
        wording = re.escape(self.text.rstrip("."))
        return [match.span() for match in re.finditer(rf"(?<![\w.-]){wording}(?!\w|\.\d)", reading.text, re.I)]


@dataclass(frozen=True)
class ChoiceKey:
    options: tuple[Option, ...]
    right: frozenset[str]

    def find(self, reading: Reading) -> dict[str, list[Span]]:
        """Where each option is pointed at. Options that are not are left out."""
        texts = {option.label: option.find_text(reading) for option in self.options}
        every = [span for spans in texts.values() for span in spans]
        # "Carbon" inside "carbon dioxide" points at the longer option only.
        found = {label: [span for span in spans if not _is_inside(span, every)] for label, spans in texts.items()}
        for letter in LETTER.finditer(reading.text):
            if letter[0].upper() in found and _is_a_label(reading, letter) and not _is_inside(letter.span(), every):
                found[letter[0].upper()].append(letter.span())
        for place in BY_PLACE.finditer(reading.text):
            index = ORDINALS.index(fold(place[1])) if fold(place[1]) in ORDINALS else len(self.options) - 1
            if index < len(self.options):
                found[self.options[index].label].append(place.span())
        return {label: spans for label, spans in found.items() if spans}


def _spans(key: MathsKey | FactKey, reading: Reading) -> list[Span]:
    if isinstance(key, FactKey):
        return key.find(reading)
    spans = [(mention.start, mention.end) for mention in reading.mentions if key.matches(mention)]
    return [span for span in spans if not Context(reading, *span).is_label]


def _is_inside(span: Span, others: list[Span]) -> bool:
    return any(other != span and other[0] <= span[0] and span[1] <= other[1] for other in others[:50])


def _is_a_label(reading: Reading, letter: re.Match[str]) -> bool:
    context = Context(reading, *letter.span())
    if re.search(r"[=+*×] ?\Z", context.before) and not context.is_announced:
        return False
    if letter[0] not in "aA" or not ARTICLE_IS_FOLLOWED_BY.match(context.after):
        return True
    # Before a word, "a" is the article, and so is the "A" that opens a sentence.
    return letter[0] == "A" and bool(CALLED_AN_OPTION.search(context.before) or re.search(r"[a-z] \Z", context.before))
