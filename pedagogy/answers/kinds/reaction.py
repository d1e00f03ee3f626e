"""A balanced chemical equation, in any order, with any arrow, or as its coefficients alone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from pedagogy.answers.key import Found, Key
from pedagogy.answers.problems import Problem
from pedagogy.languages import comparable
from pedagogy.notation.lists import number_lists
from pedagogy.notation.reading import Reading
from pedagogy.notation.science.chemistry import Reaction, reactions_in, species_in
from translatable import translatable

UNBALANCED = translatable("The atoms of {elements} do not balance.")
UNBALANCED_CHARGE = translatable("The atoms balance, but the charges do not.")
NOT_LOWEST = translatable("It balances, but not with the smallest whole numbers.")
OTHER_SUBSTANCES = translatable(
    "A formula is changed, missing or on the wrong side. Balancing changes only the numbers in front."
)
BEFORE_A_FORMULA = r"(?:(?: @the)? @coefficient_of(?: @the)?)? ?"
AFTER_A_FORMULA = r" ?(?:[:=]|(?:@linking )?@is+equals+needs)(?: @filler)? ?"


@dataclass(frozen=True)
class ReactionKey(Key):
    kind = translatable("chemical equation")
    order = 10

    reaction: Reaction  # in the problem's order, which is the order of coefficients that are given alone

    @classmethod
    def read(cls, answer: Reading, problem: Problem) -> Sequence[Key]:
        if not re.search("[A-Z]", answer.text + problem.text) or not re.search("[>→=⇌⟶]", answer.text + problem.text):
            return []
        written = reactions_in(answer.text)
        if not written and not problem.asks("@balance"):
            return []
        posed = reactions_in(problem.text)
        if written:
            return [cls(next(filter(None, map(each.in_order_of, posed)), each)) for each in written]
        listed = [each.values for each in number_lists(answer)]
        balanced = (each.with_coefficients(row) for each in posed for row in listed if len(row) == len(each.terms))
        return [cls(each) for each in balanced][:1]

    @property
    def latex(self) -> str:
        return self.reaction.latex

    @property
    def terms(self) -> str:
        return translatable("which does not balance") if self.reaction.unbalanced else ""

    def answers_in(self, reading: Reading, problem: Problem) -> list[Found]:
        posed = [each.amounts for each in reactions_in(problem.text)]
        written = reactions_in(reading.text)
        found = [self._compared(each, each.start, each.end, each.amounts in posed) for each in written]
        for row in number_lists(reading):
            is_inside = any(each.start <= row.start < each.end for each in written)
            if len(row.values) == len(self.reaction.terms) and not is_inside:
                found.append(self._compared(self.reaction.with_coefficients(row.values), row.start, row.end, False))
        return sorted(found, key=lambda each: each.start)

    def is_told(self, reading: Reading, problem: Problem, since: int, is_familiar: bool) -> bool:
        """One coefficient of several is a hint. Most of them are the answer."""
        posed = {
            (term.species.identity, term.coefficient) for each in reactions_in(problem.text) for term in each.terms
        }
        wanted = {(term.species.identity, term.coefficient) for term in self.reaction.terms if term.coefficient != 1}
        ends = {pair: end for pair, end in _coefficients_in(reading).items() if pair in wanted - posed}
        is_most = len(ends) > len(wanted - posed) / 2 and max(ends.values()) > since
        unlike_one = [term.coefficient for term in self.reaction.terms if term.coefficient != 1]
        is_listed = len(unlike_one) > 2 and any(
            list(row.values) == unlike_one and row.end > since for row in number_lists(reading)
        )
        return is_most or is_listed or super().is_told(reading, problem, since, is_familiar)

    def _compared(self, said: Reaction, start: int, end: int, is_given: bool) -> Found:
        own = self.reaction.amounts
        if said.amounts == own:
            return Found(start, end, True, is_given=is_given)
        if said.amounts.keys() != own.keys():
            return Found(start, end, False, OTHER_SUBSTANCES, is_given=is_given)
        if elements := [name for name in said.unbalanced if name != "charge"]:
            return Found(start, end, False, UNBALANCED.format(elements=", ".join(elements)), is_given=is_given)
        if said.unbalanced:
            return Found(start, end, False, UNBALANCED_CHARGE, is_given=is_given)
        return Found(start, end, False, NOT_LOWEST, is_telling=True, is_given=is_given)


def _coefficients_in(reading: Reading) -> dict[tuple[object, Fraction], int]:
    """Each formula that has a number put to it, as in "4Al" and "a 4 in front of Al", and where that ends."""
    text, language = reading.text, reading.language
    written = re.finditer(r"(?<![\w.)^])(\d{1,3})(?!\d|\.\d)(?: +(?= ))?", reading.in_digits)
    numbers = [(Fraction(each[1]), *each.span()) for each in written]
    found: dict[tuple[object, Fraction], int] = {}
    for species in species_in(text):
        for number, start, end in numbers:
            before, after = text[end : species.start], text[species.end : start]
            if 0 <= species.start - end < 30 and language.pattern(BEFORE_A_FORMULA).fullmatch(comparable(before)):
                found[species.identity, number] = species.end
            elif 0 < start - species.end < 30 and language.pattern(AFTER_A_FORMULA).fullmatch(comparable(after)):
                found[species.identity, number] = end
    return found
