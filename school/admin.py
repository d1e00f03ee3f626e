from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from school.models import SiteSettings, Usage


class FixedRowsAdmin(admin.ModelAdmin[Any]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


@admin.register(SiteSettings)
class SiteSettingsAdmin(FixedRowsAdmin):
    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return redirect("ops:settings")

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


@admin.register(Usage)
class UsageAdmin(FixedRowsAdmin):
    list_display = ["day", "user", "kind", "model", "calls", "prompt_tokens", "completion_tokens", "estimated"]
    list_filter = ["kind"]
    list_select_related = ["user"]

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False
