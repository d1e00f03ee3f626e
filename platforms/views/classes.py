"""A class's Platform tab: its courses, their rosters, and the marks that were sent."""

from uuid import UUID

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.requests import SignedInRequest
from classrooms import access
from platforms import courses, marks, people
from platforms.models import Course, SentMark
from school.resending import once


def _taught_course(request: SignedInRequest, classroom_id: UUID, course_id: int) -> Course:
    return get_object_or_404(access.taught_classroom(request.user, classroom_id).courses, pk=course_id)


@require_safe
def overview(request: SignedInRequest, classroom_id: UUID) -> HttpResponse:
    classroom = access.taught_classroom(request.user, classroom_id)
    rows = SentMark.objects.exclude(stamped_at=None, due_at=None).select_related("identity__user")
    by_name = rows.order_by("-error", "identity__user__last_name", "identity__user__first_name")
    linked = classroom.courses.select_related("platform").prefetch_related(
        "links__assignment", Prefetch("links__marks", by_name)
    )
    shown = {"classroom": classroom, "courses": linked, "doubled": people.likely_doubled(classroom)}
    return render(request, "platforms/class.html", shown | {"outside": people.outside_courses(classroom)})


@require_POST
@once
def again(request: SignedInRequest, classroom_id: UUID, course_id: int) -> HttpResponse:
    course = _taught_course(request, classroom_id, course_id)
    links = {str(each.pk): each for each in course.links.all()}
    if link := links.get(request.POST.get("forget", "")):
        link.delete()
        messages.success(request, gettext("No more marks go to that activity, unless someone opens it again."))
    elif link := links.get(request.POST.get("link", "")):
        marks.send_again(link)
        messages.success(request, gettext("The marks are being sent. Reload this page in a moment."))
    elif "roster" in request.POST:
        courses.ask_for_roster(course)
    return redirect("platforms:class", classroom_id)


@require_http_methods(["GET", "HEAD", "POST"])
@once
def unlink(request: SignedInRequest, classroom_id: UUID, course_id: int) -> HttpResponse:
    course = _taught_course(request, classroom_id, course_id)
    if request.method != "POST":
        return render(request, "platforms/unlink.html", {"course": course})
    course.delete()
    messages.success(request, gettext("This class is no longer linked to {course}.").format(course=course))
    return redirect("classrooms:settings", classroom_id)
