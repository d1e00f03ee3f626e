"""What an admin can do to an account: one function for each write."""

from django.db import transaction
from django.db.models import F

from accounts import linking
from accounts.models import STAFF, SchoolAccount, User
from accounts.passwords import throttle
from classrooms.actions import end_past_rights
from platforms.models import Identity
from school.models import Access


@transaction.atomic
def create(person: User, *, by: User) -> None:
    _new_way_in(person)
    Access.record(by, Access.Action.CREATED, person)


@transaction.atomic
def change(person: User, *, fields: list[str], by: User) -> bool:
    """Saves those fields. Returns whether they need a new way in, as a student's teachers may know the password."""
    before = User.objects.select_for_update(no_key=True).get(pk=person.pk)
    person.times_disabled = before.times_disabled + (before.is_active and not person.is_active)
    person.email_is_from_teacher = before.email_is_from_teacher and "email" not in fields
    person.save(update_fields=[*fields, "times_disabled", "email_is_from_teacher"])
    switched = Access.Action.ENABLED if person.is_active else Access.Action.DISABLED
    named = {"role": Access.Action.CHANGED_ROLE, "is_active": switched}
    for action in dict.fromkeys(named.get(field, Access.Action.CHANGED) for field in fields):
        Access.record(by, action, person)
    was_known_to_teachers = bool(person.slip_seed) or person.memberships.exists() or person.former_memberships.exists()
    if needs_way_in := person.role in STAFF and before.role not in STAFF and was_known_to_teachers:
        reset_password(person, by=by)
    return needs_way_in


def disable(person: User, *, by: User) -> None:
    person.is_active = False
    change(person, fields=["is_active"], by=by)


@transaction.atomic
def reset_password(person: User, *, by: User) -> None:
    _new_way_in(person)
    linking.forget_links(person)
    throttle.forget(person.username)
    end_past_rights([person.pk])
    Access.record(by, Access.Action.RESET_PASSWORD, person)


@transaction.atomic
def unlink(link: SchoolAccount | Identity, *, by: User) -> None:
    """Whoever came in by it must not stay, so every sign-in ends, as if the account had been disabled for a moment."""
    person = link.user
    link.delete()
    person.times_disabled = F("times_disabled") + 1
    person.save(update_fields=["times_disabled"])
    Access.record(by, Access.Action.UNLINKED, person)


def _new_way_in(person: User) -> None:
    """A student gets a slip. Staff choose their own password, by a link."""
    if person.role in STAFF:
        person.set_unusable_password()
    else:
        person.issue_slip()
    person.save(update_fields=["password", "slip_seed"] if person.pk else None)
