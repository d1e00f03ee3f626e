"""A vector: (3, -4), a column, or 3i - 4j."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from pedagogy.answers.key import Found, Key
from pedagogy.answers.kinds.number import NumberKey
from pedagogy.answers.problems import Problem
from pedagogy.notation.expressions import Expr
from pedagogy.notation.lists import Grid, are_equal, entry_in, grids_in
from pedagogy.notation.reading import Reading
from pedagogy.notation.typesetting import rows_as_latex
from translatable import translatable

OTHER_PLACES = translatable("The components are right, but they are in the wrong places.")
WRONG_SIGN = translatable("The sizes of the components are right, but a sign is wrong.")
AXES = {"i": 0, "î": 0, "j": 1, "ĵ": 1, "k": 2}
SIZE = r"(?:\([^()\n]{1,20}\)|[\d√][\d./√]{0,12})"
TERM = re.compile(rf"([+-]?) ?({SIZE}?) ?([iîjĵk])(?![\w'])")
SUM = re.compile(rf"(?<![\w.)])-?(?:{SIZE} ?)?[iîjĵk](?![\w'])(?: ?[+-] ?{SIZE}? ?[iîjĵk](?![\w'])){{0,5}}")
ZERO = Expr("number", number=Fraction(0))


@dataclass(frozen=True)
class VectorKey(Key):
    kind = translatable("vector")
    order = 31

    components: tuple[Expr, ...]

    @classmethod
    def read(cls, answer: Reading, problem: Problem) -> Sequence[Key]:
        is_plainly_one = re.search(r"\[\[|⟨|[iî] ?[+-].{0,14}[jĵ]\b", answer.text)
        # With no sign that it is a vector, (3, -4) is a point, whose coordinates may be given one at a time.
        if not (is_plainly_one or problem.asks("@vector")):
            return []
        found = _vectors_in(answer, size=2)
        return [cls(found[-1].entries)] if len(found) == 1 or (found and "=" in answer.text) else []

    @property
    def latex(self) -> str:
        return rows_as_latex([(each,) for each in self.components])

    def answers_in(self, reading: Reading, problem: Problem) -> list[Found]:
        size = len(self.components)
        given = _vectors_in(problem.reading, size, unscaled=True)
        is_rewriting = any(are_equal(each.entries, self.components) for each in given)
        found = []
        for vector in _vectors_in(reading, size):
            is_given = any(are_equal(vector.entries, each.entries) for each in given)
            is_right = are_equal(vector.entries, self.components)
            if is_right and is_rewriting:  # then only the problem's own way of writing it is given
                is_given = reading.text[vector.start : vector.end].replace(" ", "") in problem.text.replace(" ", "")
                is_right = not is_given
            found.append(Found(vector.start, vector.end, is_right, self._why_not(vector.entries), is_given=is_given))
        return found

    def is_told(self, reading: Reading, problem: Problem, since: int, is_familiar: bool) -> bool:
        parts = [NumberKey(each) for each in self.components if each.form and not problem.states(each)]
        return super().is_told(reading, problem, since, is_familiar) or any(
            part.is_told(reading, problem, since, is_familiar=True) for part in parts
        )

    def _why_not(self, said: Sequence[Expr]) -> str:
        if are_equal(said, self.components):
            return ""
        if are_equal(said, self.components, in_any_order=True):
            return OTHER_PLACES
        sizes = ([Expr("abs", (each,)) for each in vector] for vector in (said, self.components))
        return WRONG_SIGN if are_equal(*sizes) else ""


def _vectors_in(reading: Reading, size: int, *, unscaled: bool = False) -> list[Grid]:
    grids = grids_in(reading, join_rows=False, unscaled=unscaled)
    found = [grid for grid in grids if 1 in (len(grid.rows), len(grid.rows[0]))]
    for written in SUM.finditer(reading.text):
        terms = TERM.findall(written[0])
        sizes = {AXES[axis]: entry_in(sign + (number or "1"), reading) for sign, number, axis in terms}
        is_a_word = len(terms) == 1 and not terms[0][1]
        if len(sizes) == len(terms) and all(sizes.values()) and not is_a_word:
            row = tuple(sizes.get(axis) or ZERO for axis in range(max(size, max(sizes) + 1)))
            found.append(Grid((row,), *written.span()))
    return sorted((grid for grid in found if len(grid.entries) > 1), key=lambda grid: grid.start)
