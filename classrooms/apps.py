from importlib import import_module

from django.apps import AppConfig


class ClassroomsConfig(AppConfig):
    name = "classrooms"

    def ready(self) -> None:
        import_module("classrooms.tasks")  # they are sent by name
