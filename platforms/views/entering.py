"""What a platform, or a browser that it sends, asks for before anyone is signed in."""

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect, JsonResponse
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET, require_http_methods, require_safe

from accounts import linking
from platforms import launching
from platforms.errors import Refused
from platforms.models import Launch
from platforms.models.launch import TO_ARRIVE
from platforms.protocol import keys, registration
from platforms.views import arriving, frames
from school.addresses import site_of

LONGEST_PARAMETER = 4000  # characters


@login_not_required
@csrf_exempt
@require_http_methods(["GET", "POST"])
def login(request: HttpRequest) -> HttpResponseBase:
    sent = request.POST or request.GET
    given = {name: sent[name] for name in launching.LOGIN_PARAMETERS if sent.get(name)}
    frame = sent.get("frame", "")[:64]
    if any(len(value) > LONGEST_PARAMETER or "\0" in value for value in [*given.values(), frame]):
        return frames.refusal(request, gettext("Meno cannot read this launch."))
    try:
        platform = launching.platform_for(given)
    except Refused as error:
        return frames.refusal(request, error)
    if frames.is_in_one(request):
        return frames.way_out(request, platform, given)
    begun, path = launching.begin(platform, given, frame=frame), reverse("platforms:launch")
    response = HttpResponseRedirect(launching.authentication_url(begun, launch_url=site_of(request) + path))
    is_secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(
        begun.cookie_name, begun.cookie, TO_ARRIVE, path=path, secure=is_secure, httponly=True, samesite="Lax"
    )
    return response


@login_not_required
@csrf_exempt
@require_http_methods(["GET", "POST"])
def launch(request: HttpRequest) -> HttpResponseBase:
    try:
        if request.method == "POST":
            return HttpResponseRedirect(f"{request.path}?ticket={launching.accept(request)}", status=303)
        accepted = launching.collect(request.GET.get("ticket", ""))
    except Refused as error:
        return frames.refusal(request, error)
    if constant_time_compare(request.COOKIES.get(accepted.cookie_name, ""), accepted.cookie):
        cookie_name = accepted.cookie_name
        response = _sign_in(request, accepted)
        response.delete_cookie(cookie_name, path=request.path)
        return response
    accepted.delete()
    # Another browser began it, or this one is in a frame and did not say so.
    return frames.way_out(request, accepted.platform, accepted.login, status=400)


def _sign_in(request: HttpRequest, accepted: Launch) -> HttpResponseBase:
    """Whoever used the device before is signed out, even if the newcomer is turned away."""
    try:
        user = launching.arrive(accepted)
    except Refused as error:
        accepted.delete()
        auth.logout(request)
        return frames.refusal(request, error, status=403)
    if request.user != user:
        auth.logout(request)
        auth.login(request, user, backend=settings.AUTHENTICATION_BACKENDS[0])
    linking.note_arrival(request)
    accepted.user = user
    accepted.save(update_fields=["user"])
    return arriving.onward(request, accepted)


@login_not_required
@require_safe
def jwks(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"keys": keys.key_set()})


@login_not_required
@require_GET
def register(request: HttpRequest, token: str) -> HttpResponseBase:
    if not (platform := registration.waiting_for(token)):
        return frames.refusal(request, "This registration link has been used, or has expired.", status=404)
    if not (url := request.GET.get("openid_configuration")):
        return frames.refusal(request, f"Paste this link into {platform}, where it asks for a registration URL.")
    try:
        access_token = request.GET.get("registration_token", "")
        registration.register(platform, configuration_url=url, access_token=access_token, site=site_of(request))
    except Refused as error:
        return frames.refusal(request, error)
    return frames.page(request, "platforms/registered.html", {"platform": platform}, origins=platform.origins)


@login_not_required
@require_safe
def answer(request: HttpRequest, token: str) -> HttpResponse:
    """A platform expects the chosen link from its own frame, which asks here until the new window has chosen."""
    waited_for = Launch.objects.choosing().filter(frame=launching.digest(token))
    if chosen := waited_for.exclude(answer="").first():
        return JsonResponse({"url": chosen.claims["deep_linking"]["deep_link_return_url"], "token": chosen.answer})
    return HttpResponse(status=204 if waited_for.exists() else 404)
