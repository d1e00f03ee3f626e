"""Writes rows as an xlsx file, in which text stays text."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

Lines = Iterable[Sequence[str | int | Decimal | None]]


def write(sheets: Mapping[str, Lines], file: Any) -> None:
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    for title, lines in sheets.items():
        _fill(workbook.create_sheet(title), lines)
    workbook.save(file)


def _fill(sheet: Worksheet, lines: Lines) -> None:
    for row, line in enumerate(lines, 1):
        for column, value in enumerate(line, 1):
            if isinstance(value, str):
                # Left to itself, openpyxl stores text that starts with "=" as a formula.
                sheet.cell(row, column, ILLEGAL_CHARACTERS_RE.sub("", value)).data_type = "s"
            else:
                sheet.cell(row, column, value)
    for column, cell in enumerate(sheet[1], 1):
        cell.font, cell.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="top")
        sheet.column_dimensions[get_column_letter(column)].width = 16
    sheet.freeze_panes = "D2"
