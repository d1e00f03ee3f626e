from typing import Any

from django.apps import AppConfig
from django.core import checks


class SchoolConfig(AppConfig):
    name = "school"

    def ready(self) -> None:
        checks.register(check_model)


def check_model(**kwargs: Any) -> list[checks.CheckMessage]:
    from school import model

    return [checks.Error(fault, id="school.E001")] if (fault := model.fault()) else []
