"""The tables as a set of migrations leaves them, which need not be as today's models have them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

Migration = tuple[str, str]  # The app's label, and the name.

# A restore empties it: a backup must not sign anyone in.
SESSIONS = "sessions.session"
# An installation that nobody has used has rows in these.
_FILLED_AT_THE_START = {
    "auth.permission",
    "contenttypes.contenttype",
    "federations.federation",
    "ledger.ratinglist",
    "lists.downloadschedule",
    SESSIONS,
}


@dataclass(frozen=True)
class Schema:
    migrations: frozenset[Migration]

    @classmethod
    def of_database(cls) -> Self:
        return cls(frozenset(MigrationRecorder(connection).applied_migrations()))

    @cached_property
    def _loader(self) -> MigrationLoader:
        return MigrationLoader(None)

    @property
    def unknown(self) -> list[str]:
        """The migrations that only a later version has."""
        return sorted(map(".".join, self.migrations - set(self._loader.graph.nodes)))

    @property
    def is_current(self) -> bool:
        return self.migrations == set(self._loader.graph.nodes)

    @cached_property
    def tables(self) -> dict[str, type[Model]]:
        state = self._loader.graph.make_state(sorted(self.migrations), real_apps=self._loader.unmigrated_apps)
        every = state.apps.get_models(include_auto_created=True)
        stored = (model for model in every if model._meta.managed and not model._meta.proxy)
        return dict(sorted((model._meta.label_lower, model) for model in stored))

    def holds_data(self) -> bool:
        return any(
            model._base_manager.exists()
            for label, model in self.tables.items()
            if label not in _FILLED_AT_THE_START
        )

    def create(self) -> None:
        """In an empty database."""
        executor = MigrationExecutor(connection)
        graph = executor.loader.graph
        # A list of targets would migrate backwards to those that an earlier one has passed already.
        steps = dict.fromkeys(step for each in sorted(self.migrations) for step in graph.forwards_plan(each))
        executor.migrate(None, plan=[(executor.loader.get_migration(*step), False) for step in steps])
