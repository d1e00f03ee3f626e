"""A number with a unit, such as 0.25 A or 2 hours 30 minutes. Any unit of the same thing will do."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from pedagogy.answers.amounts import decimal_places, magnitude, rounds_to
from pedagogy.answers.kinds.number import NumberKey
from pedagogy.answers.problems import Problem
from pedagogy.answers.values import ValueKey
from pedagogy.notation.expressions import Expr, Number, is_close
from pedagogy.notation.reading import Mention
from translatable import translatable

NO_UNIT = translatable("The value is right, but the problem asks for a unit and none is given.")
OTHER_QUANTITY = translatable("The number is right, but its unit is wrong: it measures something else.")
OTHER_SIZE = translatable("The digits are right, but the unit or the power of ten makes it the wrong size.")
NOT_AS_ASKED = translatable("The amount is right, but it is not in the unit that the problem asks for.")


@dataclass(frozen=True)
class QuantityKey(NumberKey):
    kind = translatable("quantity")
    order = 74

    needs_a_unit: bool = False
    is_converting: bool = False  # the problem gives the amount in another unit, so only this unit is a secret
    is_a_change: bool = False  # a rise of 20 °C is one of 20 K

    @classmethod
    def read_value(cls, mention: Mention, problem: Problem) -> ValueKey | None:
        is_measured = mention.unit and mention.unit.dimensions and mention.expr.value is not None
        return cls.of(mention, problem) if is_measured else None

    @classmethod
    def of(cls, mention: Mention, problem: Problem) -> Self:
        key = super().of(mention, problem)
        if not (mention.unit and mention.unit.dimensions):
            return key
        is_converting = any(
            given.unit and given.unit != mention.unit and key.matches(given) for given in problem.reading.mentions
        )
        return replace(
            key,
            needs_its_unit=is_converting or key.needs_its_unit or mention.unit in problem.units_to_answer_in,
            is_converting=is_converting or key.needs_its_unit,
            needs_a_unit=problem.asks("@give_the_unit"),
            is_a_change=problem.language.finds("@change", problem.asking),
        )

    @property
    def latex(self) -> str:
        return super().latex + (rf"\ {self.unit.latex}" if self.unit and self.unit.latex else "")

    @property
    def terms(self) -> str:
        unit = (
            translatable("in this unit")
            if self.needs_its_unit
            else translatable("with a unit")
            if self.needs_a_unit
            else ""
        )
        return ", ".join(filter(None, [unit, super().terms]))

    def could_be(self, mention: Mention) -> bool:
        return super().could_be(mention) or _has_a_power_of_ten(mention.expr) or bool(self._as_duration(mention))

    def matches(self, mention: Mention) -> bool:
        if self.needs_a_unit and not mention.unit:
            return False
        is_other_scale = self.needs_its_unit and mention.unit and self.unit and mention.unit.zero != self.unit.zero
        return not (is_other_scale and not self._is_plain_degrees(mention)) and super().matches(mention)

    def is_given_away_by(self, mention: Mention) -> bool:
        secrets = (NO_UNIT,) if self.is_converting else (NO_UNIT, NOT_AS_ASKED)
        return self.matches(mention) or self.why_not(mention) in secrets

    def why_not(self, mention: Mention) -> str:
        value, target = mention.expr.value, self.expr.value
        if value is None or target is None or not self.could_be(mention):
            return ""
        if not (mention.unit and self.unit):
            return NO_UNIT if self.needs_a_unit and self.is_near(value, mention) else ""
        converted = mention.unit.convert(value, self.unit)
        if converted is None:
            # A time or a mass on the way to the answer is a step, and not a try with the wrong unit.
            return OTHER_QUANTITY if self.is_near(value, mention) else ""
        if self.is_near(converted, mention):
            return NOT_AS_ASKED if self.needs_its_unit else ""
        is_shifted = target and converted and _is_a_power_of_ten(converted / target)
        return OTHER_SIZE if is_shifted or self.is_near(value, mention) else ""

    def values_of(self, mention: Mention) -> list[Number]:
        if duration := self._as_duration(mention):
            return duration
        is_same_step = self.is_a_change and mention.unit and self.unit and mention.unit.steps_as(self.unit)
        if is_same_step or self._is_plain_degrees(mention):
            return super().values_of(replace(mention, unit=None))
        return super().values_of(mention)

    def is_near(self, value: Number, mention: Mention) -> bool:
        return super().is_near(value, mention) or self._is_converted_and_rounded(mention)

    def _is_converted_and_rounded(self, mention: Mention) -> bool:
        """298 K is 25 °C, and 13.9 m/s is 50 km/h, as nearly as three figures can say."""
        said, target = mention.expr.value, self.expr.value
        if not (mention.unit and self.unit and said and target is not None):
            return False
        exact = self.unit.convert(target, mention.unit)
        in_kelvin = exact is not None and "K" in (mention.unit.symbol, self.unit.symbol)
        if in_kelvin and abs(said - (exact or 0)) == Fraction(15, 100):  # some schools add 273, and some 273.15
            return True
        if exact is None or (mention.unit.zero == self.unit.zero and _is_a_power_of_ten(exact / (target or 1))):
            return False
        places = max(decimal_places(said) or 0, 2 - magnitude(said))
        return decimal_places(exact) != 0 and rounds_to(exact, said, places)

    def _is_plain_degrees(self, mention: Mention) -> bool:
        """True of "25 degrees" for 25 °C, and the other way round."""
        symbols = {unit.symbol for unit in (mention.unit, self.unit) if unit}
        return symbols in ({"°", "°C"}, {"°", "°F"})

    def _as_duration(self, mention: Mention) -> list[Number]:
        """2:30 is hours and minutes, or for a key in minutes it may be minutes and seconds."""
        parts, symbol = mention.expr.args, self.unit.symbol if self.unit else ""
        if mention.expr.op != "ratio" or len(parts) != 2 or parts[1].end - parts[1].start != 2:
            return []
        value = parts[0].number + parts[1].number / 60
        return [value] if symbol == "h" else [value, value * 60] if symbol == "min" else []


def _has_a_power_of_ten(expr: Expr) -> bool:
    """24 * 10³ is not standard form, but it is a finished measurement."""
    factors = expr.args if expr.op == "product" else (expr,)
    is_power = factors[-1].op == "power" and factors[-1].args[0].number == 10
    return is_power and expr.value is not None and len(factors) <= 2 and all(each.form for each in factors[:-1])


def _is_a_power_of_ten(number: Number) -> bool:
    return number > 0 and is_close(number, Fraction(10) ** magnitude(number))
