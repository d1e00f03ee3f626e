"""A key that no other kind can read, such as ∞ or >. It is compared as it is written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pedagogy.answers.key import Found, Key
from pedagogy.answers.problems import Problem
from pedagogy.notation.reading import Reading
from translatable import translatable


@dataclass(frozen=True)
class SymbolsKey(Key):
    kind = translatable("symbols to be matched exactly")
    order = 99

    text: str

    @classmethod
    def read(cls, answer: Reading, problem: Problem) -> Sequence[Key]:
        return [cls(text)] if (text := "".join(answer.text.split())) and not answer.words else []

    def answers_in(self, reading: Reading, problem: Problem) -> list[Found]:
        written = re.finditer(rf"(?<![^\s\d(\"']){' ?'.join(map(re.escape, self.text))}(?![=>])", reading.text)
        is_given = self.text in problem.text.replace(" ", "")
        return [Found(*each.span(), True, is_given=is_given) for each in written]
