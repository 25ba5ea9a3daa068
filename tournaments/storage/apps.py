from django.apps import AppConfig
from django.db.models import F


class StorageConfig(AppConfig):
    name = "tournaments.storage"

    def ready(self) -> None:
        from config.core.storage import count_against_limit

        count_against_limit(self.get_model("ImportedFile"), owner="user", size=F("size"))
