"""Tells open sockets that something has changed. The news itself is in the database."""

import asyncio
import logging
import threading
from typing import Any

import cachetools.func
from channels.layers import get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)

_sockets_loop: asyncio.AbstractEventLoop | None = None


def use_running_loop() -> None:
    """The in-memory layer wakes a socket promptly only from the socket's own loop."""
    global _sockets_loop
    _sockets_loop = asyncio.get_running_loop()


def nudge_on_commit(group: str) -> None:
    transaction.on_commit(lambda: send(group, {"type": "nudge", "group": group}))


def send(group: str, event: dict[str, Any]) -> None:
    """It may be lost, so whatever it tells must be in the database first."""
    loop = _sockets_loop if _sockets_loop and _sockets_loop.is_running() else _own_loop()
    asyncio.run_coroutine_threadsafe(_send(group, event), loop)  # not awaited: a reply must not wait on a page


async def _send(group: str, event: dict[str, Any]) -> None:
    try:
        if layer := get_channel_layer():
            await layer.group_send(group, event)
    except Exception:
        logger.exception("A live update was not sent; pages will catch up by themselves.")


@cachetools.func.lru_cache(maxsize=None)
def _own_loop() -> asyncio.AbstractEventLoop:
    """One loop for the life of a worker, as each new one would open its own connection to Redis."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="broadcast", daemon=True).start()
    return loop
