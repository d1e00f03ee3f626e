"""Flagged questions go to the class's teachers, or to the admins if the student is in no class."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.requests import SignedInRequest
from classrooms.access import taught_classroom
from classrooms.models import Classroom
from pedagogy import typed_keys
from practice import answering
from practice.models import Question
from school.models import Access


def waiting(classroom: Classroom | None) -> list[tuple[Question, str]]:
    """Each with its key."""
    questions = Question.objects.flagged(classroom).filter(is_flag_settled=False).select_related("round__student")
    return [(each, typed_keys.write(each.keyed.details)) for each in questions]


@require_safe
def outside_classes(request: SignedInRequest) -> HttpResponse:
    flags = waiting(_looked_after_by(request.user, None))
    Access.record_reading(request.user, Access.Action.READ_RECORD, [each.round.student_id for each, _key in flags])
    return render(request, "practice/flags.html", {"flags": flags})


@require_POST
def settle(request: SignedInRequest, question_id: int, classroom_id: UUID | None = None) -> HttpResponse:
    classroom = _looked_after_by(request.user, classroom_id)
    question = get_object_or_404(Question.objects.flagged(classroom), pk=question_id)
    answering.settle_flag(question, counts="counts" in request.POST)
    return redirect("practice:learning", classroom.pk) if classroom else redirect("practice:flags")


def _looked_after_by(user: User, classroom_id: UUID | None) -> Classroom | None:
    if classroom_id:
        return taught_classroom(user, classroom_id)
    if not user.is_admin:
        raise Http404
    return None
