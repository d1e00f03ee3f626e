"""What a class's teachers see and set."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.requests import SignedInRequest
from classrooms.access import taught_assignment, taught_classroom
from pedagogy.practice import variants
from practice import picture, set_checks
from practice.forms import SetChecksForm
from practice.views import flags
from school.models import Access

TOPICS_ON_A_PAGE = 8


@require_safe
def learning(request: SignedInRequest, classroom_id: UUID) -> HttpResponse:
    classroom = taught_classroom(request.user, classroom_id)
    topics = Paginator(picture.of_class(classroom), TOPICS_ON_A_PAGE).get_page(request.GET.get("page"))
    students = [student.pk for topic in topics for student, _bars in topic.rows]
    Access.record_reading(request.user, Access.Action.READ_RECORD, students)
    shown = {"classroom": classroom, "topics": topics, "flags": flags.waiting(classroom)}
    return render(request, "practice/learning.html", shown)


@require_http_methods(["GET", "HEAD", "POST"])
def checks(request: SignedInRequest, classroom_id: UUID, assignment_id: int) -> HttpResponse:
    assignment = taught_assignment(request.user, classroom_id, assignment_id)
    chosen = " ".join(assignment.checks.order_by("kind").values_list("kind", flat=True))
    form = SetChecksForm(request.POST or None, initial={"when": chosen})
    if form.is_valid():
        set_checks.choose(assignment, form.cleaned_data["when"].split())
        messages.success(request, _("Saved."))
        return redirect(assignment)
    needs_model = not any(variants.originals(problem.text) for problem in assignment.problems.current())
    shown = {"classroom": assignment.classroom, "assignment": assignment, "form": form, "needs_model": needs_model}
    return render(request, "practice/checks.html", shown)
