from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.contrib import admin
from django.urls import include, path, re_path

from accounts.sockets import SignedInConsumer
from chats.sockets import ChatConsumer
from school import views as school

urlpatterns = [
    path("", include("chats.urls")),
    path("accounts/", include("accounts.urls")),
    path("model/", school.model_help, name="model_help"),
    path("model/status/", school.model_status, name="model_status"),
    path("healthz", school.health, name="health"),
    path("admin/", admin.site.urls),
]


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


_sockets: list[tuple[Any, str, Any]] = [
    (path, "ws/", SignedInConsumer),
    (path, "ws/chats/<uuid:chat_id>/", ChatConsumer),
    (re_path, "", NoSuchSocket),
]
socket_patterns = [route(pattern, consumer.as_asgi()) for route, pattern, consumer in _sockets]
