"""A sum of money: £1.80, 180p or "1 pound 80"."""

from dataclasses import dataclass

from pedagogy.answers.kinds.number import NumberKey
from pedagogy.answers.problems import Problem
from pedagogy.answers.values import ValueKey
from pedagogy.notation.reading import Mention
from pedagogy.notation.units import Unit
from translatable import translatable

CURRENCIES = {"$": r"\$", "£": r"\text{£}", "€": r"\text{€}", "₹": r"\text{₹}", "¥": r"\text{¥}"}
OTHER_CURRENCY = translatable("The number is right, but the currency is wrong.")
OTHER_COIN = translatable("The digits are right, but whole units of money and their hundredths are mixed up.")


@dataclass(frozen=True)
class MoneyKey(NumberKey):
    kind = translatable("money")
    order = 73

    @classmethod
    def read_value(cls, mention: Mention, problem: Problem) -> ValueKey | None:
        is_money = mention.unit and mention.unit.measures == "money" and mention.expr.value is not None
        return cls.of(mention, problem) if is_money else None

    @property
    def latex(self) -> str:
        value = float(self.expr.value or 0)
        if not (self.unit and self.unit.symbol in CURRENCIES):
            return super().latex + r"\ \text{(cents or pence)}" * bool(self.unit and self.unit.size < 1)
        is_in_coins = value != int(value) and round(value, 2) == value
        return CURRENCIES[self.unit.symbol] + (f"{value:.2f}" if is_in_coins else super().latex)

    def matches(self, mention: Mention) -> bool:
        return super().matches(mention) and not are_two_currencies(mention.unit, self.unit)

    def is_given_away_by(self, mention: Mention) -> bool:
        return super().matches(mention)

    def why_not(self, mention: Mention) -> str:
        if super().matches(mention):
            return OTHER_CURRENCY
        value, target = mention.expr.value, self.expr.value
        is_money = mention.unit and mention.unit.measures == "money"
        return OTHER_COIN if is_money and value and target and value / target in (1, 100) else ""


def are_two_currencies(one: Unit | None, other: Unit | None) -> bool:
    return len({unit.symbol for unit in (one, other) if unit} & CURRENCIES.keys()) == 2
