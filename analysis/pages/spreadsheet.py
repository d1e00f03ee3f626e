"""The Report as a CSV file or a workbook. A mark is a number, and a proposed one is never in a mark's column."""

import csv
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from accounts.models import User
from analysis.pages.gradebook import Column
from analysis.pages.report import Report

Value = str | int | Decimal | None

# Where the list separator is a semicolon, Excel starts a new cell at each one, whatever the quotes say.
FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])""")
MANGLED = re.compile(r"0\d+|\d{12,}|\d+[eE]\d+")  # Excel would take these for numbers, and change them
NAMES = ("Last name", "First name", "Username")
TOTALS = ("Total", "Out of", "Percent", "Proposed, not in the total", "Problems still to mark")
HABITS = ("Messages", "Attempts to get the answer", "Commonest blocker", "Wrong tries", "Messages not analysed")
DETAILS = (
    *("Problem", "Mark", "Proposed mark", "Out of", "How it was marked", "Right first time", "Tries"),
    *("Tutor's replies", "Highest helpfulness", "Tutor gave the answer"),
)


def write_csv(report: Report, file: Any) -> None:
    file.write("\ufeff")  # without it, Excel reads UTF-8 as the local code page
    csv.writer(file).writerows(map(_for_csv, line) for line in _marks(report))


def write_xlsx(report: Report, file: Any) -> None:
    from analysis.pages import workbook  # here, or every start would pay for openpyxl's time and memory

    workbook.write({"Marks": _marks(report)} | ({"Details": _details(report)} if report.problems else {}), file)


def _marks(report: Report) -> Iterator[list[Value]]:
    book = report.gradebook
    yield [*NAMES, *map(_heading, book.columns), *(TOTALS if book.columns else ()), *HABITS]
    for line in book.lines:
        total, row = line.total, report.rows[line.student.pk]
        marks = [result.settled if result else None for _, result in line.cells]
        totals = [total.earned, total.out_of, total.percent, total.proposed, total.unsettled] if book.columns else []
        habits: list[Value] = [len(row.sent), len(row.sent.requests), row.commonest_blocker, row.sent.wrong_tries]
        yield [*_names(line.student), *marks, *totals, *habits, len(row.sent.unanalysed)]


def _details(report: Report) -> Iterator[list[Value]]:
    yield [*NAMES, *DETAILS]
    for line in report.gradebook.lines:
        for column, result in line.cells:
            if result:
                score, used = result.score, result.help
                first_time = None if score.is_right_first_time is None else int(score.is_right_first_time)
                yield [
                    *(*_names(line.student), _heading(column), result.settled, result.proposed, result.out_of),
                    *(str(result.source.label), first_time, score.tries),
                    *(used.replies, used.helpfulness, int(used.was_told_the_answer)),
                ]


def _names(student: User) -> list[str]:
    return [student.last_name, student.first_name, student.username]


def _heading(column: Column) -> str:
    problem = column.problem
    earlier = "Earlier problem " if problem.retired_at else ""
    return f"{earlier}{problem.number}. {' '.join(problem.text.split())[:60]} [{column.worth}]"


def _for_csv(value: Value) -> str:
    if isinstance(value, str):
        return f"'{value}" if MANGLED.fullmatch(value) else FORMULA.sub(r"\1'", value)
    return "" if value is None else f"{float(value):g}"


FORMATS = {
    "csv": ("text/csv; charset=utf-8", write_csv),
    "xlsx": ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", write_xlsx),
}
