from django.urls import path

from tutor.ops import flower

app_name = "ops"
urlpatterns = [
    path("flower/<path:page>", flower.show, name="flower"),
    path("flower/", flower.show, name="flower"),
]
