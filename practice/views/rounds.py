"""A round, from its first question to its summary."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.requests import SignedInRequest
from chats.views import listening, screening
from chats.views.responses import is_from_script, refuse
from practice import answering, limits, reviews, summary, tutoring
from practice.forms import AnswerForm, FlagForm
from practice.models import CHECK_MINUTES, Question, Round
from practice.questions import asking, instructions


@require_safe
def show(request: SignedInRequest, round_id: int) -> HttpResponse:
    round = _own_round(request.user, round_id)
    if is_from_script(request):
        return JsonResponse({"isBeingWritten": round.is_being_written})
    return _page(request, round)


@require_POST
def go_on(request: SignedInRequest, round_id: int) -> HttpResponse:
    round = _own_round(request.user, round_id)
    with suppress(ValidationError):  # the page says why
        asking.go_on(round)
    return redirect(round)


@require_POST
def stop(request: SignedInRequest, round_id: int) -> HttpResponse:
    """A teacher's check is still to do afterwards, unless Meno has no questions for it."""
    round = _own_round(request.user, round_id)
    asking.stop(round, for_good=not round.is_set or round.trouble in (Round.Trouble.TRIAL, Round.Trouble.UNSURE))
    return redirect("chats:home" if round.is_set else round)


@require_POST
def answer(request: SignedInRequest, question_id: int) -> HttpResponse:
    question = _own_question(request.user, question_id)
    round, form = question.round, _answer_form(question, request.POST)
    if care := screening.notices(request, request.user):  # a cry for help is no wrong answer
        return _page(request, round, care=care)
    try:
        if "unknown" in request.POST or form.is_valid():
            answering.answer(question, "" if "unknown" in request.POST else form.cleaned_data["answer"])
            return _after_marking(request, question)
    except ValidationError as error:
        form.is_valid()
        form.add_error("answer", error)
    return _page(request, round, status=400, form=form) if round.open_question == question else redirect(round)


@require_safe
def listen(request: SignedInRequest, question_id: int) -> HttpResponse:
    question = _own_question(request.user, question_id)
    return listening.read_aloud(request, question.text, question.round.classroom)


@require_POST
def flag(request: SignedInRequest, question_id: int) -> HttpResponse:
    question, form = _own_question(request.user, question_id), FlagForm(request.POST)
    round = question.round
    if care := screening.notices(request, request.user):  # its words go to Alerts, and not to a page of the class
        return _page(request, round, care=care)
    if not form.is_valid():
        return _page(request, round, status=400, flag_form=form)
    answering.flag(question, form.cleaned_data["flag"])
    messages.success(request, _("Thank you. Your teacher will see this.") if round.classroom else _("Thank you."))
    return go_on(request, round.pk) if question == round.last_asked and question.is_right is None else redirect(round)


@require_POST
def tutor(request: SignedInRequest, question_id: int) -> HttpResponse:
    question = _own_question(request.user, question_id)
    if question.is_right is not False or (question.round.is_check and not question.round.ended_at):
        return redirect(question.round)
    try:
        return redirect(tutoring.open_chat(question))
    except ValidationError as error:
        return refuse(request, error, question.round)


def _after_marking(request: SignedInRequest, question: Question) -> HttpResponse:
    if question.is_right is False and not question.round.is_check:
        with suppress(ValidationError):  # the round goes on without the tutor
            return redirect(tutoring.open_chat(question))
    return redirect(question.round)


def _page(request: SignedInRequest, round: Round, *, status: int = 200, **more: Any) -> HttpResponse:
    shown = {"round": round, "title": summary.title_of(round), "flag_form": FlagForm(), "last": round.last_asked}
    if round.ended_at:
        return render(request, "practice/summary.html", shown | summary.context(round) | more, status=status)
    question = round.open_question
    shown |= {
        "why_closed": limits.why_closed(round),
        "question": question,
        "instruction": question and instructions.for_reader(question.text),
        "is_maths": question and question.keyed.details.task_type.is_maths,
        "done": round.questions.answered().count(),
        "minutes": CHECK_MINUTES,
        "form": question and _answer_form(question, None),
        "review": reviews.of_topic(round.student, round.topic) if round.trouble else None,
        "can_try_again": round.trouble and not limits.why_no_writing(round),
    }
    return render(request, "practice/round.html", shown | more, status=status)


def _answer_form(question: Question, data: Any) -> AnswerForm:
    details = question.keyed.details
    return AnswerForm(data, starter_code=details.starter_code if details.tests else None)


def _own_round(student: User, round_id: int) -> Round:
    return get_object_or_404(student.rounds, pk=round_id)


def _own_question(student: User, question_id: int) -> Question:
    return get_object_or_404(Question.objects.exclude(asked_at=None), pk=question_id, round__student=student)
