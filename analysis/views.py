from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import OuterRef, Subquery
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from accounts.requests import SignedInRequest
from analysis import tasks
from analysis.pages import board, exchanges, gradebook, plans, spreadsheet
from analysis.pages.report import Report
from chats import access
from chats.models import Chat, ChatFocus
from classrooms.access import taught_classroom, taught_student
from classrooms.models import Assignment, Classroom
from school.models import Access

PAGE_SIZE = 30


@require_safe
def chat(request: SignedInRequest, chat_id: UUID) -> HttpResponse:
    found = access.supervised_chat(request.user, chat_id, Access.Action.READ_ANALYSIS)
    return render(request, "analysis/chat.html", exchanges.context(found, request.user))


@require_POST
def run_again(request: SignedInRequest, chat_id: UUID, turn_id: int) -> HttpResponse:
    tasks.run_again(get_object_or_404(access.supervised_chat(request.user, chat_id).turns, pk=turn_id))
    return redirect(f"{reverse('analysis:chat', args=[chat_id])}#exchange-{turn_id}")


@require_safe
def class_board(request: SignedInRequest, classroom_id: UUID) -> HttpResponse:
    return render(request, "analysis/board.html", board.context(taught_classroom(request.user, classroom_id)))


@require_POST
def dismiss_requests(request: SignedInRequest, chat_id: UUID, turn_id: int) -> HttpResponse:
    """The board stops counting this chat's requests for the answer, up to the last one that it showed."""
    found = access.supervised_chat(request.user, chat_id)
    board.dismiss_requests(get_object_or_404(found.turns, pk=turn_id))
    return redirect(found.classroom or found)


@require_safe
def report(request: SignedInRequest, classroom_id: UUID) -> HttpResponse:
    classroom = taught_classroom(request.user, classroom_id)
    assignment = _chosen(request, classroom)
    shown = {"classroom": classroom, "assignment": assignment, "report": Report(classroom, assignment)}
    return render(request, "analysis/report.html", shown)


@require_safe
def export(request: SignedInRequest, classroom_id: UUID) -> HttpResponse:
    classroom = taught_classroom(request.user, classroom_id)
    assignment = _chosen(request, classroom)
    name = slugify(f"{classroom} {assignment or ''} report", allow_unicode=True)
    ending = "xlsx" if request.GET.get("format") == "xlsx" else "csv"
    content_type, write = spreadsheet.FORMATS[ending]
    response = HttpResponse(content_type=content_type)
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.{ending}") or ""
    write(Report(classroom, assignment), response)
    return response


@require_safe
def student(request: SignedInRequest, classroom_id: UUID, student_id: int) -> HttpResponse:
    membership = taught_student(request.user, classroom_id, student_id)
    Access.record_reading(request.user, Access.Action.READ_RECORD, [student_id])
    status = Subquery(ChatFocus.objects.filter(chat=OuterRef("pk")).order_by("-pk").values("status")[:1])
    chats = Chat.objects.of_class(membership.classroom).filter(owner=student_id).annotate(status=status)
    shown = {
        "classroom": membership.classroom,
        "student": membership.student,
        "chats": Paginator(chats, PAGE_SIZE).get_page(request.GET.get("page")),
        "totals": gradebook.totals_of(student_id, membership.classroom),
    }
    return render(request, "analysis/student.html", shown | plans.of_student(membership.student, request.user))


@require_safe
def topics(request: SignedInRequest, classroom_id: UUID) -> HttpResponse:
    classroom = taught_classroom(request.user, classroom_id)
    return render(request, "analysis/topics.html", {"classroom": classroom} | plans.of_class(classroom))


def _chosen(request: SignedInRequest, classroom: Classroom) -> Assignment | None:
    """The one named in `?assignment=`, else the latest that has opened, and a whole class's first. "all" is none."""
    assignments, named = classroom.assignments.all(), request.GET.get("assignment")
    if named is None:
        opened = [each for each in assignments if each.state in ("open", "closed")]
        return max(opened, key=lambda each: each.is_for_everyone, default=None)
    return next((each for each in assignments if str(each.pk) == named), None)
