import secrets
import time

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin


class SharedDeviceMiddleware(MiddlewareMixin):
    """Keeps a sign-in alive while it is used, and leaves nothing for the device's next user."""

    def process_request(self, request: HttpRequest) -> None:
        if not request.user.is_authenticated:
            return
        # Drafts in the browser are filed under this, and thrown away when it changes.
        request.session.setdefault("sign_in", secrets.token_hex(8))
        # Saving a session puts off its expiry. Once a minute is enough, and spares a write for each request.
        renew_after = min(60, settings.SESSION_COOKIE_AGE / 20)
        if request.method != "HEAD" and time.time() - request.session.get("active_at", 0) > renew_after:
            request.session["active_at"] = time.time()

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        add_never_cache_headers(response)  # or Back would show a chat after its student has signed out
        return response
