"""Works out which students of a roster Meno already knows."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from unicodedata import normalize

from django.db.models import Q, QuerySet
from django.db.models.functions import Lower
from django.utils.translation import gettext

from accounts.models import User
from accounts.names import folded
from classrooms.access import LEARNERS
from classrooms.models import Classroom, FormerMembership, Membership
from classrooms.rosters import Student
from translatable import translatable

MOST_OFFERS = 6  # for one row


@dataclass(frozen=True)
class Identity:
    """What tells one student from another. A blank is unknown."""

    name: str
    folded_name: str
    sis_id: str
    email: str
    username: str

    @classmethod
    def of(cls, given: str, family: str, *others: str) -> "Identity":
        texts = (f"{given} {family}", folded(given + family), *others)
        return cls(*(" ".join(normalize("NFKC", text).casefold().split()) for text in texts))

    def clash(self, other: "Identity") -> bool:
        pairs = [(self.sis_id, other.sis_id), (self.email, other.email), (self.username, other.username)]
        return any(mine and theirs and mine != theirs for mine, theirs in pairs)


@dataclass(frozen=True)
class Known:
    """An account that a row could be."""

    account: User
    identity: Identity
    is_managed: bool
    is_enrolled: bool = False
    whereabouts: str = ""
    likeness: str = ""  # what it has in common with the row


@dataclass
class Entry:
    """A row of the roster. Importing it uses the account of `match`, or makes one if that is None."""

    position: int
    listed: Student
    identity: Identity
    match: Known | None = None
    offers: list[Known] = field(default_factory=list)  # what the teacher may choose from

    @property
    def needs_confirming(self) -> bool:
        return self.match is not None and (not self.match.is_enrolled or self.match.likeness == BY_LIKE_NAME.likeness)


@dataclass(frozen=True)
class Rule:
    """A row and an account match if they have the same key, and it is not blank."""

    likeness: str
    key_of_row: Callable[[Identity], object]
    own_key: Callable[[Known], object] | None = None  # if an account's key is not made as a row's is
    is_sure: bool = True

    def key_of_account(self, known: Known) -> object:
        return self.own_key(known) if self.own_key else self.key_of_row(known.identity)


# Ids and usernames come from many systems, so outside the class they count only along with the name.
SURE_RULES = [
    Rule(translatable("the same e-mail address"), lambda row: row.email),
    Rule(translatable("the same student id"), lambda row: row.sis_id and (row.sis_id, row.folded_name)),
    Rule(
        translatable("the same username"),
        lambda row: (row.username, row.folded_name),
        lambda known: (known.account.username, known.identity.folded_name),
    ),
    Rule(
        translatable("the same username"),
        lambda row: row.username,
        lambda known: not known.identity.name and known.account.username,
    ),
]
BY_LISTED_USERNAME = Rule(translatable("the same username"), lambda row: row.username)
BY_NAME = Rule(translatable("the same name"), lambda row: row.name, is_sure=False)
BY_LIKE_NAME = Rule(translatable("nearly the same name"), lambda row: row.folded_name, is_sure=False)


def match(classroom: Classroom, students: Sequence[Student], *, by: User | None) -> list[Entry]:
    """`by` is the teacher who imports, or None for whoever runs the server."""
    entries = [
        Entry(position, s, Identity.of(s.given, s.family, s.sis_id, s.email, s.username))
        for position, s in enumerate(students)
    ]
    others = User.objects.filter(role__in=LEARNERS).exclude(memberships__classroom=classroom)
    members = [
        replace(_placed(each, translatable("in {title}")), is_enrolled=True)
        for each in _places(classroom.memberships.all())
    ]
    familiar = _familiar(classroom, others, by)

    _pair(entries, members, [*SURE_RULES, BY_LISTED_USERNAME, BY_NAME])
    _pair(entries, familiar, [*SURE_RULES, BY_NAME])
    _pair(entries, _strangers(students, others, is_managed=by is None or by.is_admin), SURE_RULES)
    _pair(entries, members + familiar, [BY_LIKE_NAME])
    _offer(entries, members + familiar)
    return entries


def has_namesake(classroom: Classroom, given: str, family: str) -> bool:
    """Whether a student of this class, now or before, has this name. A child may give only a first name."""
    students = User.objects.filter(Q(memberships__classroom=classroom) | Q(former_memberships__classroom=classroom))
    names = students.values_list("first_name", "last_name").distinct()
    return any(folded(given + family) in (folded(first + last), folded(first)) for first, last in names)


def _familiar(classroom: Classroom, others: QuerySet[User], by: User | None) -> list[Known]:
    """Those who are in the teacher's other classes, or were removed from one. Each comes once."""
    teachers = [by] if by else list(classroom.teachers.all())
    taught = Q(classroom__in=Classroom.objects.filter(teachers__in=teachers)) | Q(classroom=classroom)
    former = FormerMembership.objects.filter(taught | Q(classroom=None, removed_by__in=teachers), student__in=others)
    places = [
        _placed(each, translatable("in {title}"))
        for each in _places(Membership.objects.filter(taught, student__in=others))
    ]
    places += [_placed(each, translatable("removed from {title}")) for each in _places(former)]
    found: dict[int, Known] = {}
    for known in sorted(places, key=lambda known: (not known.is_managed, known.account.pk)):
        found.setdefault(known.account.pk, known)
    return list(found.values())


def _strangers(students: Sequence[Student], others: QuerySet[User], *, is_managed: bool) -> list[Known]:
    usernames = [User.normalize_username(each.username) for each in students if each.username]
    emails = [each.email.lower() for each in students if each.email]
    accounts = others.alias(address=Lower("email")).filter(Q(username__in=usernames) | Q(address__in=emails))
    return [Known(a, Identity.of(a.first_name, a.last_name, "", a.email, ""), is_managed) for a in accounts]


def _places(places: QuerySet[Membership] | QuerySet[FormerMembership]) -> Iterable[Membership | FormerMembership]:
    return places.select_related("student", "classroom").order_by("-is_managed", "student_id")


def _placed(place: Membership | FormerMembership, relation: str) -> Known:
    account = place.student
    identity = Identity.of(account.first_name, account.last_name, place.roster_id, account.email, place.roster_username)
    return Known(
        account,
        identity,
        place.is_managed,
        whereabouts=relation.format(title=place.classroom or gettext("a deleted class")),
    )


def _pair(entries: list[Entry], people: list[Known], rules: list[Rule]) -> None:
    """Each account is used once, so two students who share a name stay two."""
    taken = {entry.match.account.pk for entry in entries if entry.match}
    for rule in rules:
        index = _index(people, rule)
        for entry in (entry for entry in entries if not entry.match):
            free = (known for known in index.get(rule.key_of_row(entry.identity), ()) if known.account.pk not in taken)
            if found := next((each for each in free if rule.is_sure or not each.identity.clash(entry.identity)), None):
                entry.match = replace(found, likeness=rule.likeness)
                taken.add(found.account.pk)


def _offer(entries: list[Entry], people: list[Known]) -> None:
    """A name alone proves nothing, so such a row is offered every account that has it."""
    by_name = (BY_NAME.likeness, BY_LIKE_NAME.likeness)
    settled = {entry.match.account.pk for entry in entries if entry.match and entry.match.likeness not in by_name}
    index = _index([known for known in people if known.account.pk not in settled], BY_LIKE_NAME)
    for entry in entries:
        found = entry.match
        if found and found.account.pk in settled:
            entry.offers = [] if found.is_enrolled else [found]
            continue
        namesakes = (
            replace(known, likeness=(BY_NAME if known.identity.name == entry.identity.name else BY_LIKE_NAME).likeness)
            for known in index.get(entry.identity.folded_name, ())
            if not known.identity.clash(entry.identity) and not (found and found.account == known.account)
        )
        entry.offers = [*([found] if found else []), *islice(namesakes, MOST_OFFERS - 1)]


def _index(people: list[Known], rule: Rule) -> dict[object, list[Known]]:
    index = defaultdict(list)
    for known in people:
        if key := rule.key_of_account(known):
            index[key].append(known)
    return index
