"""What reading a roster gives, and its limits."""

from dataclasses import dataclass, field

from translatable import translatable

MOST_ROWS = 5000
MOST_BYTES = 5 * 1024 * 1024
MOST_UNPACKED_BYTES = 25 * 1024 * 1024
MOST_MESSAGES = 20
BETWEEN_SECTIONS = "; "

TOO_MANY_ROWS = translatable(
    "The list has more than {most_rows:,} rows. Split it and import one part at a time."
).format(most_rows=MOST_ROWS)
SAVE_AS = translatable("Save or export the list as CSV or as an Excel workbook (.xlsx), or paste the names.")
SAVE_AS_UTF8 = translatable("Save the original as “CSV UTF-8” or as an Excel workbook (.xlsx).")


@dataclass(frozen=True)
class Row:
    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Student:
    """A field that the roster lacks is "". Someone with one name has it as `given`, unless it is known as a surname."""

    given: str
    family: str
    email: str
    username: str
    row: int
    sis_id: str = ""
    section: str = ""

    @property
    def sections(self) -> list[str]:
        """The classes that the school's system has them in."""
        return self.section.split(BETWEEN_SECTIONS) if self.section else []


@dataclass(frozen=True)
class Roster:
    """Any problem means that nothing may be imported. Notes say what was skipped or assumed."""

    students: list[Student] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    table: list[Row] = field(default_factory=list, compare=False, repr=False)  # to read again by other columns
    needs_columns: bool = False  # it cannot be read until someone says which column is which
    # Nothing shows whether the first row is a student or headings in another language, so a page asks about these.
    guessed_columns: dict[str, int] = field(default_factory=dict, compare=False)


class Unreadable(Exception):
    """Carries a message for the teacher, about one row or the whole list."""


class UnknownColumns(Unreadable):
    """The cells were read, but not what they hold."""


def full_name(student: Student) -> str:
    return f"{student.given} {student.family}".strip()


def quoted(text: str) -> str:
    """Quote a cell in a message, however long or unprintable it is."""
    shown = "".join(character if character.isprintable() else " " for character in text[:60])
    return f"“{shown}…”" if len(text) > 60 else f"“{shown}”"


def capped(messages: list[str], rest: str) -> list[str]:
    if len(messages) <= MOST_MESSAGES + 1:
        return messages
    return [*messages[:MOST_MESSAGES], rest.format(count=len(messages) - MOST_MESSAGES)]
