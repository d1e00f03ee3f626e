"""Passes an admin's requests on to Flower. It only ever reads."""

import base64
import hashlib
import re
from urllib.parse import quote

import cachetools.func
import httpx2
from csp.decorators import csp_update
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from ops import processes
from ops.access import admins_only

PAGES = re.compile(r"|workers|tasks|tasks/datatable|broker|api/workers|(worker|task|static(/css|/js)?)/\w[^/]*")
INLINE_SCRIPT = b"\nvar autorefresh = 0;\n"
ALSO_ALLOWED = {
    "script-src": [f"'sha256-{base64.b64encode(hashlib.sha256(INLINE_SCRIPT).digest()).decode()}'"],
    "style-src": ["'unsafe-inline'"],
    "img-src": ["data:"],
}


@admins_only
@csp_update(ALSO_ALLOWED)
@csrf_exempt  # the table of tasks asks by POST, without a token; it is passed on as a GET
@require_http_methods(["GET", "HEAD", "POST"])
def show(request: HttpRequest, page: str = "") -> HttpResponse:
    if not PAGES.fullmatch(page):
        raise Http404
    try:
        return _fetch(request, page)
    except (httpx2.TransportError, processes.FlowerIsNotRunning):
        return _away(request, "Flower does not answer.")
    except httpx2.HTTPStatusError:
        return _away(request, "Flower has another secret key than this site.")


def _fetch(request: HttpRequest, page: str) -> HttpResponse:
    query = (request.POST if request.method == "POST" else request.GET).dict()
    url = f"{processes.flower_address()}/{processes.FLOWER_PREFIX}/{quote(page)}"
    answer = _client().get(url, params=query, auth=processes.flower_credentials())
    if answer.status_code == httpx2.codes.UNAUTHORIZED:
        answer.raise_for_status()
    return HttpResponse(answer.content, status=answer.status_code, content_type=answer.headers.get("Content-Type"))


def _away(request: HttpRequest, why: str) -> HttpResponse:
    return render(request, "ops/flower_away.html", {"why": why, "is_apart": settings.MENO_FLOWER_URL}, status=503)


@cachetools.func.lru_cache(maxsize=None)
def _client() -> httpx2.Client:
    return httpx2.Client(trust_env=False, timeout=10)
