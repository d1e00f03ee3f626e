"""Answers that are words: a name, a term or a short statement."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from pedagogy.answers.cues import Context
from pedagogy.answers.key import Attempt, Found, Key, Span, put_forward
from pedagogy.answers.problems import Problem
from pedagogy.answers.vocabulary import FUNCTION_WORDS, content_words, is_an_attempt_in_words, is_same_word
from pedagogy.languages import ANY_LANGUAGE, Language, comparable, words_of
from pedagogy.languages.scripts import WORD, is_unspaced
from pedagogy.notation.plain import fold
from pedagogy.notation.reading import Reading
from translatable import translatable

LIST_OF_NAMES = r"[,;] (?:@and )?| @and "
LONGEST_TERM = 4
SHARE_OF_A_STATEMENT = 0.7
LONGEST_UNSPACED_TERM = 12  # characters
LEFT_OUT = FUNCTION_WORDS | ANY_LANGUAGE.words("title+answer")
# A key may offer several names: "Mumbai (Bombay)".
ALTERNATIVES = re.compile(r"[()]| or | / |(?<=[a-z]{3})/(?=[a-zA-Z]{3})")
# A formula names its substance in every language, so either gives the other away.
FORMULAS = {
    "carbon dioxide": "co2",
    "carbon monoxide": "co",
    "water": "h2o",
    "oxygen": "o2",
    "hydrogen": "h2",
    "nitrogen": "n2",
    "methane": "ch4",
    "ammonia": "nh3",
    "glucose": "c6h12o6",
    "sodium chloride": "nacl",
    "hydrochloric acid": "hcl",
    "sulfuric acid": "h2so4",
    "calcium carbonate": "caco3",
}
SAME_SUBSTANCE = FORMULAS | {formula: name for name, formula in FORMULAS.items()}
OUTCOMES = [ANY_LANGUAGE.words("no_solution"), ANY_LANGUAGE.words("every_number")]


@dataclass(frozen=True)
class FactKey(Key):
    kind = translatable("words")
    order = 90

    wordings: tuple[tuple[str, ...], ...]  # any one will do; each holds only the words that tell something
    language: Language
    is_offered: bool = False  # the question itself says it, as in "prime or composite?"
    rivals: tuple[str, ...] = ()  # what else it offers
    symbol: str = ""  # "He" and "In" are elements only with their capital

    @classmethod
    def read(cls, answer: Reading, problem: Problem) -> Sequence[Key]:
        names = problem.language.pattern(LIST_OF_NAMES).split(answer.text)
        is_list = problem.asks_for_several and all(len(name.split()) <= 3 for name in names)
        facts = (fact_key(name, problem.text, problem.language) for name in (names if is_list else [answer.text]))
        return [fact for fact in facts if fact]

    def answers_in(self, reading: Reading, problem: Problem) -> list[Found]:
        return [Found(*span, True) for span in self.find(reading)]

    def is_told(self, reading: Reading, problem: Problem, since: int, is_familiar: bool) -> bool:
        contexts = [Context(reading, *span) for span in self.find(reading) if span[1] > since]
        if not self.is_offered:
            return bool(contexts)
        rivals = [Context(reading, at, end) for word, at, end in reading.words if word in self.rivals and end > since]
        denies_the_other = any(each.is_denied and not (each.is_in_question or each.is_supposed) for each in rivals)
        return any(map(_picks_a_side, contexts)) or (denies_the_other and len(self.rivals) == 1)

    @classmethod
    def attempt(cls, keys: Mapping[int, Self], reading: Reading, problem: Problem) -> Attempt:
        found = {index: put_forward(key.find(reading), reading) for index, key in keys.items()}
        matched = frozenset(index for index, contexts in found.items() if contexts)
        parts = problem.language.pattern(r"[,?;\n/]|@or+and").split(comparable(reading.text))
        guesses = list(filter(is_an_attempt_in_words, parts))
        is_list = len(guesses) > len(keys) + 1 and all(len(content_words(guess)) <= 2 for guess in guesses)
        is_either_or = len(matched) < 2 and any(_is_one_of_two(context) for each in found.values() for context in each)
        if matched:
            is_hedge = is_list or is_either_or or (reading.text.count("?") > len(keys) and len(guesses) > len(keys))
            return Attempt(matched, wrong=2 * is_hedge, is_hedge=is_hedge)
        is_short = len(content_words(reading.text)) <= 4
        is_denial = any(key.find(reading) for key in keys.values())
        return Attempt(wrong=int(is_short and not is_denial and is_an_attempt_in_words(reading.text)))

    @property
    def is_statement(self) -> bool:
        """Too long to be a term, so a student may rightly say it in other words."""
        return all(
            len(words) > LONGEST_TERM or sum(map(len, filter(is_unspaced, words))) > LONGEST_UNSPACED_TERM
            for words in self.wordings
        )

    def find(self, reading: Reading) -> list[Span]:
        if self.symbol:
            return [found.span() for found in WORD.finditer(reading.text) if found[0] == self.symbol]
        return [span for wording in self.wordings for span in self._find(wording, reading)]

    def _find(self, wording: tuple[str, ...], reading: Reading) -> list[Span]:
        needed = len(wording) if len(wording) <= LONGEST_TERM else math.ceil(len(wording) * SHARE_OF_A_STATEMENT)
        spans: list[Span] = []
        seen: dict[str, tuple[int, int]] = {}
        for index, (word, opens, closes) in enumerate(reading.words):
            for wanted in wording:
                if _is_said(word, wanted, self.language):
                    start = opens + word.index(wanted) if is_unspaced(wanted) else opens
                    end = start + len(wanted) if is_unspaced(wanted) else closes
                    seen[wanted] = index, start
                    near = [at for place, at in seen.values() if index - place < 4 * len(wording)]
                    if len(near) >= needed:
                        spans.append((min(near), end))
        return spans


def _is_said(word: str, wanted: str, language: Language) -> bool:
    if wanted.upper() == wanted and not any(map(str.isdigit, wanted)):
        return wanted in word  # a script with no capitals, whose words run together or take particles
    return is_same_word(word, wanted, language)


def fact_key(answer: str, question: str, language: Language) -> FactKey | None:
    asked = set(words_of(question))
    names = [name.strip() for name in ALTERNATIVES.split(answer) if WORD.search(name)][:6]
    if not names:
        return None
    names += [SAME_SUBSTANCE[fold(name)] for name in names if fold(name) in SAME_SUBSTANCE and "formula" not in asked]
    names += [name for same in OUTCOMES if fold(names[0]).strip(".") in same for name in sorted(same)]
    wordings = [wording for name in names for wording in _wordings(name, asked, language)]
    if wordings:
        return FactKey(tuple(wordings), language)
    words = words_of(names[0])
    if len(names[0]) == 2 and names[0].istitle() and words[0] not in ("no", "si"):
        return FactKey((tuple(words),), language, symbol=names[0])
    telling = [word for word in words if word not in FUNCTION_WORDS] or words
    # In "39 is a composite number" what tells is the word that the question sets beside an "or".
    beside_or = set(
        words_of(" ".join(language.pattern(r"(?:\w+ ){1,2}@or(?: \w+){1,2}").findall(comparable(question))))
    )
    offered = [word for word in beside_or - FUNCTION_WORDS if word.isalpha() and words_of(question).count(word) == 1]
    chosen = [word for word in telling if word in offered]
    rivals = tuple(sorted(word for word in offered if word not in chosen)) if chosen else ()
    return FactKey((tuple(chosen or telling),), language, is_offered=True, rivals=rivals)


def _wordings(name: str, asked: set[str], language: Language) -> list[tuple[str, ...]]:
    if fold(name).strip(" .!") in ("yes", "true", "false"):
        return []
    if fold(name).startswith("no "):
        return [("no", words_of(name)[-1])]
    if any(fold(name) in same for same in OUTCOMES):
        return [tuple(WORD.findall(fold(name)))]
    words = [word for word in WORD.findall(name)[:60] if fold(word) not in LEFT_OUT]
    telling = [word for word in words if not any(_is_said(known, fold(word), language) for known in asked)]
    if not telling:
        return []
    wordings = [tuple(dict.fromkeys(map(fold, telling)))]
    is_proper_name = 1 < len(telling) <= LONGEST_TERM and all(word.istitle() for word in telling)
    if is_proper_name and asked & language.words("who"):
        wordings.append(wordings[0][-1:])  # a surname will do
    return wordings


def _picks_a_side(context: Context) -> bool:
    """For "prime or composite?", only "it is composite" tells; saying what composite means does not."""
    if context.is_announced or not (context.language.has_cues or context.is_in_question):
        return True
    is_a_definition = context.follows("@if.*") or context.precedes("[^,]*@if")
    if is_a_definition or context.follows("@or.{0,22}") or context.precedes(".{0,22}@or") or context.is_puzzled_over:
        return False
    return context.follows_is or context.is_alone


def _is_one_of_two(context: Context) -> bool:
    """As in "Dalí or Picasso", but not "Picasso, or not?"."""
    return context.follows(r"\w,? @or (?:\w+ ){0,2}") or context.precedes(
        r"(?: \w+)?[,?]? @or (?!@not+no+why|something)\w"
    )
