from typing import Any

app_name = "classrooms"
urlpatterns: list[Any] = []
sockets: list[Any] = []
