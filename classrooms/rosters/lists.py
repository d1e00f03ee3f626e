"""Reads names that have no header: one to a line, or in columns that are known by what they hold."""

import re
from dataclasses import replace

from classrooms.rosters.cells import label
from classrooms.rosters.header import NAME_HEADINGS, Columns, likely_headings
from classrooms.rosters.people import EMAIL, TITLE, read_people
from classrooms.rosters.roster import Roster, Row, UnknownColumns, Unreadable, full_name, quoted
from classrooms.rosters.vocabulary import ADULT_ROLES, GONE, STUDENT_ROLES
from translatable import translatable

COLUMNS_TO_GUESS = 50
MARKER = re.compile(r"^[ \t]{0,8}(?:\(?\d{1,4}[.):](?!\S*@)|\d{1,4} [-–]? ?|[-–*•◦▪●·\uf0b7]|o\t)[ \t]*(?=\D)", re.M)
AFTER_ADDRESS = re.compile(r"(?<=>) ?[,;] ?(?=.)")
HEADING_WORD = re.compile(r"\b(?:(?:first|last|given|family|user) ?name|surname|e-?mail)\b", re.I)

ADD_HEADINGS = translatable("There is no row of headings that Meno knows. {name_headings}").format(
    name_headings=NAME_HEADINGS
)


def without_markers(text: str) -> str:
    """Take off the numbers and bullets of a list."""
    return MARKER.sub("", text)


def read_lines(rows: list[Row]) -> Roster:
    # A mail program copies all its recipients as one line.
    entries = [_entry(row.number, text) for row in rows for text in AFTER_ADDRESS.split(without_markers(row.filled[0]))]
    for entry in entries:
        if HEADING_WORD.search(entry.cells[0][:500]):
            raise Unreadable(
                translatable("Row {number} looks like headings, but no commas, semicolons or tabs divide it.").format(
                    number=entry.number
                )
            )
    roster = read_people([entry for entry in entries if entry.filled], {"whole": 0, "email": 1})
    _query_numbers(roster)
    if any("," in entry.cells[0] for entry in entries):
        roster.notes.insert(0, translatable("Names with a comma were read as “Last name, First name”."))
    return roster


def read_cells(rows: list[Row]) -> Roster:
    columns = _guess_columns([row for row in rows if len(row.filled) > 1 or not TITLE.search(row.filled[0])])
    roster = read_people(rows, columns)
    _query_numbers(roster)
    first = likely_headings(rows)
    if not any("@" in cell or label(cell) in STUDENT_ROLES + ADULT_ROLES for cell in first.cells):
        roster = replace(roster, guessed_columns=columns)
    for student in roster.students[:1]:
        roster.notes.insert(
            0,
            translatable(
                "There are no headings, so row {student_row} was read as first name “{given}”, last name "
                "“{family}”, and the others likewise. If that is wrong, choose the columns."
            ).format(student_row=student.row, given=student.given, family=student.family),
        )
    return roster


def _entry(number: int, text: str) -> Row:
    if text.count("@") == 1 and (address := EMAIL.search(text[:500])):
        before, after = text[: address.start()].removesuffix("mailto:"), text[address.end() :]
        name = f"{before.rstrip(' <([,;:-–')} {after.lstrip(' >)],;:-–')}".strip()
        return Row(number, [name.strip('"'), address[0]])
    return Row(number, [text.rstrip(",;"), ""])


def _query_numbers(roster: Roster) -> None:
    """With no header to mark where the students start, "Algebra 1" would become one of them."""
    numbered = [student for student in roster.students if any(map(str.isdigit, full_name(student)))]
    if 2 * len(numbered) <= len(roster.students):
        roster.problems.extend(
            translatable(
                "Row {student_row}: {name} has a number in it. Delete the row if it is a title; if it is a "
                "student, add a row of headings at the top."
            ).format(student_row=student.row, name=quoted(full_name(student)))
            for student in numbered
        )


def roles_and_statuses(rows: list[Row]) -> Columns:
    """The columns that say who is an adult or has left, whatever they are headed."""
    columns: Columns = {}
    for column in range(COLUMNS_TO_GUESS):
        labels = [label(row.at(column)) for row in rows if row.at(column)]
        if _mostly([each in STUDENT_ROLES + ADULT_ROLES for each in labels]):
            columns["role"] = column
        elif _mostly([each in (*GONE, "active") for each in labels]):
            columns["status"] = column
    return columns


def _guess_columns(rows: list[Row]) -> Columns:
    columns = roles_and_statuses(rows)
    words: dict[int, list[str]] = {}
    for column in range(COLUMNS_TO_GUESS):
        values = [row.at(column) for row in rows if row.at(column)]
        if any("@" in value for value in values):
            columns.setdefault("email", column)
        elif column in columns.values():
            continue
        elif _mostly([len(value) > 1 or not value.isascii() for value in values]) and _mostly(
            [any(map(str.isalpha, value)) and not any(map(str.isdigit, value)) for value in values]
        ):
            words[column] = values
    match list(words):
        case [whole]:
            return columns | {"whole": whole}
        case [whole, *_] if all("," in value for value in words[whole]):
            return columns | {"whole": whole}
        # If every cell of a column has several words, it may be whole names beside a subject or a teacher.
        case [left, right] if not any(all(" " in value for value in values) for values in words.values()):
            if _mostly([_family_is_left(row, left, right, columns) for row in rows if row.at(columns.get("email"))]):
                left, right = right, left
            return columns | {"given": left, "family": right}
    raise UnknownColumns(ADD_HEADINGS)


def _family_is_left(row: Row, left: int, right: int, columns: Columns) -> bool:
    """Addresses such as jmoss@ and jo.moss@ start with the given name."""
    mailbox = label(row.at(columns["email"]))
    return mailbox[:1] == label(row.at(right))[:1] != label(row.at(left))[:1]


def _mostly(answers: list[bool]) -> bool:
    return 2 * sum(answers) > len(answers)
