"""Reads a list of students from a file or from pasted text. Plain Python: no Django, no database."""

from classrooms.rosters.chosen_columns import CHOOSABLE, Choice
from classrooms.rosters.header import likely_headings
from classrooms.rosters.reading import read_again, read_file, read_pasted
from classrooms.rosters.roster import MOST_BYTES, MOST_ROWS, Roster, Row, Student

__all__ = [
    "CHOOSABLE",
    "MOST_BYTES",
    "MOST_ROWS",
    "Choice",
    "Roster",
    "Row",
    "Student",
    "likely_headings",
    "read_again",
    "read_file",
    "read_pasted",
]
