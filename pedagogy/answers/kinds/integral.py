"""An indefinite integral. Any letter will do for its constant, which takes in any number added to it."""

from dataclasses import dataclass, replace

from pedagogy.answers.problems import Problem
from pedagogy.answers.values import ValueKey
from pedagogy.notation.expressions import Expr, is_close
from pedagogy.notation.reading import Mention, Reading
from pedagogy.notation.typesetting import as_latex
from translatable import translatable

NO_CONSTANT = translatable("The function is right, but the constant of integration is missing.")


@dataclass(frozen=True)
class IntegralKey(ValueKey):
    kind = translatable("integral")
    order = 70

    function: Expr

    @classmethod
    def read_value(cls, mention: Mention, problem: Problem) -> ValueKey | None:
        function, constant = _without_constant(mention.expr)
        is_new = constant in ("c", "k") and constant not in problem.reading_letters
        return cls(function) if function.letters and (is_new or (constant and problem.asks("@integrate"))) else None

    @property
    def latex(self) -> str:
        return f"{as_latex(self.function, self.written)} + C"

    @property
    def terms(self) -> str:
        return translatable("with a constant")

    def could_be(self, mention: Mention) -> bool:
        return bool(mention.expr.letters & self.function.letters) and not mention.has_right

    def matches(self, mention: Mention) -> bool:
        function, constant = _without_constant(mention.expr)
        return bool(constant) and constant not in self.function.letters and self._is_its_function(function)

    def why_not(self, mention: Mention) -> str:
        return NO_CONSTANT if self._is_its_function(mention.expr) else ""

    def is_told(self, reading: Reading, problem: Problem, since: int, is_familiar: bool) -> bool:
        return any(
            self.matches(each) or (self.why_not(each) and each.expr.op != "letter" and not problem.restates(each.expr))
            for each in reading.mentions
            if each.end > since
        )

    def _is_its_function(self, function: Expr) -> bool:
        if function.shape == self.function.shape:
            return True
        gap = Expr("sum", (function, Expr("minus", (self.function,))))
        return bool(function.letters) and all(is_close(gap.at(0), gap.at(sample)) for sample in (1, 2))


def _without_constant(expr: Expr) -> tuple[Expr, str]:
    """The sum without its lone letter, and that letter."""
    letters = [node.letter for node in expr.walk()]
    terms = expr.args if expr.op == "sum" else ()
    lone = [term for term in terms if term.letter not in ("", "x", "e") and letters.count(term.letter) == 1]
    if not lone:
        return expr, ""
    rest = tuple(term for term in terms if term is not lone[-1])
    return (replace(expr, args=rest) if rest[1:] else rest[0]), lone[-1].letter
