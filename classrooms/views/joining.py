from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.models import User
from classrooms import actions
from classrooms.forms.classes import CodeForm, NewStudentForm


@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest) -> HttpResponse:
    """The code comes first, so that only someone who has it can make an account or learn that a username is taken."""
    user = request.user if isinstance(request.user, User) else None
    code = CodeForm(request.POST or None)
    if code.is_valid() and user and user.can_teach:
        code.add_error("code", "Codes are for students. To teach this class, ask its teacher to add you.")
    if not code.is_valid():
        return render(request, "classrooms/join.html", {"form": code})

    classroom = code.cleaned_data["code"]
    form = NewStudentForm(request.POST if "username" in request.POST else None)
    if not user and not form.is_valid():
        return render(request, "classrooms/new_student.html", {"form": form, "classroom": classroom})
    student = user or form.save(commit=False)
    actions.join(classroom, student)
    if not user:
        login(request, student)
    messages.success(request, f"You have joined {classroom.name}.")
    return redirect("chats:home")
