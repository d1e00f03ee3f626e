import os

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tutor.settings")
pages = get_asgi_application()

from tutor.urls import socket_patterns  # noqa: E402 (consumers import models, which need Django set up)

application = ProtocolTypeRouter({"http": pages, "websocket": CookieMiddleware(URLRouter(socket_patterns))})
