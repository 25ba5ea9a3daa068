"""Writes an event file."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Model

from config.core.columns import Column, codec_of
from config.core.consistency import one_moment
from config.core.models import User
from tournaments.data.rounds import Round
from tournaments.models import Event
from tournaments.rounds.drafts import basis_of
from tournaments.snapshot import snapshot_of
from tournaments.transfer.catalogue import NATURAL_KEYS, tables, target_of
from tournaments.transfer.container import Row, pack
from tournaments.transfer.history import log_rows

FRESH_DRAFT = "fresh"  # In place of a draft's digest, which depends on this installation's row numbers.


def event_file(event: Event) -> bytes:
    with one_moment():
        rows = [*_rows(event), *log_rows(event)]
    return pack(rows)


def _rows(event: Event) -> Iterator[Row]:
    for label, table in tables().items():
        for row in table.model._base_manager.filter(**{table.to_event: event.pk}).order_by("pk"):
            if isinstance(row, Round):
                is_fresh = row.is_draft and row.basis == basis_of(snapshot_of(row.tournament))
                row.basis = FRESH_DRAFT if is_fresh else ""
            yield label, {"id": row.pk} | {column.name: _written(row, column) for column in table.columns}


def _written(row: Model, column: Column) -> Any:
    value = getattr(row, column.attname)
    if value is None:
        return None
    if column.related_model is User:
        return True
    if names := NATURAL_KEYS.get(target_of(column)):
        return [getattr(getattr(row, column.name), name) for name in names]
    codec = codec_of(column)
    return codec.write(value) if codec else value
