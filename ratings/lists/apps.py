from importlib import import_module

from django.apps import AppConfig


class ListsConfig(AppConfig):
    name = "ratings.lists"

    def ready(self) -> None:
        import_module("ratings.lists.services")  # It registers the download as a chore.
