"""Reads a table whose columns a person has pointed out, because its headings are unknown or missing."""

from dataclasses import dataclass

from django.utils.translation import gettext, gettext_lazy

from classrooms.rosters.header import Columns, Header, known_columns, likely_headings, other_than_names
from classrooms.rosters.lists import roles_and_statuses
from classrooms.rosters.people import read_people
from classrooms.rosters.roster import Roster, Row, Unreadable
from classrooms.rosters.table import read_table

CHOOSABLE = {
    "given": gettext_lazy("First name"),
    "family": gettext_lazy("Last name"),
    "whole": gettext_lazy("Whole name"),
    "email": gettext_lazy("E-mail address"),
    "username": gettext_lazy("Username"),
    "sis_id": gettext_lazy("Student ID"),
}


@dataclass(frozen=True)
class Choice:
    """Which column, counted from 0, holds each kind in CHOOSABLE."""

    columns: Columns
    has_headings: bool = True


def read_chosen(rows: list[Row], choice: Choice) -> Roster:
    chosen = choice.columns
    if ("whole" in chosen) == bool(chosen.keys() & {"given", "family"}):
        raise Unreadable(gettext("Choose the columns of first and last names, or else the one column of whole names."))
    if len(set(chosen.values())) < len(chosen):
        raise Unreadable(gettext("One column was chosen twice. Choose each only once."))
    header = Header(row := likely_headings(rows), known_columns(row.cells))
    # Columns that Meno does know still count: one of roles keeps the adults out.
    known = roles_and_statuses(rows) | (other_than_names(header, rows) if choice.has_headings else {})
    columns = {kind: at for kind, at in known.items() if at not in chosen.values()} | chosen
    return read_table(rows, header, columns) if choice.has_headings else read_people(rows, columns)
