from django.urls import path

from ops.views import classes, flower, overview, people, platforms

app_name = "ops"
urlpatterns = [
    path("", overview.overview, name="overview"),
    path("turns/<int:turn_id>/again/", overview.retry, name="retry"),
    path("settings/", overview.settings, name="settings"),
    path("access/", overview.access_log, name="access_log"),
    path("people/", people.index, name="people"),
    path("people/invite/", people.invite, name="invite"),
    path("people/remove/", people.remove, name="remove"),
    path("people/<int:person_id>/", people.person, name="person"),
    path("people/<int:person_id>/password/", people.reset_password, name="reset_password"),
    path("people/<int:person_id>/way-in/", people.way_in, name="way_in"),
    path("people/<int:person_id>/unlink/", people.unlink, name="unlink"),
    path("people/<int:person_id>/export/", people.export_person, name="export"),
    path("classrooms/<uuid:classroom_id>/hand-over/", classes.hand_over, name="hand_over"),
    path("platforms/", platforms.index, name="platforms"),
    path("platforms/new/", platforms.edit, name="new_platform"),
    path("platforms/key/", platforms.rotate_key, name="rotate_key"),
    path("platforms/<int:platform_id>/", platforms.edit, name="platform"),
    path("platforms/<int:platform_id>/delete/", platforms.delete, name="delete_platform"),
    path("flower/<path:page>", flower.show, name="flower"),
    path("flower/", flower.show, name="flower"),
]
