"""A class's students, and how they sign in."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import throttle
from accounts.requests import SignedInRequest
from classrooms import access, actions, enrolling, matching
from classrooms.forms.rosters import ConfirmationForm, RosterForm
from school.addresses import site_of
from school.fields import errors_of
from school.models import Access


@require_safe
def students(request: SignedInRequest, classroom_id: UUID) -> HttpResponse:
    classroom = access.taught_classroom(request.user, classroom_id)
    memberships = list(classroom.memberships.by_name())
    shown = {
        "classroom": classroom,
        "memberships": memberships,
        "managed": set(access.managed(request.user, classroom).values_list("pk", flat=True)),
        "locked_out": throttle.slowed_down(each.student.username for each in memberships),
        "site": site_of(request),
    }
    return render(request, "classrooms/students.html", shown)


@require_safe
def slips(request: SignedInRequest, classroom_id: UUID, student_id: int | None = None) -> HttpResponse:
    classroom = access.taught_classroom(request.user, classroom_id)
    if student_id is None:
        memberships = list(access.managed(request.user, classroom))
    else:
        memberships = [access.managed_student(request.user, classroom_id, student_id)]
    printable = [each.student for each in memberships if each.student.slip_seed]
    Access.record_reading(request.user, Access.Action.SAW_SLIP, [student.pk for student in printable])
    shown = {"classroom": classroom, "students": printable, "left_out": len(memberships) - len(printable)}
    return render(request, "classrooms/slips.html", shown | {"site": site_of(request)})


@require_http_methods(["GET", "HEAD", "POST"])
def reset_password(request: SignedInRequest, classroom_id: UUID, student_id: int) -> HttpResponse:
    membership = access.managed_student(request.user, classroom_id, student_id)
    if request.method == "POST":
        actions.reset_password(membership.student, by=request.user)
        return redirect("classrooms:slip", classroom_id, student_id)
    return render(request, "classrooms/reset_password.html", {"membership": membership})


@require_POST
def unlock(request: SignedInRequest, classroom_id: UUID, student_id: int) -> HttpResponse:
    student = access.managed_student(request.user, classroom_id, student_id).student
    throttle.forget(student.username)
    messages.success(request, f"{student.name} can try again now.")
    return redirect("classrooms:students", classroom_id)


@require_http_methods(["GET", "HEAD", "POST"])
def remove(request: SignedInRequest, classroom_id: UUID, student_id: int) -> HttpResponse:
    membership = access.taught_student(request.user, classroom_id, student_id)
    if request.method == "POST":
        actions.remove_student(membership)
        messages.success(request, f"{membership.student.name} has left the class.")
        return redirect("classrooms:students", classroom_id)
    return render(request, "classrooms/remove_student.html", {"membership": membership})


@require_http_methods(["GET", "HEAD", "POST"])
def preview_roster(request: SignedInRequest, classroom_id: UUID) -> HttpResponse:
    classroom = access.taught_classroom(request.user, classroom_id)
    form = RosterForm(request.POST, request.FILES) if request.method == "POST" else RosterForm()
    roster = form.read() if form.is_valid() else None
    if not roster or roster.problems:
        return render(request, "classrooms/roster.html", {"classroom": classroom, "form": form, "roster": roster})
    entries = matching.match(classroom, roster.students, by=request.user)
    shown = {"classroom": classroom, "entries": entries, "notes": roster.notes, "form": ConfirmationForm.of(entries)}
    return render(request, "classrooms/roster_preview.html", shown | {"summary": enrolling.summary(entries)})


@require_POST
def import_roster(request: SignedInRequest, classroom_id: UUID) -> HttpResponse:
    classroom = access.taught_classroom(request.user, classroom_id)
    form = ConfirmationForm(request.POST)
    if classroom.is_archived:
        form.add_error(None, "This class is archived, so it takes no new students. An admin can bring it back.")
    if not form.is_valid():
        messages.error(request, errors_of(form))
        return redirect("classrooms:preview_roster", classroom_id)
    entries = enrolling.enrol(classroom, form.students, by=request.user, is_confirmed=form.confirms)
    messages.success(request, f"Imported: {enrolling.summary(entries)}")
    return redirect("classrooms:students", classroom_id)
