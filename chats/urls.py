from django.urls import include, path

from chats.sockets import ChatConsumer
from chats.views import alerts, conversation, home, housekeeping, supervision

app_name = "chats"
one_chat = [
    path("", conversation.chat, name="chat"),
    path("stop/", conversation.stop, name="stop"),
    path("turns/<int:turn_id>/again/", conversation.try_again, name="try_again"),
    path("hand/raise/", conversation.raise_hand, name="raise_hand"),
    path("hand/lower/", conversation.lower_hand, name="lower_hand"),
    path("write/", conversation.write_to_student, name="write_to_student"),
    path("rename/", housekeeping.rename, name="rename"),
    path("delete/", housekeeping.delete, name="delete"),
    path("helpfulness/", supervision.helpfulness, name="helpfulness"),
    path("focus/<int:focus_id>/complete/", supervision.complete_focus, name="complete_focus"),
    path("focus/<int:focus_id>/reopen/", supervision.reopen_focus, name="reopen_focus"),
    path("focus/<int:focus_id>/key/", supervision.correct_key, name="correct_key"),
]
urlpatterns = [
    path("", home.home, name="home"),
    path("problems/<int:problem_id>/start/", home.start_problem, name="start_problem"),
    path("problems/<int:problem_id>/try/", home.try_as_student, name="try_as_student"),
    path("alerts/", alerts.index, name="alerts"),
    path("alerts/<int:alert_id>/acknowledge/", alerts.acknowledge, name="acknowledge"),
    path("chats/", supervision.everyone, name="everyone"),
    path("chats/<uuid:chat_id>/", include(one_chat)),
]
sockets = [ChatConsumer.at("ws/chats/<uuid:chat_id>/")]
