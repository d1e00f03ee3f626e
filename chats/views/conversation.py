"""Starting, reading and carrying on a chat."""

import uuid
from collections.abc import Callable

from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_http_methods, require_POST

from accounts.requests import SignedInRequest
from chats import access, actions, page
from chats.forms import MessageForm
from chats.models import Chat
from chats.views.answers import back_to, is_from_script, refusal

PAGE_SIZE = 20
STARTERS = (
    "Help me solve 3x + 7 = 22",
    "Why do we have seasons?",
    "I need to plan an essay and don't know where to start",
    "How does a for loop work in Python?",
)


@require_http_methods(["GET", "HEAD", "POST"])
def home(request: SignedInRequest) -> HttpResponse:
    form = MessageForm(request.POST if request.method == "POST" else None)
    if answer := _send(request, form, lambda: actions.start_chat(request.user, **form.cleaned_data)):
        return answer
    chats = Paginator(request.user.chats.all(), PAGE_SIZE).get_page(request.GET.get("page"))
    shown = {"form": form, "chats": chats, "starters": STARTERS}
    return render(request, "chats/home.html", shown, status=400 if form.errors else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def chat(request: SignedInRequest, chat_id: uuid.UUID) -> HttpResponse:
    is_sending = request.method == "POST"
    chat = (access.own_chat if is_sending else access.readable_chat)(request.user, chat_id)
    form = MessageForm(request.POST if is_sending else None)
    if answer := _send(request, form, lambda: actions.ask_tutor(chat, **form.cleaned_data).chat):
        return answer
    shown = page.context(chat, request.user) | {"form": form}
    return render(request, "chats/chat.html", shown, status=400 if form.errors else 200)


@require_POST
def stop(request: SignedInRequest, chat_id: uuid.UUID) -> HttpResponse:
    chat = access.own_chat(request.user, chat_id)
    actions.stop(chat)
    return back_to(request, chat)


@require_POST
def try_again(request: SignedInRequest, chat_id: uuid.UUID, turn_id: int) -> HttpResponse:
    chat = access.own_chat(request.user, chat_id)
    actions.try_again(get_object_or_404(chat.turns, pk=turn_id))
    return back_to(request, chat)


def _send(request: SignedInRequest, form: MessageForm, send: Callable[[], Chat]) -> HttpResponse | None:
    """None means that the page is to be shown, with the form's text still in the box."""
    if form.is_valid():
        try:
            return back_to(request, send(), nextId=uuid.uuid4())
        except ValidationError as error:
            form.add_error("text", error)
    if form.errors and is_from_script(request):
        return refusal(" ".join(str(error) for errors in form.errors.values() for error in errors))
    return None
