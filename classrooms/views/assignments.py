"""Setting work."""

from uuid import UUID

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.requests import SignedInRequest
from classrooms import access, assigning
from classrooms.forms.assignments import AssignmentForm, ProblemForms, rows_of
from classrooms.forms.levels import LevelForm
from classrooms.models import Assignment
from school.fields import TypedText


@require_safe
def assignments(request: SignedInRequest, classroom_id: UUID) -> HttpResponse:
    classroom = access.taught_classroom(request.user, classroom_id)
    listed = classroom.assignments.annotate(size=Count("problems")).order_by("-created_at")
    return render(request, "classrooms/assignments.html", {"classroom": classroom, "assignments": listed})


@require_safe
def assignment(request: SignedInRequest, classroom_id: UUID, assignment_id: int) -> HttpResponse:
    found = access.taught_assignment(request.user, classroom_id, assignment_id)
    return render(request, "classrooms/assignment.html", {"classroom": found.classroom, "assignment": found})


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: SignedInRequest, classroom_id: UUID, assignment_id: int | None = None) -> HttpResponse:
    classroom = access.taught_classroom(request.user, classroom_id)
    is_new = assignment_id is None
    found = Assignment(classroom=classroom) if is_new else get_object_or_404(classroom.assignments, pk=assignment_id)
    data = request.POST or None
    form = AssignmentForm(data, instance=found)
    level = LevelForm(data, own=found.helpfulness, above=classroom.helpfulness_in_force, whose="class's")
    problems = ProblemForms(data, initial=[] if data else [{}, {}] if is_new else [*map(vars, found.problems.all())])
    if form.is_valid() and level.is_valid() and problems.is_valid():
        found.helpfulness = level.level
        assigning.save(found, rows_of(problems))
        return redirect(found)
    shown = {"classroom": classroom, "form": form, "level": level, "problems": problems, "is_new": is_new}
    return render(request, "classrooms/edit_assignment.html", shown)


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: SignedInRequest, classroom_id: UUID, assignment_id: int) -> HttpResponse:
    found = access.taught_assignment(request.user, classroom_id, assignment_id)
    if request.method == "POST":
        assigning.delete(found)
        messages.success(request, "The assignment is deleted.")
        return redirect("classrooms:assignments", classroom_id)
    return render(request, "classrooms/delete_assignment.html", {"assignment": found})


@require_POST
def key(request: SignedInRequest, classroom_id: UUID, assignment_id: int, problem_id: int) -> HttpResponse:
    """Confirms the drafted key that the teacher was shown, or asks for a draft again."""
    found = access.taught_assignment(request.user, classroom_id, assignment_id)
    problem = get_object_or_404(found.problems, pk=problem_id)
    if "confirm" not in request.POST:
        assigning.ask_for_draft(problem)
    elif TypedText().to_python(request.POST["confirm"]) == problem.shown_key.strip():
        assigning.confirm_key(problem)
    else:
        messages.error(request, "That key has changed since you saw it. Check it again.")
    return redirect(found)
