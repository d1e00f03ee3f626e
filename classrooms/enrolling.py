"""Imports a roster into a class: all of it, or none."""

import itertools
import re
from collections.abc import Callable, Sequence
from unicodedata import normalize

from django.db import transaction

from accounts.models import Role, User
from classrooms import live, matching
from classrooms.matching import Entry
from classrooms.models import Classroom, Membership
from classrooms.rosters import Student

LONGEST_USERNAME = 40


@transaction.atomic
def enrol(
    classroom: Classroom, students: Sequence[Student], *, by: User | None, is_confirmed: Callable[[Entry], bool]
) -> list[Entry]:
    """A match that is not confirmed gets an account of its own."""
    Classroom.objects.select_for_update(no_key=True).get(pk=classroom.pk)  # or a double click would import twice
    entries = matching.match(classroom, students, by=by)
    for entry in entries:
        if entry.is_link and not is_confirmed(entry):
            entry.account, entry.is_managed, entry.matched_by = None, True, ""
    _make_accounts([entry for entry in entries if not entry.account])

    places = {place.student_id: place for place in classroom.memberships.all()}
    for entry in entries:
        if account := entry.account:
            new = Membership(classroom=classroom, student=account, is_managed=entry.is_managed)
            place = places.setdefault(account.pk, new)
            place.roster_username = entry.listed.username or place.roster_username
            place.roster_id = entry.listed.sis_id or place.roster_id
    Membership.objects.bulk_update([each for each in places.values() if each.pk], ["roster_username", "roster_id"])
    Membership.objects.bulk_create([each for each in places.values() if not each.pk])
    User.objects.filter(memberships__classroom=classroom, role=Role.USER).update(role=Role.STUDENT)
    live.changed(classroom.pk)
    return entries


def summary(entries: Sequence[Entry]) -> str:
    already = sum(entry.is_enrolled for entry in entries)
    linked = sum(bool(entry.matched_by) for entry in entries) - already
    new = len(entries) - already - linked
    return f"{new} new, {linked} linked to an existing account, {already} already in the class."


def _make_accounts(entries: list[Entry]) -> None:
    taken = set(User.objects.values_list("username", flat=True))
    accounts = []
    for entry in entries:
        listed, wished = entry.listed, _wished_username(entry.listed)
        numbered = (f"{wished}{number}" for number in itertools.count(2))
        username = next(name for name in itertools.chain([wished], numbered) if name not in taken)
        taken.add(username)
        entry.account = User(
            username=username, first_name=listed.given, last_name=listed.family, email=listed.email, role=Role.STUDENT
        )
        entry.account.issue_slip()
        accounts.append(entry.account)
    User.objects.bulk_create(accounts)


def _wished_username(student: Student) -> str:
    """One that a child can type on any keyboard."""
    if re.fullmatch(rf"[\w.@+-]{{1,{LONGEST_USERNAME}}}", student.username):
        return str(User.normalize_username(student.username))
    given, family, mailbox = (
        re.sub(r"[^a-z0-9.]", "", normalize("NFKD", text).casefold()).strip(".")
        for text in (student.given, student.family, student.email.partition("@")[0])
    )
    return (mailbox or ".".join(filter(None, [given, family])) or "student")[:LONGEST_USERNAME]
