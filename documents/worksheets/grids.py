"""Rewrites an answer sheet's grids as numbered lines. A grid's cells are parted by rules, or in a PDF only by tabs."""

import re
from collections.abc import Iterator
from itertools import groupby

from documents.worksheets.layout import COLUMNS, RULE
from documents.worksheets.words import pattern

Rows = list[list[str]]

NUMBER = pattern(r"(?:@question\.? ?)?\(?(\d{1,3})[.):]?")
NUMBER_AND_ANSWER = re.compile(r"(\d{1,3}) +(\S.*)")
LAST_CELL_IS_A_NUMBER = re.compile(r"(\t.+)\t(\d{1,2})$")


def as_lists(lines: list[str]) -> Iterator[str]:
    """Whatever is no grid of answers comes back as it is."""
    lines = [*_with_marks_named(lines)]
    # The last rows of a grid without rules may hold one cell each: a number, and its answer.
    lone = {
        at + step
        for at, line in enumerate(lines)
        if at and "\t" in lines[at - 1] and _is_lone(lines[at : at + 2])
        for step in (0, 1)
    }
    for is_in_cells, group in groupby(enumerate(lines), key=lambda each: each[0] in lone or _has_cells(each[1])):
        run = [line for _, line in group]
        rows = [_cells(line) for line in run if not RULE.fullmatch(line)] if is_in_cells else []
        listed = (_side_by_side(rows) or _numbers_on_top(rows)) if rows else None
        yield from run if listed is None else listed


def _has_cells(line: str) -> bool:
    return line.startswith("|") or "\t" in line


def _is_lone(pair: list[str]) -> bool:
    return bool(NUMBER.fullmatch(pair[0])) and not _has_cells(pair[-1])


def _with_marks_named(lines: list[str]) -> Iterator[str]:
    """Without rules, the 2 under the heading "Marks" would be read as part of the answer."""
    has_marks = False
    for line in lines:
        cells = _cells(line)
        has_marks |= len(cells) > 2 and not line.startswith("|") and bool(COLUMNS["marks"].fullmatch(cells[-1]))
        yield LAST_CELL_IS_A_NUMBER.sub(r"\1 [\2 marks]", line) if has_marks else line


def _cells(line: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", line[1:].removesuffix("|")) if line.startswith("|") else line.split("\t")
    return [cell.removeprefix("# ").replace(r"\|", "|").replace("<br>", " ").strip(" *") for cell in cells]


def _side_by_side(rows: Rows) -> list[str] | None:
    """Rows such as | 1 | B | 5 | D | or | 1 B | 5 D |, numbered along the rows or down the columns."""
    body = rows if rows[0][0][:1].isdigit() or NUMBER.fullmatch(rows[0][0]) else rows[1:]
    filled = [[cell for cell in row if cell] for row in body]
    if all(NUMBER_AND_ANSWER.fullmatch(cell) for row in filled for cell in row):
        body = [[piece for cell in row for piece in cell.split(maxsplit=1)] for row in filled]
    placed = [(at, row[at], row[at + 1 : at + 2]) for row in body for at in range(0, len(row), 2) if row[at]]
    if not any(at for at, _, _ in placed):
        return None
    for order in (placed, sorted(placed, key=lambda each: each[0])):
        if numbers := _counted([cell for _, cell, _ in order]):
            return [f"{number}. {''.join(answer)}" for number, (_, _, answer) in zip(numbers, order, strict=True)]
    return None


def _numbers_on_top(rows: Rows) -> list[str] | None:
    """A row of numbers, a row of their answers and perhaps one of marks, as many times as it takes."""
    top = rows[0]
    if re.fullmatch(r"[a-z]|\\\(.\\\)", top[0]):
        return None  # a table of values for x, which is itself an answer
    first = 0 if NUMBER.fullmatch(top[0]) else 1
    listed: list[str] = []
    is_a_grid = False
    while len(rows) > 1 and (numbers := _counted([cell for cell in rows[0][first:] if cell])):
        if not is_a_grid and len(numbers) < 3 - first:
            break
        has_marks = bool(first and rows[2:] and COLUMNS["marks"].fullmatch(rows[2][0]))
        (top, answers, *below), rows, is_a_grid = rows[: 2 + has_marks], rows[2 + has_marks :], True
        if len(answers) != len(top):
            continue  # a cell is empty, and there is no telling which
        marks = below[0] if below and len(below[0]) == len(top) else [""] * len(top)
        for number, answer, mark in zip(numbers, answers[first:], marks[first:], strict=False):
            listed.append(f"{number}. {answer}" + f" [{mark} marks]" * mark.isdigit())
    return [*listed, *map("\t".join, rows)] if is_a_grid else None


def _counted(cells: list[str]) -> list[int]:
    """The cells' numbers, if they count up by ones."""
    numbers = [int(found[1]) for cell in cells if (found := NUMBER.fullmatch(cell))]
    return numbers if numbers and numbers == [*range(numbers[0], numbers[0] + len(cells))] else []
