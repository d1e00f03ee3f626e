"""A number, in any of the ways to write it."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from pedagogy.answers.amounts import Tolerance, is_near
from pedagogy.answers.claims import final_claims
from pedagogy.answers.number_telling import tells_number
from pedagogy.answers.problems import Problem
from pedagogy.answers.values import ValueKey
from pedagogy.notation.expressions import Expr, Form, Number
from pedagogy.notation.reading import Mention, Reading
from pedagogy.notation.typesetting import as_latex
from pedagogy.notation.units import Unit
from translatable import translatable


@dataclass(frozen=True)
class NumberKey(ValueKey):
    kind = translatable("number")
    order = 80

    expr: Expr
    unit: Unit | None = None
    name: str = ""  # the y of a point or of a system's solution, where x and y cannot be swapped
    place: int | None = None
    needs_its_form: bool = False  # the task is to rewrite a number, so an equal one is not yet the answer
    needs_its_unit: bool = False  # the task is to convert
    is_percentage: bool = False
    or_else: Number | None = None
    tolerance: Tolerance | None = None

    @classmethod
    def read_value(cls, mention: Mention, problem: Problem) -> ValueKey | None:
        return cls.of(mention, problem) if mention.expr.value is not None else None

    @classmethod
    def of(cls, mention: Mention, problem: Problem) -> Self:
        expr, givens = mention.expr, problem.reading.mentions
        is_rewriting = any(given.expr.form not in (None, expr.form) and given.expr.equals(expr) for given in givens)
        unit = mention.unit or problem.unit_asked_for
        is_converting = unit is not None and any(
            given.unit and given.unit != unit and NumberKey(expr, unit).matches(given) for given in givens
        )
        return cls(
            expr,
            unit=unit,
            needs_its_unit=is_converting,
            name=mention.name,
            place=mention.place,
            needs_its_form=expr.form is not None and (is_rewriting or problem.asks_for(expr.form)),
            is_percentage=expr.form is Form.PERCENT or problem.asks("@percentage"),
            or_else=mention.or_else,
            tolerance=problem.tolerance,
        )

    @property
    def family(self) -> type[ValueKey]:
        return NumberKey

    @property
    def latex(self) -> str:
        return f"{self.name} = " * bool(self.name) + as_latex(self.expr, self.written)

    @property
    def terms(self) -> str:
        near = translatable("give or take {tolerance}").format(tolerance=self.tolerance)
        return ", ".join([translatable("in this form")] * self.needs_its_form + [near] * bool(self.tolerance))

    def could_be(self, mention: Mention) -> bool:
        return mention.expr.form is not None

    def matches(self, mention: Mention) -> bool:
        if not self.could_be(mention) or (self.needs_its_form and not self._has_its_form(mention.expr)):
            return False
        return any(self.is_near(value, mention) for value in self.values_of(mention))

    def is_given_away_by(self, mention: Mention) -> bool:
        """The guard may hold more than the marker accepts, and never less."""
        return self.matches(mention)

    def is_in_its_place(self, claim: Mention) -> bool:
        return not self.name or (claim.name == self.name if claim.name else claim.place in (None, self.place))

    def claims_in(self, reading: Reading, problem: Problem, wanted: int) -> list[Mention]:
        return final_claims(reading, problem, self.could_be, wanted, is_number=True, has_unit=self.unit is not None)

    def is_told(self, reading: Reading, problem: Problem, since: int, is_familiar: bool) -> bool:
        return tells_number(reading, self, problem, since, is_familiar)

    def values_of(self, mention: Mention) -> list[Number]:
        """What the mention may be worth, in the key's unit."""
        values = [value for value in (mention.expr.value, mention.or_else) if value is not None]
        if mention.unit and self.unit:
            if self.needs_its_unit and mention.unit.size != self.unit.size:
                return []
            converted = (mention.unit.convert(value, self.unit) for value in values)
            return [value for value in converted if value is not None]
        if self.is_percentage and not mention.unit:
            # To "what percentage?", 40, 40% and 0.4 are one answer, whichever the key says.
            return values + [value / 100 if self.expr.form is Form.PERCENT else value * 100 for value in values]
        return values

    def is_near(self, value: Number, mention: Mention) -> bool:
        scale = 100 if self.expr.form is Form.PERCENT else 1  # a tolerance of 1 on 40% runs from 39% to 41%
        return any(
            is_near(value, target, mention.expr.form)
            or bool(self.tolerance and self.tolerance.allows(value * scale, target * scale))
            for target in (self.expr.value, self.or_else)
            if target is not None
        )

    def _has_its_form(self, expr: Expr) -> bool:
        if self.expr.form is Form.PERCENT and expr.form is Form.DECIMAL:
            return not expr.equals(self.expr)
        return expr.form is self.expr.form and _under_roots(expr) <= _under_roots(self.expr)


def _under_roots(expr: Expr) -> Number:
    return sum(node.args[0].value or 0 for node in expr.walk() if node.op == "sqrt") + Fraction(0)
