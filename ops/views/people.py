"""Accounts, with no shell needed."""

import tempfile

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import Role, SchoolAccount, User
from accounts.passwords import invitations
from accounts.requests import SignedInRequest
from chats.models import Alert
from classrooms.models import Classroom
from ops import actions
from ops.access import admins_only
from ops.forms import PersonForm, SearchForm, SelectionForm
from ops.privacy import erasing, export
from platforms.models import Platform
from school.addresses import site_of
from school.fields import errors_of
from school.models import Access
from school.resending import once

PAGE_SIZE = 200


@admins_only
@require_safe
def index(request: SignedInRequest) -> HttpResponse:
    search = SearchForm(request.GET)
    people = Paginator(search.people(), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "ops/people.html", {"search": search, "people": people})


@admins_only
@require_http_methods(["GET", "HEAD", "POST"])
@once
def invite(request: SignedInRequest) -> HttpResponse:
    form = PersonForm(request.POST or None, by=request.user, initial={"role": Role.TEACHER})
    if not form.is_valid():
        return render(request, "ops/invite.html", {"form": form})
    actions.create(form.instance, by=request.user)
    return redirect("ops:way_in", form.instance.pk)


@admins_only
@require_http_methods(["GET", "HEAD", "POST"])
@once
def person(request: SignedInRequest, person_id: int) -> HttpResponse:
    form = PersonForm(request.POST or None, by=request.user, instance=get_object_or_404(User, pk=person_id))
    if form.is_valid():
        if form.has_changed() and actions.change(form.instance, fields=form.fields_to_save, by=request.user):
            return redirect("ops:way_in", person_id)
        messages.success(request, "Saved.")
        return redirect("ops:person", person_id)
    stored = User.objects.get(pk=person_id)
    theirs = Q(pk__in=stored.taught_classrooms.all()) | Q(pk__in=stored.memberships.values("classroom"))
    classrooms = Classroom.objects.filter(theirs).order_by("is_archived", "name")
    return render(request, "ops/person.html", {"form": form, "person": stored, "classrooms": classrooms})


@admins_only
@require_http_methods(["GET", "HEAD", "POST"])
@once
def reset_password(request: SignedInRequest, person_id: int) -> HttpResponse:
    found = get_object_or_404(User.objects.exclude(pk=request.user.pk), pk=person_id)
    if request.method != "POST":
        return render(request, "ops/reset_password.html", {"person": found})
    actions.reset_password(found, by=request.user)
    return redirect("ops:way_in", person_id)


@admins_only
@require_http_methods(["GET", "HEAD", "POST"])
@once
def unlink(request: SignedInRequest, person_id: int) -> HttpResponse:
    found = get_object_or_404(User.objects.exclude(pk=request.user.pk), pk=person_id)
    if request.method != "POST":
        return render(request, "ops/unlink.html", {"person": found})
    for account in SchoolAccount.objects.filter(user=found):
        if account.subject == request.POST.get("school_account"):
            actions.unlink(account, by=request.user)
    for identity in found.platform_identities.all():
        if str(identity.pk) == request.POST.get("identity"):
            actions.unlink(identity, by=request.user)
    messages.success(request, "That account is no longer linked.")
    return redirect("ops:person", person_id)


@admins_only
@require_safe
def way_in(request: SignedInRequest, person_id: int) -> HttpResponse:
    """The slip or the link of someone who has not yet chosen a password."""
    found = get_object_or_404(User, pk=person_id)
    if found.has_usable_password():
        messages.info(request, f"{found.name} has chosen a password. If it is lost, reset it.")
        return redirect("ops:person", person_id)
    Access.record_reading(request.user, Access.Action.SAW_SLIP, [found.pk])
    link = "" if found.slip_seed else invitations.path_for(found, request.session)
    return render(request, "ops/way_in.html", {"person": found, "site": site_of(request), "link": link})


@admins_only
@require_POST
def export_person(request: SignedInRequest, person_id: int) -> FileResponse:
    found = get_object_or_404(User, pk=person_id)
    Access.record(request.user, Access.Action.EXPORTED, found)
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    export.write(found, file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"meno-{found.username}.zip")


@admins_only
@require_POST
def remove(request: SignedInRequest) -> HttpResponse:
    """Asks first, and then disables or erases the ticked people."""
    form = SelectionForm(request.POST)
    if not form.is_valid() or request.user in form.cleaned_data["people"]:
        messages.error(request, errors_of(form) or "You cannot remove yourself. Nothing was changed.")
        return redirect("ops:people")
    people, is_disabling = list(form.cleaned_data["people"]), "disable" in request.POST
    if "confirmed" not in request.POST:
        taught = Classroom.objects.filter(teachers__in=people, is_archived=False, is_sample=False).distinct()
        shown = {"people": people, "alerts": Alert.objects.filter(student__in=people).count(), "taught": taught}
        shown["platforms"] = Platform.objects.filter(identities__user__in=people).distinct()
        return render(request, "ops/disable.html" if is_disabling else "ops/erase.html", shown)
    for each in people:
        (actions.disable if is_disabling else erasing.erase)(each, by=request.user)
    messages.success(request, f"{'Disabled' if is_disabling else 'Erased'}: {len(people)}.")
    return redirect("ops:people")
