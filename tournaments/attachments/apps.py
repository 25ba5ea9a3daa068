from django.apps import AppConfig
from django.db.models.functions import Length


class AttachmentsConfig(AppConfig):
    name = "tournaments.attachments"

    def ready(self) -> None:
        from config.core.storage import count_against_limit

        count_against_limit(self.get_model("Attachment"), owner="user", size=Length("data"))
