"""Bringing in a worksheet, and the pictures of problems."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.requests import SignedInRequest
from classrooms import access
from classrooms.assigning import ProblemEdit
from classrooms.forms.assignments import AssignmentForm, ProblemForms
from classrooms.forms.levels import LevelForm
from classrooms.forms.worksheets import WorksheetForm, as_if_typed
from classrooms.models import Assignment, Diagram, WorksheetUpload
from classrooms.worksheets import uploads
from documents.pictures import LARGEST_FILE, BadPicture, prepare_picture
from school.resending import once
from school.stored_texts import translated


@require_http_methods(["GET", "HEAD", "POST"])
@once
def upload(request: SignedInRequest, classroom_id: UUID) -> HttpResponse:
    classroom = access.taught_classroom(request.user, classroom_id)
    form = WorksheetForm(request.POST, request.FILES) if request.method == "POST" else WorksheetForm()
    if form.is_valid():
        name, content = form.name_and_content()
        return redirect(uploads.add(classroom, request.user, name=name, content=content))
    waiting = classroom.worksheets.filter(assignment=None, refusal="").only("name", "classroom", "created_at")
    shown = {"classroom": classroom, "form": form, "waiting": waiting}
    return render(request, "classrooms/worksheets/upload.html", shown)


@require_http_methods(["GET", "HEAD", "POST"])
def preview(request: SignedInRequest, classroom_id: UUID, worksheet_id: int) -> HttpResponseBase:
    worksheet = access.taught_worksheet(request.user, classroom_id, worksheet_id)
    classroom = worksheet.classroom
    shown = {"classroom": classroom, "worksheet": worksheet}
    if worksheet.assignment and not request.POST:
        messages.info(request, gettext("This worksheet has been set already. To change it, edit the assignment."))
        return redirect(worksheet.assignment)
    if not (worksheet.found or worksheet.assignment):
        return render(request, "classrooms/worksheets/progress.html", shown)
    assignment, data, found = Assignment(classroom=classroom), request.POST or None, worksheet.found or {}
    form = AssignmentForm(data or {"title": found["title"]}, instance=assignment)
    level = LevelForm(data, own=None, above=classroom.helpfulness_in_force, whose="class's")
    problems = ProblemForms(data or as_if_typed(found["problems"]), assignment=assignment)
    if data and all([form.is_valid(), level.is_valid(), problems.is_valid()]):
        changes = form.changes | ({"helpfulness": level.level} if level.has_changed() else {})
        return _confirm(request, worksheet=worksheet, assignment=assignment, edits=problems.edits(), changes=changes)
    boxes = {"form": form, "level": level, "problems": problems, "is_new": True, "pages": worksheet.pages.defer("jpeg")}
    return render(request, "classrooms/worksheets/preview.html", {**shown, **boxes})


@once
def _confirm(
    request: SignedInRequest,
    *,
    worksheet: WorksheetUpload,
    assignment: Assignment,
    edits: list[ProblemEdit],
    changes: dict[str, Any],
) -> HttpResponse:
    """Apart from `preview`, so that reading the problems, which can be slow, stays outside the transaction."""
    if earlier := uploads.confirm(worksheet, assignment, edits, **changes):
        notice = gettext(
            "This worksheet had already been set, as “{title}”. Your version is kept here as a draft, which no student "
            "sees. Delete the one that you do not want."
        )
        messages.warning(request, notice.format(title=earlier))
    return redirect(assignment)


@require_POST
def add_diagram(request: SignedInRequest, classroom_id: UUID) -> JsonResponse:
    """It is shown to students only once a saved problem lists it."""
    classroom = access.taught_classroom(request.user, classroom_id)
    file = request.FILES.get("picture")
    try:
        jpeg = prepare_picture(file.read(LARGEST_FILE + 1) if file else b"")
    except BadPicture as error:
        return JsonResponse({"error": translated(error)}, status=400)
    return JsonResponse({"id": Diagram.objects.create(classroom=classroom, jpeg=jpeg).pk})


@require_safe
def diagram(request: SignedInRequest, diagram_id: UUID) -> HttpResponse:
    return HttpResponse(bytes(access.visible_diagram(request.user, diagram_id).jpeg), content_type="image/jpeg")
