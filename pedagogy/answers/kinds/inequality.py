"""An inequality or an interval. Each bound is a key, so that one of two is "right so far"."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from pedagogy.answers.claims import final_claims, is_offered
from pedagogy.answers.key import Attempt
from pedagogy.answers.problems import Problem
from pedagogy.answers.values import ValueKey
from pedagogy.languages import comparable
from pedagogy.notation.expressions import Expr, difference, scale_between
from pedagogy.notation.ranges import MIRRORED
from pedagogy.notation.reading import Mention, Reading
from pedagogy.notation.typesetting import RELATIONS, as_latex
from translatable import translatable

OTHER_END = {"<": "≤", "≤": "<", ">": "≥", "≥": ">"}
BETWEEN_BOUNDS = r"(?:[\s,;∪&|()\[\]∞+-]|@or+and+but|u\b|[a-z]\b| ?inf\w*){0,24}"
WRONG_END = translatable("The boundary is right, but not whether the boundary itself is included.")
WRONG_WAY = translatable("The boundary is right, but the inequality points the wrong way.")
WRONG_JOIN = translatable('The boundaries are right, but they are joined wrongly: "and" and "or" are mixed up.')


@dataclass(frozen=True)
class InequalityKey(ValueKey):
    kind = translatable("inequality")
    order = 40

    left: Expr
    relation: str
    right: Expr

    @classmethod
    def read(cls, answer: Reading, problem: Problem) -> Sequence[ValueKey]:
        bounds = (_bound(each) for each in answer.mentions if each.relation != "=")
        return [cls(*bound) for bound in bounds if bound]

    @property
    def latex(self) -> str:
        left, right = as_latex(self.left, self.written), as_latex(self.right, self.written)
        return f"{left} {RELATIONS.get(self.relation, self.relation)} {right}"

    def could_be(self, mention: Mention) -> bool:
        return mention.left is not None and bool(mention.expr.letters or mention.left.expr.letters)

    def matches(self, mention: Mention) -> bool:
        return self._relation_in(mention) == self.relation

    def why_not(self, mention: Mention) -> str:
        said = self._relation_in(mention)
        if said in OTHER_END and self.relation in OTHER_END:
            return WRONG_END if OTHER_END[said] == self.relation else WRONG_WAY
        return ""

    def claims_in(self, reading: Reading, problem: Problem, wanted: int) -> list[Mention]:
        offered = [each for each in reading.mentions if self.could_be(each) and is_offered(reading, problem, each)]
        # "x > 4, because 5 is more than 4" and "x > 4, so x = 5 works" end on no inequality of their own.
        offered = [each for each in offered if each.relation != "="] or offered
        offered = [each for each in offered if not problem.quotes(each, reading)]
        if not offered:
            return final_claims(reading, problem, lambda each: each.expr.form is not None and not each.left, 1)
        claims = [offered.pop()]
        while offered and _is_solved(offered[-1]) and (len(claims) < wanted or _are_joined(reading, offered, claims)):
            claims.insert(0, offered.pop())
        return claims

    @classmethod
    def attempt(cls, keys: Mapping[int, Self], reading: Reading, problem: Problem) -> Attempt:
        attempt = super().attempt(keys, reading, problem)
        bounds = sorted((key.right.value or 0, key.relation) for key in keys.values())
        if not (len(attempt.matched) == len(attempt.claims) == len(keys) == 2) or "≠" in (bounds[0][1], bounds[1][1]):
            return attempt
        first, second = attempt.claims
        gap = reading.text[first.end : second.start]
        is_outside = bounds[0][1] in "<≤"
        is_chained = second.left is first
        is_wrong = (
            is_chained or reading.language.finds("@and", gap) if is_outside else reading.language.finds("@or", gap)
        )
        return replace(attempt, matched=frozenset(), wrong=1, why_not=WRONG_JOIN) if is_wrong else attempt

    def is_told(self, reading: Reading, problem: Problem, since: int, is_familiar: bool) -> bool:
        return any(
            self.matches(each) and not problem.quotes(each, reading) for each in reading.mentions if each.end > since
        )

    def _relation_in(self, mention: Mention) -> str:
        """How the mention relates the key's two sides, if it is about them."""
        if not (bound := _bound(mention)):
            return ""
        left, relation, right = bound
        is_any_letter = self.left.start == self.left.end and left.op == "letter"  # the key [0, ∞) names none
        if (is_any_letter or left.equals(self.left)) and right.equals(self.right):
            return relation
        if left.equals(self.right) and right.equals(self.left):
            return MIRRORED[relation]
        # A region may be rearranged, but 2x < 8 is not yet x < 4.
        is_a_region = len(self.left.letters | self.right.letters) > 1
        scale = is_a_region and scale_between(difference(left, right), difference(self.left, self.right))
        return "" if not scale else relation if scale > 0 else MIRRORED[relation]


def _bound(mention: Mention) -> tuple[Expr, str, Expr] | None:
    """With the unknown on the left."""
    if not mention.left:
        return None
    left, right = mention.left.expr, mention.expr
    is_turned = right.letters and not left.letters
    return (right, MIRRORED[mention.relation], left) if is_turned else (left, mention.relation, right)


def _is_solved(mention: Mention) -> bool:
    bound = _bound(mention)
    return bool(bound and (bound[0].op == "letter" or len(bound[0].letters | bound[2].letters) > 1))


def _are_joined(reading: Reading, earlier: Sequence[Mention], claims: Sequence[Mention]) -> bool:
    gap = comparable(reading.text[earlier[-1].end : (claims[0].left or claims[0]).start])
    return "\n" not in gap and bool(reading.language.pattern(BETWEEN_BOUNDS).fullmatch(gap))
