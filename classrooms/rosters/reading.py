"""Chooses how to read a file or pasted text, and gathers what there is to say about it."""

import re
from collections.abc import Callable
from dataclasses import replace

from classrooms.rosters import archive
from classrooms.rosters.cells import filled_rows, label
from classrooms.rosters.chosen_columns import Choice, read_chosen
from classrooms.rosters.delimited import separator_of_header, split_rows
from classrooms.rosters.duplicates import without_duplicates
from classrooms.rosters.header import find_header
from classrooms.rosters.lists import ADD_HEADINGS, read_cells, read_lines, without_markers
from classrooms.rosters.roster import (
    MOST_BYTES,
    SAVE_AS,
    SAVE_AS_UTF8,
    Roster,
    Row,
    UnknownColumns,
    Unreadable,
    capped,
    full_name,
    quoted,
)
from classrooms.rosters.table import read_table
from classrooms.rosters.text import decode
from classrooms.rosters.vocabulary import ADULT_ROLES
from classrooms.rosters.workbook import visible_sheets
from translatable import translatable

# Word and Pages put the last four between the lines of a list.
LINE_BREAK = re.compile("\r\n?|[\v\f\u2028\u2029]")
TOO_LARGE = translatable("The list is larger than {size} MB. Remove the columns you don’t need, or split it.").format(
    size=MOST_BYTES // 1024**2
)


def read_file(content: bytes) -> Roster:
    """Read CSV, TSV, xlsx or a ZIP of CSVs, told apart by content. Bad input gives problems, never an exception."""
    return _finished(lambda: _read_bytes(content))


def read_pasted(text: str) -> Roster:
    """Read names one to a line, or cells copied from a spreadsheet with or without their headings."""
    return _finished(lambda: _read_pasted(text))


def read_again(table: list[Row], choice: Choice) -> Roster:
    """Read a roster's `table` by the columns that someone has chosen."""
    return replace(_finished(lambda: read_chosen(table, choice)), table=table)


def _finished(read: Callable[[], Roster]) -> Roster:
    try:
        roster = without_duplicates(read())
    except Unreadable as problem:
        return Roster(problems=[str(problem)])
    if not roster.students and not roster.problems:
        left_out = [note for note in roster.notes if note.endswith("left out.")]
        roster.problems.append(" ".join([translatable("There are no students in this list."), *left_out[-1:]]))
    return replace(
        roster,
        problems=capped(roster.problems, translatable("There are {count:,} more problems.")),
        notes=capped(roster.notes, translatable("There are {count:,} more notes.")),
    )


def _keeping_table(rows: list[Row], read: Callable[[list[Row]], Roster]) -> Roster:
    try:
        return replace(read(rows), table=rows)
    except UnknownColumns as problem:
        return Roster(problems=[str(problem)], table=rows, needs_columns=True)


def _read_bytes(content: bytes) -> Roster:
    if len(content) > MOST_BYTES:
        raise Unreadable(TOO_LARGE)
    if content.startswith(b"PK\x03\x04"):
        files = archive.unpack(content)
        return _read_sheets(visible_sheets(content)) if files is None else _read_rows(archive.people_in(files))
    text, encoding = decode(content)
    roster = _read_text(text)
    accented = next((student for student in roster.students if not full_name(student).isascii()), None)
    # Nothing in such a file says which letters it means, and only the teacher knows how the names are spelled.
    if accented and not encoding.startswith("utf"):
        roster.notes.insert(
            0,
            translatable(
                "The file’s encoding is not UTF-8, so its letters were read as Western European. Check names such"
                " as {name} in row {row}. Are any letters wrong? {save_as_utf8}"
            ).format(name=quoted(full_name(accented)), row=accented.row, save_as_utf8=SAVE_AS_UTF8),
        )
    return roster


def _read_text(text: str) -> Roster:
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if text.lstrip().startswith(("<", "{", "[")):
        raise Unreadable(
            translatable("This is a web page, XML or JSON, which cannot be read. {save_as}").format(save_as=SAVE_AS)
        )
    # Without headings "Moss,Jo" could be either way round, so it is split here in order to be refused.
    separator = separator_of_header(text) or next((mark for mark in "\t;" if mark in text), ",")
    return _read_rows(split_rows(text, separator))


def _read_rows(rows: list[Row]) -> Roster:
    return _keeping_table(rows, _read_by_headings)


def _read_by_headings(rows: list[Row]) -> Roster:
    if header := find_header(rows):
        return read_table(rows, header)
    if any(len(row.filled) > 1 for row in rows):
        raise UnknownColumns(ADD_HEADINGS)
    roster = read_lines(rows)
    for student in roster.students[:1]:
        roster.notes.insert(
            0,
            translatable("There is no heading, so {name} was taken for the first student.").format(
                name=quoted(full_name(student))
            ),
        )
    return roster


def _read_sheets(sheets: dict[str, list[Row]]) -> Roster:
    headers = {title: find_header(rows) for title, rows in sheets.items() if label(title) not in ADULT_ROLES}
    tables = [
        title
        for title, header in headers.items()
        if header and not header.is_of_staff and header.row is not sheets[title][-1]
    ]
    titles = tables or list(headers)
    if not titles:
        raise Unreadable(translatable("The workbook has no visible sheet of students."))
    if any(sheets[title] != sheets[titles[0]] for title in titles):
        raise Unreadable(
            translatable(
                "The workbook has several sheets that may list students: {text}. Save the one you want as a file "
                "of its own, or paste its cells."
            ).format(text=", ".join(map(quoted, titles)))
        )
    roster = _read_rows(sheets[titles[0]])
    if len(sheets) > 1:
        roster.notes.insert(0, translatable("Only the sheet {text} was read.").format(text=quoted(titles[0])))
    return roster


def _read_pasted(text: str) -> Roster:
    if len(text.encode(errors="replace")) > MOST_BYTES:
        raise Unreadable(TOO_LARGE)
    text = LINE_BREAK.sub("\n", text.lstrip("\ufeff"))
    if separator := separator_of_header(text):
        return _read_rows(split_rows(text, separator))
    text = without_markers(text)
    lines = filled_rows([line] for line in text.split("\n"))
    if re.search(r"\S *\t+ *\S", text):
        return _keeping_table(split_rows(text, "\t"), read_cells)
    for separator, fewest in ((";", 1), (",", 2)):
        # A single such line is more likely several students than one row.
        if len(lines) > 1 and all(line.cells[0].rstrip(",;").count(separator) >= fewest for line in lines):
            return _keeping_table(split_rows(text, separator), read_cells)
    roster = read_lines(lines)
    # Lines such as "Moss, Jo" may be two columns after all. With no space after any comma, they probably are.
    are_cells = len(lines) > 1 and all(re.fullmatch(r"[^,@]+,[^,@\s][^,@]*", line.cells[0]) for line in lines)
    table = filled_rows(line.split(",") for line in text.split("\n"))
    return replace(roster, table=table, guessed_columns={"family": 0, "given": 1} if are_cells else {})
