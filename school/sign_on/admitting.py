"""Decides which account, if any, a person from the provider may use."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import linking
from accounts.models import Role, SchoolAccount, User
from accounts.names import for_username
from school.models import SiteSettings
from school.sign_on import addresses
from school.sign_on.provider import Person, Refused


def account_for(person: Person) -> User:
    site = SiteSettings.current()
    _check_domain(person, site)
    with _one_at_a_time():
        known = _owner(person)
        user = known or _holder_of_address(person) or _new_student(person, site)
        if not user.is_active:
            raise Refused(_("Your Meno account is disabled. Ask your teacher."))
        if not known:
            _save_link(person, user)
    return user


def link(person: Person, user: User) -> None:
    _check_domain(person, SiteSettings.current())
    with _one_at_a_time():
        if _owner(person) not in (None, user):
            raise Refused(_("That school account is linked to another Meno account. Ask your teacher."))
        _save_link(person, user)


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise Refused(_("Another sign-in was under way at the same moment. Try again.")) from None


def _check_domain(person: Person, site: SiteSettings) -> None:
    if not person.vouched_address:
        raise Refused(_("Your school's sign-in service did not confirm your e-mail address. Ask your teacher."))
    if person.vouched_address.rpartition("@")[2] not in site.sign_on_domains.split():
        refusal = _("%(address)s cannot be used here. Use the account that your school gave you, or ask your teacher.")
        raise Refused(refusal % {"address": person.vouched_address})


def _owner(person: Person) -> User | None:
    return User.objects.filter(school_account__issuer=person.iss, school_account__subject=person.sub).first()


def _holder_of_address(person: Person) -> User | None:
    holders = addresses.holders_of(person.vouched_address)
    if len(holders) > 1 or (holders and not _may_link_by_address(holders[0], person)):
        raise Refused(_("Sign in with your Meno password first. Then choose your name, and link your school account."))
    return holders[0] if holders else None


def _may_link_by_address(user: User, person: Person) -> bool:
    # A school may give a leaver's address to someone new.
    return addresses.opens(user) and not SchoolAccount.objects.filter(user=user, issuer=person.iss).exists()


def _new_student(person: Person, site: SiteSettings) -> User:
    if not site.sign_on_makes_accounts:
        raise Refused(_("Meno has no account for %(address)s. Ask your teacher.") % {"address": person.vouched_address})
    return User.objects.create_user(
        linking.free_username(for_username(person.vouched_address.partition("@")[0]) or "student"),
        role=Role.STUDENT,
        email=person.vouched_address,
        first_name=(person.given_name or "")[:150],
        last_name=(person.family_name or "")[:150],
    )


def _save_link(person: Person, user: User) -> None:
    values = {"issuer": person.iss, "subject": person.sub, "email": person.vouched_address, "linked_at": timezone.now()}
    SchoolAccount.objects.update_or_create(user=user, defaults=values)
