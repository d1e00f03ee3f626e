"""What a teacher writes in a key besides the answer: a tolerance, and the working that leads up to it."""

import re
from collections.abc import Sequence
from fractions import Fraction

from pedagogy.answers.amounts import Tolerance
from pedagogy.answers.problems import Problem
from pedagogy.notation.expressions import Form
from pedagogy.notation.reading import Mention, Reading, numbers_in

PLUS_OR_MINUS = re.compile(
    r"(?P<name>[^\d(]*)\(?(?P<value>-?\d[\d.,]*)(?P<unit>[^±(]*?) ?\(?(?:±|\+/-) ?"
    r"(?P<margin>\d[\d.,]*)\)?(?P<its_unit>(?: ?(?:[^\W\d]|[%°]|[*×x] ?10\^)[^±]*?)?)\)?"
)
WIDEST = Fraction(1, 4)  # of the value. With a wider margin, as in "x = 3 ± 2", the sign stands for two answers


def take_tolerance(answer: str) -> tuple[str, Tolerance | None]:
    """Of "9.8 ± 0.1 m/s²" it makes "9.8 m/s²" and 0.1. Any other answer comes back as it is."""
    if not (found := PLUS_OR_MINUS.fullmatch(answer)):
        return answer, None
    is_a_share = found["its_unit"].strip() == "%" and found["unit"].strip() != "%"
    bare = found["name"] + found["value"] + (found["unit"] or ("" if is_a_share else found["its_unit"]))
    notation = Problem.read("", [bare]).notation
    value, margin = (_amount(Reading(each, notation)) for each in (bare, found["margin"] + found["its_unit"]))
    if not (value and margin):
        return answer, None
    scale = 100 if margin.expr.form is Form.PERCENT else 1
    tolerance = Tolerance(Fraction(margin.expr.value or 0) * scale, is_percentage=is_a_share)
    if value.unit and margin.unit:
        top, bottom = (margin.unit.convert(each, value.unit) for each in (tolerance.amount, Fraction(0)))
        return (answer, None) if top is None or bottom is None else (bare, Tolerance(Fraction(top - bottom)))
    is_narrow = tolerance.amount <= WIDEST * abs(Fraction(value.expr.value or 0))
    return (bare, tolerance) if is_narrow or value.unit or "%" in answer else (answer, None)


def _amount(reading: Reading) -> Mention | None:
    """The one number of a text, with its unit. A multiple of π or of a root is no measurement."""
    numbers = [each for each in reading.mentions if not each.has_right]
    return numbers[0] if len(numbers) == 1 and isinstance(numbers[0].expr.value, Fraction) else None


def without_working(values: Sequence[Mention], problem: Problem) -> list[Mention]:
    """Of "A = bh; 4 * 6; 24 cm²" it leaves 24 cm². Working is a sum whose result follows, and all that leads to it."""
    sums = [
        each for at, each in enumerate(values) if any(_is_result_of(each, later, problem) for later in values[at + 1 :])
    ]
    sums += [each.left for each in values if each.left and _is_result_of(each.left, each, problem)]

    def is_working(mention: Mention) -> bool:
        later = [each for each in sums if each.start >= mention.start]
        is_a_formula = bool(mention.expr.letters and mention.name)
        is_unnamed = not (mention.unit or mention.name) and mention.place is None
        is_used = is_unnamed and any(mention.expr.equals(used) for each in later for used in numbers_in(each.expr))
        return any(each is mention for each in sums) or (bool(later) and (is_a_formula or is_used))

    return [each for each in values if not is_working(each)]


def _is_result_of(worked: Mention, result: Mention, problem: Problem) -> bool:
    """A number that the problem gives is no result: to "Write 24 as a product", the sum is the answer."""
    is_a_number = result.expr.form is not None and not problem.states(result.expr)
    is_a_sum = not worked.expr.letters and (worked.is_calculation or bool(result.unit and not worked.unit))
    is_the_same_unknown = worked.place == result.place and (not result.name or worked.name in ("", result.name))
    return is_a_number and is_a_sum and is_the_same_unknown and worked.expr.equals(result.expr)
