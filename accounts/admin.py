from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.models import Group

from accounts.forms import NewUserForm
from accounts.models import User

admin.site.unregister(Group)


@admin.register(User)
class UserAdmin(DjangoUserAdmin):  # type: ignore[type-arg]
    add_form = NewUserForm
    add_fieldsets = [
        (None, {"fields": ["username", "first_name", "last_name", "email", "role", "password1", "password2"]})
    ]
    fieldsets = [(None, {"fields": ["username", "first_name", "last_name", "email", "role", "is_active", "password"]})]
    list_display = ["username", "first_name", "last_name", "role", "is_active", "last_login"]
    list_filter = ["role", "is_active"]
    search_fields = ["username", "first_name", "last_name"]
    filter_horizontal = []
