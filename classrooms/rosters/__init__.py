"""Reads a list of students from a file or from pasted text. Plain Python: no Django, no database."""

from classrooms.rosters.reading import read_file, read_pasted
from classrooms.rosters.roster import MOST_BYTES, MOST_ROWS, Roster, Student

__all__ = ["MOST_BYTES", "MOST_ROWS", "Roster", "Student", "read_file", "read_pasted"]
