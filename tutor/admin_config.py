"""Django's admin, behind Meno's own sign-in."""

from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    default_site = "tutor.admin_site.AdminSite"
