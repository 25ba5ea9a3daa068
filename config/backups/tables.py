"""Streams the rows of a table out and in. Plain SQL puts them in, since the ORM would take minutes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import AutoField, BinaryField, JSONField, Model

from config.core.columns import Column, codec_of, columns_of

Batch = list[Sequence[Any]]
_Conversions = list[tuple[int, Callable[[Any], Any]]]

_BATCH = 2000


def _name(model: type[Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def batches_of(model: type[Model]) -> Iterator[Batch]:
    columns = columns_of(model)
    size = 1 if any(isinstance(column, BinaryField) for column in columns) else _BATCH
    writers: _Conversions = [
        (place, codec.write) for place, column in enumerate(columns) if (codec := codec_of(column))
    ]
    rows = model._base_manager.order_by("pk").values_list(*(each.attname for each in columns)).iterator(size)
    while batch := list(islice(rows, size)):
        yield _converted(batch, writers)


def _converted(batch: Batch, conversions: _Conversions) -> Batch:
    if not conversions:
        return batch
    rows = [list(row) for row in batch]
    for row in rows:
        for place, convert in conversions:
            row[place] = None if row[place] is None else convert(row[place])
    return list(rows)


def _reader(column: Column) -> Callable[[Any], Any] | None:
    database = connections[DEFAULT_DB_ALIAS]
    if codec := codec_of(column):
        return lambda text: column.get_db_prep_save(codec.read(text), database)
    if isinstance(column, JSONField):
        return lambda value: column.get_db_prep_save(value, database)
    return None


def insert(model: type[Model], columns: Sequence[Column], batches: Iterable[Batch]) -> None:
    readers = [(place, read) for place, column in enumerate(columns) if (read := _reader(column))]
    into = f"{_name(model)} ({', '.join(connection.ops.quote_name(str(each.column)) for each in columns)})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {into} FROM STDIN") as copy:
                for batch in batches:
                    for row in _converted(batch, readers):
                        copy.write_row(row)
            cursor.execute(f"ANALYZE {_name(model)}")  # Or the first pages are planned for an empty table.
        else:
            statement = f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(columns))})"
            for batch in batches:
                cursor.executemany(statement, _converted(batch, readers))


def keep_writers_out(models: Iterable[type[Model]]) -> None:
    """Until the transaction ends. On SQLite, every transaction does so."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {', '.join(map(_name, models))} IN EXCLUSIVE MODE")


def empty(models: Iterable[type[Model]]) -> None:
    """TRUNCATE would stop the readers, and show empty tables to a backup that is under way."""
    with connection.cursor() as cursor:
        for model in models:
            cursor.execute(f"DELETE FROM {_name(model)}")


def last_id(model: type[Model]) -> int:
    """The highest that was ever given out. The log still names the events that were deleted."""
    if not isinstance(model._meta.pk, AutoField):
        return 0
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass)",
                [_name(model), model._meta.pk.column],
            )
        else:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        return int(cursor.fetchone()[0] or 0)


def continue_ids_after(model: type[Model], last: int) -> None:
    """Only ever forwards: an open page may name a row that the restore took away."""
    if last <= last_id(model):
        return
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                [_name(model), model._meta.pk.column, last],
            )
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [model._meta.db_table, last])
