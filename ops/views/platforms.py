"""Registering learning platforms, and replacing the key with which Meno signs for them."""

from django.contrib import messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.requests import SignedInRequest
from ops.access import admins_only
from platforms import courses
from platforms.forms import PlatformForm
from platforms.models import Course, Platform
from platforms.protocol import keys, registration
from school.addresses import site_of
from school.resending import once


@admins_only
@require_safe
def index(request: SignedInRequest) -> HttpResponse:
    shown = {"platforms": Platform.objects.prefetch_related("courses"), "keys": keys.published()}
    return render(request, "ops/platforms.html", shown)


@admins_only
@require_http_methods(["GET", "HEAD", "POST"])
@once
def edit(request: SignedInRequest, platform_id: int | None = None) -> HttpResponse:
    stored = get_object_or_404(Platform, pk=platform_id) if platform_id else None
    link = registration.path_for(stored) if stored and not stored.is_registered else ""
    shown = {"name": stored and stored.name, "platform_id": platform_id, "link": link, "site": site_of(request)}
    form = PlatformForm(request.POST or None, instance=stored)
    if form.is_valid():
        if (saved := form.save()).is_on:
            courses.try_again(saved)
        messages.success(request, "Saved.")
        return redirect(saved)
    return render(request, "ops/platform.html", shown | {"form": form, "courses": _current_courses(platform_id)})


def _current_courses(platform_id: int | None) -> QuerySet[Course]:
    current = Course.objects.filter(platform=platform_id, classroom__is_archived=False).select_related("classroom")
    failed = Count("links__marks", filter=Q(links__marks__error__gt=""))
    return current.annotate(failed=failed).order_by("-failed", "-roster_error", "title")


@admins_only
@require_http_methods(["GET", "HEAD", "POST"])
@once
def delete(request: SignedInRequest, platform_id: int) -> HttpResponse:
    platform = get_object_or_404(Platform, pk=platform_id)
    if request.method != "POST":
        return render(request, "ops/delete_platform.html", {"platform": platform})
    platform.delete()
    messages.success(request, f"{platform} is removed.")
    return redirect("ops:platforms")


@admins_only
@require_POST
@once
def rotate_key(request: SignedInRequest) -> HttpResponse:
    keys.rotate(withdraw="withdraw" in request.POST)
    messages.success(request, "Meno now signs with a new key. Platforms fetch it by themselves.")
    return redirect("ops:platforms")
