"""Which account is a platform's person."""

import re

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from accounts import linking
from accounts.models import Role, SchoolAccount, User
from accounts.names import folded, for_username
from classrooms import actions as classes
from classrooms.access import LEARNERS
from classrooms.models import Classroom
from platforms.models import Enrolment, Identity, Platform
from platforms.protocol.claims import Person
from school.models import Access
from school.sign_on import addresses


@transaction.atomic
def identify(platform: Platform, person: Person, *, classroom: Classroom | None) -> Identity:
    # A roster and a launch can bring the same newcomer at the same moment.
    Platform.objects.select_for_update(no_key=True).get(pk=platform.pk)
    if identity := platform.identities.select_related("user").filter(subject=person.subject).first():
        _follow_name(identity, person)
        return identity
    known = _known_account(platform, person, classroom)
    user = known or _make_account(platform, person)
    return platform.identities.create(subject=person.subject, user=user, made_account=not known)


def let_teach(identity: Identity) -> None:
    """A student's teachers may know their password, so it ends when the student starts to teach."""
    if (user := identity.user).role in LEARNERS:
        if user.has_password:  # and so does every other way in that could have been linked with it
            SchoolAccount.objects.filter(user=user).delete()
            joined_to(user).exclude(pk=identity.pk).delete()
        user.role, user.teaches_courses_only = Role.TEACHER, True
        user.set_unusable_password()
        user.save(update_fields=["role", "teaches_courses_only", "password", "slip_seed"])
        Access.record(user, Access.Action.CHANGED_ROLE, user)


@transaction.atomic
def connect(newcomer: User, *, to: User) -> None:
    """Moves an account that a platform made into an older one, whose password its owner has just typed."""
    if to.is_admin:
        raise ValidationError(gettext("An admin's account cannot be opened from a platform."))
    if to.can_teach != newcomer.can_teach:
        raise ValidationError(gettext("A teacher's account and a student's cannot be joined."))
    if to.platform_identities.filter(platform__identities__user=newcomer).exists():
        raise ValidationError(gettext("That account already belongs to someone on this platform."))
    classes.merge_students(newcomer, into=to, by=to)


def joined_to(user: User) -> QuerySet[Identity]:
    """All but the one that the account was made for, whose person never needed its password."""
    return user.platform_identities.filter(made_account=False)


def is_newcomer(user: User) -> bool:
    return user.platform_identities.filter(made_account=True).exists()


def likely_doubled(classroom: Classroom) -> list[User]:
    """Students whom a platform brought, and who have the name of one who was in the class without it."""
    students = User.objects.filter(memberships__classroom=classroom)
    earlier = {folded(each.name) for each in students.filter(platform_identities=None)}
    brought = students.filter(platform_identities__made_account=True).distinct()
    return [each for each in brought if folded(each.name) in earlier]


def outside_courses(classroom: Classroom) -> QuerySet[User]:
    """The class's students whom none of its courses lists, so that their marks go nowhere."""
    listed = Enrolment.objects.filter(course__classroom=classroom).values("identity__user")
    return User.objects.filter(memberships__classroom=classroom).exclude(pk__in=listed).order_by("last_name", "pk")


def _vouched_address(platform: Platform, person: Person) -> str:
    """On many platforms a person can type any address into their profile, so only an admin can say to trust one."""
    is_vouched = platform.vouches_for_people and person.email_verified is not False
    address = person.email.strip()
    return address if is_vouched and re.fullmatch(r"[^@\s]{1,64}@[^@\s]{1,189}", address) else ""


def _known_account(platform: Platform, person: Person, classroom: Classroom | None) -> User | None:
    by_address = addresses.holders_of(_vouched_address(platform, person))
    if len(by_address) == 1 and addresses.opens(by_address[0]) and _fits(by_address[0], platform, person):
        return by_address[0]
    if platform.vouches_for_people and person.student_id and classroom:
        # A teacher's roster gave the id, so it opens only an account whose password that teacher could reset.
        places = list(classroom.memberships.filter(roster_id=person.student_id)[:2])
        if len(places) == 1 and places[0].is_managed and _fits(places[0].student, platform, person):
            return places[0].student
    return None


def _fits(user: User, platform: Platform, person: Person) -> bool:
    if platform.identities.filter(user=user).exists():
        return False
    return user.role == Role.TEACHER if person.teaches else user.role in LEARNERS


def _make_account(platform: Platform, person: Person) -> User:
    """It has no password, as its owner comes in through the platform."""
    given, family = person.names
    address = _vouched_address(platform, person)
    return User.objects.create_user(
        linking.free_username(".".join(filter(None, map(for_username, (given, family)))) or "member"),
        first_name=given,
        last_name=family,
        email="" if User.objects.filter(email__iexact=address).exists() else address,
        role=Role.TEACHER if person.teaches else Role.STUDENT,
        teaches_courses_only=person.teaches,
    )


def _follow_name(identity: Identity, person: Person) -> None:
    user = identity.user
    if identity.made_account and any(person.names) and person.names != (user.first_name, user.last_name):
        user.first_name, user.last_name = person.names
        user.save(update_fields=["first_name", "last_name"])
