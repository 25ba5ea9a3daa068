from importlib import import_module

from django.apps import AppConfig


class DeskConfig(AppConfig):
    name = "trf.desk"

    def ready(self) -> None:
        """They receive the signals of the layers below, which may not import them."""
        for name in ("dockets", "ledger", "merge_doubts", "rewriting"):
            import_module(f"{self.name}.{name}")
