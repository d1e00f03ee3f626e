"""Whether a text is about a given problem."""

import re
from functools import cached_property

from pedagogy.answers.posing import items_of, split_try
from pedagogy.answers.problems import Problem
from pedagogy.answers.vocabulary import content_words
from pedagogy.languages import ANY_LANGUAGE
from pedagogy.languages.scripts import is_unspaced
from pedagogy.notation.plain import plain
from pedagogy.solving.solver import worksheet

LONGEST = 4000


class Fingerprint:
    """What is compared of a text. Make one to compare the same text many times."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def marks(self) -> frozenset[str]:
        return _marks(self.text)

    @cached_property
    def figures(self) -> str:
        return _figures(self.text)

    @cached_property
    def questions(self) -> list[frozenset[str]]:
        return [_marks(question) for question in _questions(self.text)]

    def comes_up_in(self, other: "Fingerprint") -> bool:
        """Whether the other text poses this problem, one part of it, or its question without the options."""
        return any(_is_within(question, other.marks) for question in self.questions)

    def is_posed_by(self, other: "Fingerprint") -> bool:
        """Whether the other text poses this whole problem, with its very numbers and signs, and little else."""
        own = self.marks
        if not own or len(own & other.marks) < 0.8 * len(own) or len(other.marks - own) > 3 + len(own) // 2:
            return False
        return not self.figures or f" {self.figures} " in f" {other.figures} "


def resembles(problem: str, text: str) -> bool:
    return Fingerprint(problem).comes_up_in(Fingerprint(text))


def takes_up(problem: str, text: str) -> bool:
    """Wider than `resembles`: any two of the problem's numbers will do, in digits or in words."""
    return resembles(problem, text) or len(_numbers(problem) & _numbers(text)) >= 2


def is_the_same(problem: str, text: str) -> bool:
    return Fingerprint(problem).is_posed_by(Fingerprint(text))


def _questions(problem: str) -> list[str]:
    posed = split_try(problem[:LONGEST])[0]
    return [question for _, question in worksheet(posed)] or [items_of(posed)[0]]


def _numbers(text: str) -> set[str]:
    return set(re.findall(r"\d+", Problem.read(plain(text[-LONGEST:])).reading.in_digits))


def _figures(text: str) -> str:
    return " ".join(re.findall(r"\d+|[+=<>*/]|-(?![^\W\d]{2})", plain(text[-LONGEST:])))


def _is_within(own: frozenset[str], other: frozenset[str]) -> bool:
    """Its numbers and some of its words, or most of its words if it has few numbers."""
    numbers = {mark for mark in own if any(char.isdigit() for char in mark)}
    if len(numbers) >= 2:
        return len(numbers & other) >= 0.8 * len(numbers) and (len(numbers) > 2 or len(own & other) >= 0.5 * len(own))
    return bool(own) and len(own & other) >= 0.65 * len(own)


def _marks(text: str) -> frozenset[str]:
    """Its words and numbers. Where words run together, each pair of characters stands for one."""
    words = set(content_words(plain(text[-LONGEST:]))) - ANY_LANGUAGE.words("chatter")
    pairs = {word[at : at + 2] for word in filter(is_unspaced, words) for at in range(max(1, len(word) - 1))}
    return frozenset(word for word in words if not is_unspaced(word)) | pairs
