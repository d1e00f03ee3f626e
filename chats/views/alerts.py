from django.conf import settings
from django.core.paginator import Paginator
from django.db.models import F
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.requests import SignedInRequest
from chats import alerts
from chats.models import Alert
from school.models import Access, SiteSettings

PAGE_SIZE = 30


@require_safe
def index(request: SignedInRequest) -> HttpResponse:
    if not request.user.can_teach:
        raise Http404
    listed = Alert.objects.visible_to(request.user).select_related("student", "classroom", "acknowledged_by")
    listed = listed.order_by(F("acknowledged_at").desc(nulls_first=True), "-pk")
    page = Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page"))
    Access.record_reading(request.user, Access.Action.READ_ALERT, [alert.student_id for alert in page])
    shown = {
        "alerts": page,
        "has_contact": bool(SiteSettings.current().help_contact),
        "is_mailed": bool(settings.EMAIL_HOST and request.user.email),
    }
    return render(request, "chats/alerts.html", shown)


@require_POST
def acknowledge(request: SignedInRequest, alert_id: int) -> HttpResponse:
    alerts.acknowledge(get_object_or_404(Alert.objects.visible_to(request.user), pk=alert_id), request.user)
    return redirect("chats:alerts")
