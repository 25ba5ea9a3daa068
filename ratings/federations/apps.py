from typing import Any

from django.apps import AppConfig
from django.apps.registry import Apps
from django.db.models.signals import post_migrate

from ratings.rules.federation_codes import FEDERATIONS


class FederationsConfig(AppConfig):
    name = "ratings.federations"

    def ready(self) -> None:
        post_migrate.connect(add_missing_federations, sender=self)


def add_missing_federations(
    app_config: AppConfig, using: str, apps: Apps | None = None, **_more: Any
) -> None:
    """After every migration and not in one, so that a new member of FIDE needs only a line in the table."""
    try:
        model = apps.get_model("federations", "Federation") if apps else app_config.get_model("Federation")
    except LookupError:  # Migrated backwards.
        return
    rows = [model(code=code, name=name) for code, name in FEDERATIONS.items()]
    rows.append(model(code="NED", name="KNDB", sport="draughts"))
    rows += [model(code="", name="No federation", sport=sport) for sport in ("chess", "draughts")]
    model._default_manager.using(using).bulk_create(rows, ignore_conflicts=True)
