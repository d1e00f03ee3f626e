from django.urls import include, path

from chats.sockets import ChatConsumer
from chats.views import conversation, housekeeping, supervision

app_name = "chats"
one_chat = [
    path("", conversation.chat, name="chat"),
    path("stop/", conversation.stop, name="stop"),
    path("turns/<int:turn_id>/again/", conversation.try_again, name="try_again"),
    path("rename/", housekeeping.rename, name="rename"),
    path("delete/", housekeeping.delete, name="delete"),
    path("helpfulness/", supervision.helpfulness, name="helpfulness"),
    path("focus/<int:focus_id>/complete/", supervision.complete_focus, name="complete_focus"),
    path("focus/<int:focus_id>/reopen/", supervision.reopen_focus, name="reopen_focus"),
    path("focus/<int:focus_id>/key/", supervision.correct_key, name="correct_key"),
]
urlpatterns = [
    path("", conversation.home, name="home"),
    path("chats/", supervision.everyone, name="everyone"),
    path("chats/<uuid:chat_id>/", include(one_chat)),
]
sockets = [ChatConsumer.at("ws/chats/<uuid:chat_id>/")]
