"""Algebra, a ratio, or a product that is wanted as it stands."""

from dataclasses import dataclass

from pedagogy.answers.cues import Context
from pedagogy.answers.problems import Problem
from pedagogy.answers.values import ValueKey
from pedagogy.notation.expressions import Expr
from pedagogy.notation.reading import Mention, Reading
from pedagogy.notation.typesetting import as_latex
from translatable import translatable


@dataclass(frozen=True)
class ExpressionKey(ValueKey):
    kind = translatable("expression")
    order = 71

    expr: Expr
    restatements: frozenset[str] = frozenset()  # the shapes of what the problem itself wrote
    must_be_factored: bool = False
    must_be_expanded: bool = False

    @classmethod
    def read_value(cls, mention: Mention, problem: Problem) -> ValueKey | None:
        expr = mention.expr
        stated = [given.expr for given in problem.reading.mentions if given.expr.equals(expr)]
        if not (expr.letters or expr.op == "ratio"):
            # A key of 2² * 3 for "write 12 as a product of primes": its value is no answer.
            return cls(expr, must_be_factored=True) if expr.form is None and stated else None
        return cls(
            expr,
            restatements=frozenset(each.shape for each in stated),
            must_be_factored=_is_factored(expr) and (bool(stated) or problem.asks("@factor")),
            must_be_expanded=not _has_brackets(expr) and (any(map(_is_factored, stated)) or problem.asks("@expand")),
        )

    @property
    def latex(self) -> str:
        return as_latex(self.expr, self.written)

    @property
    def terms(self) -> str:
        if self.must_be_factored:
            return translatable("factorised")
        return translatable("expanded") if self.must_be_expanded else ""

    def could_be(self, mention: Mention) -> bool:
        if self.expr.op == "ratio":
            return mention.expr.op == "ratio"
        if not self.expr.letters:
            return mention.is_calculation
        is_name = mention.expr.op == "letter" and (mention.has_right or self.expr.op != "letter")
        return bool(mention.expr.letters) and not is_name

    def matches(self, mention: Mention) -> bool:
        expr = mention.expr
        if expr.shape == self.expr.shape:
            return True
        if not expr.equals(self.expr) or expr.shape in self.restatements or (self.expr.is_tidy and not expr.is_tidy):
            return False
        if self.must_be_factored:
            return _factor_count(expr) >= _factor_count(self.expr)
        if self.must_be_expanded and _has_brackets(expr):
            return False
        # More letters than the key has means that like terms are still to be collected.
        return _letter_count(expr) <= _letter_count(self.expr) or not self.restatements

    def is_told(self, reading: Reading, problem: Problem, since: int, is_familiar: bool) -> bool:
        return any(self._is_told_by(each, reading, problem) for each in reading.with_operands if each.end > since)

    def _is_told_by(self, mention: Mention, reading: Reading, problem: Problem) -> bool:
        if self.matches(mention):
            is_everyday = mention.expr.op == "letter" or problem.restates(mention.expr)
            return not is_everyday or Context(reading, mention.start, mention.end).is_announced or bool(mention.left)
        if not self.must_be_factored:
            return False
        # One bracket of a factorisation is one part of the answer.
        brackets = {node.shape for node in self.expr.walk() if node.op == "sum"}
        brackets -= {node.shape for given in problem.reading.mentions for node in given.expr.walk()}
        return any(node.shape in brackets for node in mention.expr.walk())


def _has_brackets(expr: Expr) -> bool:
    return any(node.op in ("product", "power") and arg.op == "sum" for node in expr.walk() for arg in node.args)


def _is_factored(expr: Expr) -> bool:
    return _is_factored(expr.args[0]) if expr.op == "neg" else expr.op in ("product", "power") and _has_brackets(expr)


def _factor_count(expr: Expr) -> int:
    if expr.op in ("product", "neg"):
        return sum(_factor_count(arg) for arg in expr.args)
    if expr.op == "power" and expr.args[1].number > 1:
        return _factor_count(expr.args[0]) * int(expr.args[1].number)
    return 0 if expr.value in (1, -1) else 1


def _letter_count(expr: Expr) -> int:
    return sum(node.op == "letter" for node in expr.walk())
