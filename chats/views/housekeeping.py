"""Renaming and deleting a chat."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.requests import SignedInRequest
from chats import access, actions
from chats.forms import RenameForm


@require_http_methods(["GET", "HEAD", "POST"])
def rename(request: SignedInRequest, chat_id: UUID) -> HttpResponse:
    chat = access.own_chat(request.user, chat_id)
    form = RenameForm(request.POST or None, initial={"title": chat.title})
    if form.is_valid():
        actions.rename(chat, form.cleaned_data["title"])
        messages.success(request, "The chat is renamed.")
        return redirect("chats:home")
    return render(request, "chats/rename.html", {"chat": chat, "form": form})


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: SignedInRequest, chat_id: UUID) -> HttpResponse:
    chat = access.own_chat(request.user, chat_id)
    if request.method == "POST":
        actions.delete(chat)
        messages.success(request, "The chat is deleted.")
        return redirect("chats:home")
    return render(request, "chats/delete.html", {"chat": chat})
