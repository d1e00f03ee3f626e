"""Reads money and units."""

import re

from pedagogy.spoken.vocabulary import Vocabulary

AMOUNT = r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?"
MONEY = re.compile(rf"([$€£]) ?({AMOUNT})( (?:thousand|million|billion)\b)?")
_UNIT = r"(°[CF]?|¢|[^\W\d_²³]{1,3})(?![^\W²³])(?:\^?([23²³])(?!\d))?"
MEASURE = re.compile(rf"(?<![\w.^])({AMOUNT})( ?){_UNIT}(?:/{_UNIT})?(?![\^'’])")


def say_quantities(text: str, words: Vocabulary) -> str:
    text = MONEY.sub(lambda found: _money(found, words), text)
    return MEASURE.sub(lambda found: _measure(found, words), text)


def _money(found: re.Match[str], words: Vocabulary) -> str:
    sign, amount, scale = found.groups("")
    if sign not in words.money:
        return found[0]
    one, several, hundredth, hundredths = words.money[sign]
    whole, _, cents = amount.partition(".")
    if scale or len(cents) not in (0, 2):
        return f"{amount}{scale} {several}"
    large = f"{whole} {one if whole == '1' else several}"
    if not (cents := cents.lstrip("0")):
        return large
    small = f"{cents} {hundredth if cents == '1' else hundredths}"
    return small if whole == "0" else words.say("mixed", large, small).strip()


def _measure(found: re.Match[str], words: Vocabulary) -> str:
    amount, gap, unit, power, per_unit, per_power = found.groups("")
    could_be_algebra = len(unit) == 1 and unit.isalpha() and not (gap or per_unit)  # 5m + 2
    if could_be_algebra or unit not in words.units or (per_unit and per_unit not in words.units):
        return found[0]
    said = f"{amount} {_raised(words.units[unit][amount != '1'], power, words)}"
    return said + words.say("per") + _raised(words.units[per_unit][0], per_power, words) if per_unit else said


def _raised(unit: str, power: str, words: Vocabulary) -> str:
    return words.powers["2" if power in "2²" else "3"].format(unit) if power else unit
