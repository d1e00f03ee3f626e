"""Each form works with or without the page's script."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect

from chats.models import Chat


def is_from_script(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"


def back_to(request: HttpRequest, chat: Chat, **extra: object) -> HttpResponse:
    return JsonResponse({"url": chat.get_absolute_url(), **extra}) if is_from_script(request) else redirect(chat)


def refusal(reason: str) -> JsonResponse:
    return JsonResponse({"error": reason}, status=400)
