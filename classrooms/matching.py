"""Works out which students of a roster Meno already knows."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from unicodedata import normalize

from django.db.models import Q, QuerySet
from django.db.models.functions import Lower

from accounts.models import User
from classrooms.access import LEARNERS
from classrooms.models import Classroom, Membership
from classrooms.rosters import Student


@dataclass
class Entry:
    """A row of the roster, and what importing it would do."""

    listed: Student
    account: User | None = None
    is_enrolled: bool = False
    is_managed: bool = True
    matched_by: str = ""

    @property
    def is_link(self) -> bool:
        return self.account is not None and not self.is_enrolled


@dataclass(frozen=True)
class Marks:
    """What tells one student from another. A blank is unknown."""

    name: str
    sis_id: str
    email: str
    username: str

    @classmethod
    def of(cls, given: str, family: str, *others: str) -> "Marks":
        return cls(*(" ".join(normalize("NFKC", text).casefold().split()) for text in (f"{given} {family}", *others)))

    def clash(self, other: "Marks") -> bool:
        pairs = [(self.sis_id, other.sis_id), (self.email, other.email), (self.username, other.username)]
        return any(mine and theirs and mine != theirs for mine, theirs in pairs)


@dataclass(frozen=True)
class Known:
    account: User
    marks: Marks
    is_managed: bool


# Surest first. Ids and usernames come from many systems, so outside the class they count only along with the name.
Way = tuple[str, Callable[[Known], object], Callable[[Marks], object]]
BY_EMAIL: Way = ("e-mail address", lambda known: known.marks.email, lambda marks: marks.email)
BY_ID: Way = (
    "student id",
    lambda known: known.marks.sis_id and (known.marks.sis_id, known.marks.name),
    lambda marks: (marks.sis_id, marks.name),
)
BY_LISTED_USERNAME: Way = ("username", lambda known: known.marks.username, lambda marks: marks.username)
BY_USERNAME: Way = (
    "username",
    lambda known: (known.account.username, known.marks.name),
    lambda marks: (marks.username, marks.name),
)
BY_BARE_USERNAME: Way = (
    "username",
    lambda known: not known.marks.name and known.account.username,
    lambda marks: marks.username,
)
BY_NAME: Way = ("name", lambda known: known.marks.name, lambda marks: marks.name)
SURE_WAYS = [BY_EMAIL, BY_ID, BY_USERNAME, BY_BARE_USERNAME]


def match(classroom: Classroom, students: Sequence[Student], *, by: User | None) -> list[Entry]:
    """`by` is the teacher who imports, or None for whoever runs the server."""
    entries = [Entry(student) for student in students]
    _pair(entries, _members(classroom.memberships.all()), [*SURE_WAYS, BY_LISTED_USERNAME, BY_NAME])
    for entry in entries:
        entry.is_enrolled = entry.account is not None

    others = User.objects.filter(role__in=LEARNERS).exclude(memberships__classroom=classroom)
    theirs = Membership.objects.filter(
        student__in=others, classroom__teachers__in=[by] if by else classroom.teachers.all()
    )
    _pair(entries, _members(theirs), [*SURE_WAYS, BY_NAME])

    usernames = [User.normalize_username(each.username) for each in students if each.username]
    emails = [each.email.lower() for each in students if each.email]
    strangers = others.alias(address=Lower("email")).filter(Q(username__in=usernames) | Q(address__in=emails))
    has_every_right = by is None or by.is_admin
    _pair(entries, [_known(account, is_managed=has_every_right) for account in strangers], SURE_WAYS)
    return entries


def _members(memberships: QuerySet[Membership]) -> list[Known]:
    return [
        _known(each.student, is_managed=each.is_managed, sis_id=each.roster_id, username=each.roster_username)
        for each in memberships.select_related("student").order_by("-is_managed", "student_id")
    ]


def _known(account: User, *, is_managed: bool, sis_id: str = "", username: str = "") -> Known:
    return Known(account, Marks.of(account.first_name, account.last_name, sis_id, account.email, username), is_managed)


def _pair(entries: list[Entry], people: list[Known], ways: list[Way]) -> None:
    """Each account is used once, so two students who share a name stay two."""
    taken = {entry.account.pk for entry in entries if entry.account}
    listed = [Marks.of(s.given, s.family, s.sis_id, s.email, s.username) for s in (entry.listed for entry in entries)]
    for way in ways:
        label, key_of_known, key_of_listed = way
        index = defaultdict(list)
        for known in people:
            if key := key_of_known(known):
                index[key].append(known)
        for entry, marks in zip(entries, listed, strict=True):
            if entry.account:
                continue
            free = (known for known in index.get(key_of_listed(marks), ()) if known.account.pk not in taken)
            if found := next((known for known in free if way is not BY_NAME or not known.marks.clash(marks)), None):
                entry.account, entry.is_managed, entry.matched_by = found.account, found.is_managed, label
                taken.add(found.account.pk)
