from django import template

from accounts.models import SchoolAccount, User
from platforms import people

register = template.Library()


@register.inclusion_tag("platforms/_join_accounts.html")
def offer_to_join_accounts(user: User) -> dict[str, bool]:
    return {"is_newcomer": people.is_newcomer(user)}


@register.inclusion_tag("platforms/_lost_links.html")
def links_that_a_reset_ends(user: User) -> dict[str, object]:
    return {
        "has_school_account": SchoolAccount.objects.filter(user=user).exists(),
        "platforms": people.joined_to(user).values_list("platform__name", flat=True).distinct(),
    }
