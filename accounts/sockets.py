"""The socket that every signed-in page holds. It lasts no longer than the sign-in."""

import asyncio
import contextlib
import logging
from importlib import import_module
from typing import Any, cast
from urllib.parse import urlsplit

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from django.contrib import auth
from django.http import Http404, HttpRequest
from django.http.request import split_domain_port, validate_host
from django.urls import path

from accounts import broadcast
from accounts.models import User
from accounts.signals import asked_for_news

logger = logging.getLogger(__name__)

SIGNED_OUT, RELOAD, BROKEN = 4401, 4404, 4500
LONGEST_FRAME = 1_000_000  # bytes; Daphne refuses to send more than a mebibyte
LOOK_EVERY = 10  # seconds; finds an idle sign-in, and news whose nudge was lost


class SignedOut(Exception):
    pass


def group_of(user: User) -> str:
    return f"user.{user.pk}"


class SignedInConsumer(AsyncJsonWebsocketConsumer):
    """Sends `news` when nudged. Before each frame it checks the sign-in again."""

    watcher: asyncio.Task[None] | None = None
    rest = 0.0  # seconds between frames, for a page that a whole class keeps changing
    last_html = ""
    has_own_news = True  # something of the user's own has changed, such as their learner record

    @classmethod
    def at(cls, route: str) -> Any:
        return path(route, cls.as_asgi(), name=cls.__name__)  # type: ignore[arg-type]

    def news(self, user: User) -> dict[str, Any]:
        """What the page lacks. Raises Http404 if it is not this user's to see."""
        return {}

    def topics(self) -> list[str]:
        return []

    def argument(self, name: str) -> Any:
        return self.scope["url_route"]["kwargs"][name]

    def if_changed(self, html: str) -> dict[str, Any]:
        last, self.last_html = self.last_html, html
        return {} if html == last else {"html": html}

    async def connect(self) -> None:
        broadcast.use_running_loop()
        self.nudged = asyncio.Event()
        if not self.comes_from_this_site():
            return await self.close()
        try:
            user, news = await self.look()
        except (SignedOut, Http404):
            return await self.close()
        self.groups = [group_of(user), *self.topics()]
        for group in self.groups:
            await self.channel_layer.group_add(group, self.channel_name)
        await self.accept()
        await self.send_json(news)
        self.nudged.set()  # for what happened between looking and joining
        self.watcher = asyncio.create_task(self.watch())
        return None

    async def watch(self) -> None:
        try:
            while True:
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self.nudged.wait(), LOOK_EVERY)
                self.nudged.clear()
                _, news = await self.look()
                await self.send_json(news)  # even if empty: silence is how a page knows that its socket is dead
                await asyncio.sleep(self.rest)
        except SignedOut:
            await self.close(SIGNED_OUT)
        except Http404:
            await self.close(RELOAD)
        except Exception:
            logger.exception("A socket failed; its page will connect again.")
            await self.close(BROKEN)

    async def send_json(self, content: Any, close: bool = False) -> None:
        frame = await self.encode_json(content)
        await (self.close(RELOAD) if len(frame) > LONGEST_FRAME else self.send(frame))

    async def nudge(self, event: dict[str, str]) -> None:
        self.has_own_news |= event["group"] == self.groups[0]
        self.nudged.set()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None, **kwargs: Any) -> None:
        """Pages write by POST, where CSRF protection and forms apply."""

    async def disconnect(self, code: int) -> None:
        if self.watcher:
            self.watcher.cancel()

    @database_sync_to_async
    def look(self) -> tuple[User, dict[str, Any]]:
        request = HttpRequest()
        key = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
        user = auth.get_user(request)
        if not isinstance(user, User):
            raise SignedOut
        news = self.news(user)
        for _, more in asked_for_news.send(User, user=user):
            news |= cast(dict[str, Any], more)
        return user, news

    def comes_from_this_site(self) -> bool:
        headers = {name: value.decode("latin-1").lower() for name, value in self.scope["headers"]}
        host = headers.get(b"host", "")
        with contextlib.suppress(ValueError):
            if urlsplit(headers.get(b"origin", "")).netloc == host != "":
                return validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
        return False
