"""Reads a unit of science, with its prefixes, products and powers: mA, kg/m³, J kg⁻¹ K⁻¹.

pint says what each symbol measures and how large it is. It is asked only about the symbols listed here, since it would
also take "are", "in" and "a" for units, and it is loaded only when one of them turns up.
"""

import functools
import math
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from typing import Any

import cachetools.func

from pedagogy.languages import ANY_LANGUAGE
from pedagogy.languages.language import as_written
from pedagogy.notation import units
from pedagogy.notation.plain import fold
from pedagogy.notation.units import Unit

PREFIXES = ("", "T", "G", "M", "k", "h", "d", "c", "m", "μ", "n", "p")
PREFIXED = "m g s A V W J N Pa Hz Ω C F T Wb mol L l eV Wh Ah cal Bq Gy Sv M bar"
SYMBOLS = {prefix + symbol for symbol in PREFIXED.split() for prefix in PREFIXES} - {"ps", "hs", "ds", "cs", "pl"}
SYMBOLS |= {"K", "H", "mH", "atm", "mmHg", "psi", "Torr", "t", "ha", "Da", "ly", "cc", "Å"}
# As they are typed without a Greek keyboard, or without the shift key where that cannot change the meaning.
SPELLINGS = {f"u{symbol}": f"μ{symbol}" for symbol in ("A", "C", "F", "V", "m", "g", "L", "mol")}
SPELLINGS |= {each.lower(): each for each in ("W", "V", "Hz", "Pa", "kW", "kV", "kPa", "kHz", "kWh", "mA", "kN", "eV")}
SPELLINGS |= {"KW": "kW", "KPa": "kPa", "Kpa": "kPa", "KHz": "kHz", "KN": "kN", "KWh": "kWh"}
NAMES = {fold(name): symbol for name, symbol in ANY_LANGUAGE.table("science_units").items()}
NAMES |= {
    fold(prefix) + name: short + symbol
    for prefix, short in ANY_LANGUAGE.table("prefixes").items()
    for name, symbol in [*NAMES.items(), *((fold(name), each) for name, each in units.NAMES.items())]
    if short + symbol in SYMBOLS
}
NAMES |= {"kohm": "kΩ"}
# Degrees are not a multiple of anything, and pint gives an angle no dimension.
TEMPERATURE, ANGLE = (("temperature", 1),), (("angle", 1),)
SCALES = {
    "K": Unit("degrees", Fraction(1), dimensions=TEMPERATURE, symbol="K"),
    "°C": Unit("degrees", Fraction(1), dimensions=TEMPERATURE, symbol="°C", zero=Fraction("273.15")),
    "°F": Unit("degrees", Fraction(5, 9), dimensions=TEMPERATURE, symbol="°F", zero=Fraction("459.67") * 5 / 9),
    "°": Unit("degrees", Fraction(1), dimensions=ANGLE, symbol="°"),
    "rad": Unit("degrees", Fraction(180 / math.pi), dimensions=ANGLE, symbol="rad"),
}
# A year is twelve equal months, whatever the calendar says.
SCALES |= {
    name: Unit("time", days * 86400, dimensions=(("time", 1),), symbol=name)
    for name, days in {"year": Fraction(365), "month": Fraction(365, 12)}.items()
}
# Each everyday measure's dimensions, and the size of its base unit in SI.
EVERYDAY = {
    "length": ({"length": 1}, Fraction(1)),
    "mass": ({"mass": 1}, Fraction(1, 1000)),
    "volume": ({"length": 3}, Fraction(1, 1000)),
    "time": ({"time": 1}, Fraction(1)),
    "force": ({"length": 1, "mass": 1, "time": -2}, Fraction(1)),
    "energy": ({"length": 2, "mass": 1, "time": -2}, Fraction(1)),
}
CAPITALISED = {"n": "N", "j": "J", "kj": "kJ", "l": "L", "ml": "mL"}
CELSIUS, FAHRENHEIT = (as_written(ANY_LANGUAGE.listed("science_units", scale)) for scale in ("°C", "°F"))
EACH = as_written(ANY_LANGUAGE.listed("cues", "each"))
DEGREES = as_written([*ANY_LANGUAGE.listed("units", "°"), "degrees", "deg", "°"])
SCALE = re.compile(rf"(?i){DEGREES} ?(?:(?P<C>{CELSIUS}|C\b)|(?P<F>{FAHRENHEIT}|F\b)|K\b)")
WORD = re.compile(r"(?:μ ?)?[^\W\d_]{1,24}+(?!'\w)")
POWER = re.compile(
    rf"\^\(([-+]?\d)\)|\^([-+]?\d)|(-[1-4]|[23])(?![\d.,]?\d)| (?P<square>{units.SQUARE})| {units.CUBIC}"
)
POWER_FIRST = re.compile(rf"(?i)(?:(?P<square>{units.SQUARE})|{units.CUBIC})\.? ?")
BETWEEN = re.compile(rf"(?P<per> ?/{{1,2}} ?\(?| (?:{units.PER}|{EACH}) )| ?[×*] ?|[. -]|(?=[^\W\d]|°)")
MOST_TERMS = 6


def science_unit_at(text: str, position: int, *, is_about_heat: bool = False) -> tuple[Unit, int] | None:
    """The unit written at this place, and where it ends. C is a coulomb unless the problem `is_about_heat`."""
    terms: list[tuple[Unit, int]] = []
    start, end, sign = position + text.startswith(" ", position), position, 1
    while len(terms) < MOST_TERMS and (found := _terms_at(text, start, is_about_heat, is_first=not terms)):
        if sign < 0 and found[0][0][0].symbol in ("day", "week", "month", "year"):
            break  # "5 km a day" is 5 km
        terms += [(unit, power * sign) for unit, power in found[0]]
        end = found[1] + (text.startswith(")", found[1]) and "/(" in text[position : found[1]].replace(" ", ""))
        if not (between := BETWEEN.match(text, end)):
            break
        start, sign = between.end(), -1 if between["per"] else sign
    return (_product(terms), end) if terms else None


def _terms_at(text: str, start: int, is_about_heat: bool, is_first: bool) -> tuple[list[tuple[Unit, int]], int] | None:
    """The units in one word, each with its power."""
    first = POWER_FIRST.match(text, start)
    start = first.end() if first else start
    if not (named := _named_at(text, start, is_about_heat, is_first)):
        return None
    terms, end = named
    if first:
        power = 2 if first["square"] else 3
    elif raised := POWER.match(text, end):
        power, end = int(raised[1] or raised[2] or raised[3] or (2 if raised["square"] else 3)), raised.end()
    else:
        power = 1
    return [*terms[:-1], (terms[-1][0], terms[-1][1] * power)], end


def _named_at(text: str, start: int, is_about_heat: bool, is_first: bool) -> tuple[list[tuple[Unit, int]], int] | None:
    if scale := SCALE.match(text, start):
        return [(SCALES["°C" if scale["C"] else "°F" if scale["F"] else "K"], 1)], scale.end()
    word = WORD.match(text, start)
    name, end = (word[0].replace(" ", ""), word.end()) if word else ("", start)
    ends_the_phrase = not re.match(r" ?[^\W\d]{2}| =", text[end : end + 3])
    if not is_first and (re.match(" ?=", text[end : end + 2]) or (name == "A" and not ends_the_phrase)):
        return None  # the next line of working, or the next sentence
    if is_about_heat and name in ("C", "F", "c", "f"):
        return [(SCALES[f"°{name.upper()}"], 1)], end
    has_a_power = bool(re.match(r"\^?\(?-\d", text[end : end + 4]))
    if name in ("ms", "kmh") and has_a_power:
        return [(_unit(name[:-1]), 1), (_unit(name[-1]), 1)], end
    singular = fold(name).removesuffix("s")
    symbol = name if name in SYMBOLS else SPELLINGS.get(name) or NAMES.get(fold(name)) or NAMES.get(singular)
    if symbol := symbol or ("A" if name == "a" and ends_the_phrase and is_first else ""):
        return [(_unit(symbol), 1)], end
    if everyday := units.named_unit_at(text, start):
        unit, end = everyday
        if unit.measures == "money":
            return None
        return [(_unit(unit.symbol), 1), *([(_unit(unit.per.symbol), -1)] if unit.per else [])], end
    # Nm, kgm/s and gcm^-3 run their symbols together, but "Ms" and "gas" are words.
    if (
        has_a_power
        or "/" in text[start - 1 : start] + text[end : end + 1]
        or (len(name) <= 3 and name[:1] == "N" and name != "No")
    ):
        cuts = [at for at in range(1, len(name)) if name[:at] in SYMBOLS and name[at:] in SYMBOLS]
        if name.endswith("ms") and name[:-2] in SYMBOLS:
            return [(_unit(each), 1) for each in (name[:-2], "m", "s")], end
        if cuts:
            return [(_unit(name[: cuts[-1]]), 1), (_unit(name[cuts[-1] :]), 1)], end
    return None


def _product(terms: list[tuple[Unit, int]]) -> Unit:
    if len(terms) == 1 and terms[0][1] == 1:
        return terms[0][0]
    dimensions: Counter[str] = Counter()
    for unit, power in terms:
        dimensions.update({name: each * power for name, each in unit.dimensions})
    return Unit(
        "",
        math.prod((unit.size**power for unit, power in terms), start=Fraction(1)),
        dimensions=tuple(sorted(pair for pair in dimensions.items() if pair[1])) or (("ratio", 1),),
        symbol=" ".join(unit.symbol + f"^{power}" * (power != 1) for unit, power in terms),
    )


@functools.cache  # only ever given a symbol from the lists above
def _unit(symbol: str) -> Unit:
    if scale := SCALES.get(symbol) or SCALES.get(symbol.upper() if symbol.startswith("°") else ""):
        return scale
    own = next((small for small, capital in CAPITALISED.items() if capital == symbol), symbol)
    if (everyday := units.BY_SYMBOL.get(own)) and everyday.measures in EVERYDAY:
        dimensions, size = EVERYDAY[everyday.measures]
        shown = CAPITALISED.get(own, own)
        return replace(everyday, size=everyday.size * size, dimensions=tuple(dimensions.items()), symbol=shown)
    one = _registry().Quantity(1, {"Torr": "torr"}.get(symbol, symbol)).to_base_units()
    powers = tuple(sorted((name.strip("[]"), int(power)) for name, power in one.dimensionality.items()))
    measures = "time" if powers == (("time", 1),) else ""
    return Unit(measures, Fraction(f"{one.magnitude:.12g}"), dimensions=powers, symbol=symbol)


@cachetools.func.lru_cache(maxsize=None)
def _registry() -> Any:
    import pint

    return pint.UnitRegistry()
