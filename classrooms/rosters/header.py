"""Finds the row of headings, and what each column holds."""

from dataclasses import dataclass

from classrooms.rosters.cells import HEADER_WITHIN, label
from classrooms.rosters.roster import Row, UnknownColumns, quoted
from classrooms.rosters.vocabulary import (
    ADULT_ROLES,
    HEADINGS,
    KIND_OF_HEADING,
    NAME_KINDS,
    NO_NAME,
    SCHOOL_HEADINGS,
    STAFF_HEADINGS,
    STUDENT_ROLES,
)
from translatable import translatable

Columns = dict[str, int]

NAME_HEADINGS = translatable(
    "Choose the columns, or head them “First name” and “Last name”, or “Name” for whole names."
)


@dataclass(frozen=True)
class Header:
    row: Row
    columns: Columns

    @property
    def is_of_staff(self) -> bool:
        labels = [label(cell) for cell in self.row.cells]
        is_mixed = "role" in self.columns or any(text.startswith("student") for text in labels)
        return not is_mixed and any(text in STAFF_HEADINGS for text in labels)

    @property
    def is_of_schools(self) -> bool:
        is_of_people = self.columns.keys() & {"given", "family", "whole", "family_first", "email", "username"}
        return not is_of_people and any(label(cell) in SCHOOL_HEADINGS for cell in self.row.cells)


def known_columns(cells: list[str]) -> Columns:
    labels = [label(cell) for cell in cells]
    kinds = {KIND_OF_HEADING[text] for text in labels if text in KIND_OF_HEADING}
    return {kind: labels.index(next(text for text in HEADINGS[kind] if text in labels)) for kind in kinds}


def find_header(rows: list[Row]) -> Header | None:
    """The top row with most known headings, so that a title or a row of group names above it is passed over."""
    top = rows[:HEADER_WITHIN]
    headers = [header for row in top if _is_header(header := Header(row, known_columns(row.cells)), top)]
    return max(headers, key=lambda header: (_has_names(header), len(header.columns)), default=None)


def likely_headings(rows: list[Row]) -> Row:
    """The first row that fills the table's width, so that a title above it is passed over."""
    top = rows[:HEADER_WITHIN]
    widest = max(len(row.filled) for row in top)
    return next(row for row in top if len(row.filled) >= min(widest, max(2, widest / 2)))


def columns_to_read(header: Header, body: list[Row]) -> Columns:
    """Settle the headings whose meaning depends on their neighbours or on what stands under them."""
    columns = other_than_names(header, body) | _settle_names(header, body)
    _refuse_twin_columns(header, columns, body)
    if {"given", "family"} <= columns.keys() and _is_empty(columns["given"], body):
        raise UnknownColumns(
            translatable(
                "The column of first names, {text}, is empty. Fill it in, or say which columns hold the names."
            ).format(text=quoted(header.row.at(columns["given"])))
        )
    return columns


def other_than_names(header: Header, body: list[Row]) -> Columns:
    columns = {kind: column for kind, column in header.columns.items() if kind not in NAME_KINDS}
    if "type" in columns:
        column = columns.pop("type")
        if any(label(row.at(column)) in STUDENT_ROLES + ADULT_ROLES for row in body):
            columns.setdefault("role", column)
    if label(header.row.at(columns.get("sis_id"))) == "id" and _is_local_id(header, columns["sis_id"], body):
        del columns["sis_id"]
    return columns


def _is_empty(column: int, body: list[Row]) -> bool:
    return bool(body) and all(not row.at(column) or NO_NAME.fullmatch(row.at(column)) for row in body)


def _is_local_id(header: Header, column: int, body: list[Row]) -> bool:
    """A count of the rows, or Canvas's own number, would match these students with strangers who have it as an ID."""
    return any(row.at(column) == "1" for row in body) or "sisloginid" in map(label, header.row.cells)


def _has_names(header: Header) -> bool:
    return any(kind in header.columns for kind in NAME_KINDS)


def _is_header(header: Header, top: list[Row]) -> bool:
    if len(header.columns) != 1:
        return bool(header.columns)
    if not _has_names(header) or any("@" in cell for cell in header.row.cells):
        return False
    # "Student" is also a role, in a list that has no header.
    (column,) = header.columns.values()
    others = [row for row in top if row.cells != header.row.cells]
    return len(header.row.filled) == 1 or not any(
        label(row.at(column)) in STUDENT_ROLES + ADULT_ROLES for row in others
    )


def _settle_names(header: Header, body: list[Row]) -> Columns:
    found = header.columns
    parts: Columns = {kind: found[kind] for kind in ("given", "family") if kind in found}
    if len(parts) == 2:
        return parts
    if parts and "name" in found and not _repeats(found["name"], *parts.values(), body=body):
        return {"given": found["name"], "family": found["name"]} | parts
    for kind in ("family_first", "whole", "name"):
        if kind in found:
            return {"whole" if kind == "name" else kind: found[kind]}
    if "given" in parts and not _has_unknown_words(header, body):
        return parts
    missing = (
        translatable("last names")
        if "given" in parts
        else translatable("first names")
        if parts
        else translatable("names")
    )
    raise UnknownColumns(
        translatable("Row {number} has no heading for {missing}. {name_headings}").format(
            number=header.row.number, missing=missing, name_headings=NAME_HEADINGS
        )
    )


def _repeats(whole: int, part: int, *, body: list[Row]) -> bool:
    return 2 * sum(row.at(part) in row.at(whole) for row in body if row.at(part)) > len(body)


def _has_unknown_words(header: Header, body: list[Row]) -> bool:
    """Such a column may be the family names, under a heading in another language."""
    known = set(header.columns.values())
    return any(cell.isalpha() for row in body for column, cell in enumerate(row.cells) if column not in known)


def _refuse_twin_columns(header: Header, columns: Columns, body: list[Row]) -> None:
    labels = [label(cell) for cell in header.row.cells]
    for kind, column in columns.items():
        twins = [other for other, text in enumerate(labels) if text == labels[column] and other != column]
        if kind != "section" and any(row.at(twin) not in ("", row.at(column)) for twin in twins for row in body):
            raise UnknownColumns(
                translatable(
                    "Row {number} has two columns headed {text}. Delete or rename the one that is not the students’ "
                    "own."
                ).format(number=header.row.number, text=quoted(header.row.at(column)))
            )
