import os

from a2wsgi import WSGIMiddleware
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tutor.settings")

# No view is async, and Django's ASGI handler would change threads twice for each middleware.
# A recording or a photo holds its thread while a model reads it. With a bounded queue, so would an abandoned download.
pages = WSGIMiddleware(get_wsgi_application(), workers=200, send_queue_size=0)  # type: ignore[arg-type]

from tutor.urls import socket_patterns  # noqa: E402 (consumers import models, which need Django set up)

application = ProtocolTypeRouter({"http": pages, "websocket": CookieMiddleware(URLRouter(socket_patterns))})
