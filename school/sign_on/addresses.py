"""Which account an e-mail address may open. Learning platforms follow the same rules."""

from accounts.models import Role, User
from school.models import Access


def holders_of(address: str) -> list[User]:
    """At most two. Beyond ASCII, ignoring the case could turn one person's address into another's."""
    return list(User.objects.filter(email__iexact=address)[:2]) if address and address.isascii() else []


def opens(user: User) -> bool:
    """A teacher could have listed an address of their own, so it opens only what the slip that they printed opens."""
    if user.role == Role.ADMIN:
        return False
    return not user.email_is_from_teacher or (user.role != Role.TEACHER and _has_first_slip(user))


def _has_first_slip(user: User) -> bool:
    return bool(user.slip_seed) and not user.accesses.filter(action=Access.Action.RESET_PASSWORD).exists()
