"""A matrix, in LaTeX, in nested brackets, or a row to a line."""

from collections.abc import Sequence
from dataclasses import dataclass

from pedagogy.answers.cues import Context
from pedagogy.answers.key import Found, Key
from pedagogy.answers.problems import Problem
from pedagogy.notation.expressions import Expr
from pedagogy.notation.lists import Grid, are_equal, grids_in, number_lists
from pedagogy.notation.reading import Reading
from pedagogy.notation.typesetting import rows_as_latex
from translatable import translatable

OTHER_PLACES = translatable("The entries are right, but they are in the wrong places.")
OTHER_SHAPE = translatable("It has the wrong number of rows or columns.")
ONE_ENTRY = translatable("One entry is wrong, and the rest are right.")


@dataclass(frozen=True)
class MatrixKey(Key):
    kind = translatable("matrix")
    order = 30

    rows: tuple[tuple[Expr, ...], ...]

    @classmethod
    def read(cls, answer: Reading, problem: Problem) -> Sequence[Key]:
        # Without the word, (1, 2), (3, 4) is two points.
        is_meant = problem.asks("@matrix") or "[[" in answer.text.replace(" ", "")
        grids = [grid for grid in grids_in(answer) if len(grid.rows) > 1 and len(grid.rows[0]) > 1] if is_meant else []
        return [cls(grid.rows) for grid in grids[-1:]]

    @property
    def latex(self) -> str:
        return rows_as_latex(self.rows)

    def answers_in(self, reading: Reading, problem: Problem) -> list[Found]:
        given = grids_in(problem.reading, unscaled=True)
        grids = [grid for grid in grids_in(reading) if len(grid.entries) > len(self.rows[0])]
        grids = [
            _by_columns(grid) if Context(reading, grid.start, grid.end).follows("@column.{0,8}") else grid
            for grid in grids
        ]
        return [self._compared(grid, given) for grid in grids or self._in_words(reading)]

    def _in_words(self, reading: Reading) -> list[Grid]:
        """As in "top row 3, 1 and bottom row 5, 2"."""
        lists = number_lists(reading)
        if [len(each.values) for each in lists] != list(map(len, self.rows)) or reading.language.finds(
            "@column", reading.text
        ):
            return []
        rows = tuple(tuple(Expr("number", number=value) for value in each.values) for each in lists)
        return [Grid(rows, lists[0].start, lists[-1].end)]

    def is_told(self, reading: Reading, problem: Problem, since: int, is_familiar: bool) -> bool:
        """A whole row is one part of the answer, with brackets or without."""
        given = {each.values for each in number_lists(problem.reading)}
        rows = {tuple(entry.value for entry in row) for row in self.rows}
        rows = {row for row in rows - given if len(set(row)) > 1 and set(row) != {0, 1}}
        rows.add(tuple(entry.value for row in self.rows for entry in row))
        is_listed = any(each.values in rows - given and each.end > since for each in number_lists(reading))
        return is_listed or super().is_told(reading, problem, since, is_familiar)

    def _compared(self, grid: Grid, given: Sequence[Grid]) -> Found:
        own = [entry for row in self.rows for entry in row]
        has_its_shape = list(map(len, grid.rows)) == list(map(len, self.rows))
        wrong = sum(not one.equals(other) for one, other in zip(grid.entries, own, strict=False))
        if has_its_shape and not wrong:
            reason = ""
        elif are_equal(grid.entries, own, in_any_order=True):
            reason = OTHER_PLACES
        else:
            reason = OTHER_SHAPE if not has_its_shape else ONE_ENTRY if wrong == 1 else ""
        is_given = any(are_equal(grid.entries, each.entries) for each in given)
        return Found(grid.start, grid.end, has_its_shape and not wrong, reason, is_given=is_given)


def _by_columns(grid: Grid) -> Grid:
    return Grid(tuple(zip(*grid.rows, strict=False)), grid.start, grid.end)
