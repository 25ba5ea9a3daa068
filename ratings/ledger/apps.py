from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed
from django.apps.registry import Apps
from django.db.models.signals import post_migrate

# Code, name, method, and the federation's code and sport.
SHIPPED_LISTS = (
    ("ffe-rapid", "FFE rapid", "ffe-rapid", "FRA", "chess"),
    ("kndb", "KNDB", "kndb", "NED", "draughts"),
    ("fmjd", "FMJD", "imported", "NED", "draughts"),
)


class LedgerConfig(AppConfig):
    name = "ratings.ledger"

    def ready(self) -> None:
        post_migrate.connect(add_missing_lists, sender=self)


def add_missing_lists(using: str, apps: Apps | None = None, **_more: Any) -> None:
    try:
        lists, federations = (
            (apps or installed).get_model(label)._default_manager.using(using)
            for label in ("ledger.RatingList", "federations.Federation")
        )
    except LookupError:  # Migrated backwards.
        return
    for code, name, method, country, sport in SHIPPED_LISTS:
        federation = federations.get(code=country, sport=sport)
        lists.get_or_create(
            code=code, defaults={"name": name, "method_code": method, "federation": federation}
        )
