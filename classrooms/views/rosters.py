"""Importing a roster: choose the list, say which column is which if need be, check the preview, and confirm."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.signing import BadSignature
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST

from accounts.requests import SignedInRequest
from classrooms import access, enrolling, matching
from classrooms.forms.rosters import ColumnsForm, ConfirmationForm, RosterForm, signed_table
from classrooms.models import Classroom
from classrooms.rosters import Roster
from school.fields import errors_of
from school.resending import once


@require_http_methods(["GET", "HEAD", "POST"])
def choose_list(request: SignedInRequest, classroom_id: UUID) -> HttpResponse:
    classroom = access.classroom_to_import_into(request.user, classroom_id)
    form = RosterForm(request.POST, request.FILES) if request.method == "POST" else RosterForm()
    roster = form.read() if form.is_valid() else None
    table = signed_table(roster.table) if roster else ""
    shown = {"classroom": classroom, "roster": roster}
    if roster and table and (roster.needs_columns or roster.guessed_columns):
        columns = ColumnsForm(table, guessed=roster.guessed_columns)
        return render(request, "classrooms/roster_columns.html", shown | {"form": columns})
    if roster and not roster.problems:
        return _preview(request, classroom, roster)
    return render(request, "classrooms/roster.html", shown | {"form": form, "table": table})


@require_POST
def choose_columns(request: SignedInRequest, classroom_id: UUID) -> HttpResponse:
    classroom = access.classroom_to_import_into(request.user, classroom_id)
    try:
        form = ColumnsForm(request.POST.get("table", ""), request.POST if "given" in request.POST else None)
    except BadSignature:
        return _start_again(request, classroom, gettext("The list was damaged. Choose it again."))
    roster = form.read() if form.is_valid() else None
    if roster and not roster.problems:
        return _preview(request, classroom, roster)
    return render(request, "classrooms/roster_columns.html", {"classroom": classroom, "form": form, "roster": roster})


@require_POST
def choose_section(request: SignedInRequest, classroom_id: UUID) -> HttpResponse:
    """Narrows a whole school's list to one of its classes."""
    classroom = access.classroom_to_import_into(request.user, classroom_id)
    form = ConfirmationForm(request.POST)
    if not form.is_valid():
        return _start_again(request, classroom, errors_of(form))
    students = [student for student in form.students if request.POST.get("section") in student.sections]
    return _preview(request, classroom, Roster(students))


@require_POST
@once
def import_roster(request: SignedInRequest, classroom_id: UUID) -> HttpResponse:
    classroom = access.classroom_to_import_into(request.user, classroom_id)
    form = ConfirmationForm(request.POST)
    if classroom.is_archived:
        form.add_error(None, gettext("This class is archived, so it takes no new students. Restore it under Settings."))
    if not form.is_valid():
        return _start_again(request, classroom, errors_of(form))
    try:
        entries = enrolling.enrol(classroom, form.students, by=request.user, choose=form.choose)
    except ValidationError as error:
        messages.error(request, gettext("Nothing was imported. {message}").format(message=error.message))
        return _preview(request, classroom, Roster(form.students), chosen=form)
    messages.success(request, gettext("Imported: {summary}").format(summary=enrolling.summary(entries)))
    return redirect("classrooms:students", classroom_id)


def _preview(
    request: SignedInRequest, classroom: Classroom, roster: Roster, chosen: ConfirmationForm | None = None
) -> HttpResponse:
    entries = matching.match(classroom, roster.students, by=request.user)
    if chosen:
        for entry in entries:
            entry.match = chosen.choose(entry)
    sections = sorted({section for student in roster.students for section in student.sections})
    shown = {
        "classroom": classroom,
        "entries": entries,
        "summary": enrolling.summary(entries),
        "notes": roster.notes,
        "form": ConfirmationForm.of(entries),
        "table": signed_table(roster.table),
        "sections": sections if len(sections) > 1 and "section" not in request.POST else [],
    }
    return render(request, "classrooms/roster_preview.html", shown)


def _start_again(request: SignedInRequest, classroom: Classroom, reason: str) -> HttpResponse:
    messages.error(request, reason)
    return redirect("classrooms:preview_roster", classroom.pk)
