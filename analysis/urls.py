from typing import Any

app_name = "analysis"
urlpatterns: list[Any] = []
sockets: list[Any] = []
