"""Brings the stored list in line with a staged one, writing only what differs.

It writes in short transactions, so that result entry goes on. Its rows stay invisible until the import is
marked complete, and `undo_unfinished` takes them away if it never is.
"""

import json
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from django.db import connection, transaction
from django.db.models import Model

from ratings.lists.models import STILL_VALID, ListedPlayer, ListImport, SearchKey
from ratings.lists.rows import COLUMNS, FIRST_RATING, Row
from ratings.lists.staging import Staging

_BATCH = 10_000
# SQLite has no queue for its one write lock: others poll for it, and need a moment in which to get it.
_PAUSE = 0.03


def merge(staging: Staging, new: ListImport, report: Callable[[float], None]) -> int:
    """Says how many people were added, changed or removed. `report` may raise to stop it."""
    changed = done = 0
    pairs = _side_by_side(_stored_rows(new.pk), staging.by_id())
    while batch := list(islice(pairs, _BATCH)):
        updates = [
            (old, merged) for old, row in batch if (merged := _merged(old, row, new.single_list)) != old
        ]
        done += sum(row is not None for _old, row in batch)
        with transaction.atomic():
            report(0.7 * done / staging.people)
            if closed := [old[0] for old, _row in updates if old]:
                _close(closed, new.pk)
            _insert(
                ListedPlayer,
                (*COLUMNS, "since", "until"),
                [(*row, new.pk, STILL_VALID) for _old, row in updates if row],
            )
        staging.add_names(row for old, row in updates if row and (not old or old[1] != row[1]))
        changed += len(updates)
        time.sleep(_PAUSE)
    for count, names in enumerate(staging.names_by_key()):
        with transaction.atomic():
            report(min(0.7 + 0.25 * count * len(names) / staging.people, 1))
            _insert(SearchKey, ("key", "fide_id"), names)
        time.sleep(_PAUSE)
    if connection.vendor == "postgresql":  # Or the first searches are planned for empty tables.
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {ListedPlayer._meta.db_table}, {SearchKey._meta.db_table}")
    return changed


def _stored_rows(before_import: int) -> Iterator[Row]:
    last = 0
    current = ListedPlayer.objects.filter(until=STILL_VALID, since__lt=before_import).order_by("fide_id")
    while rows := list(current.filter(fide_id__gt=last).values_list(*COLUMNS)[:_BATCH]):
        yield from rows
        last = rows[-1][0]


def _side_by_side(stored: Iterator[Row], staged: Iterator[Row]) -> Iterator[tuple[Row | None, Row | None]]:
    """Both come sorted by ID."""
    old = next(stored, None)
    for row in staged:
        while old and old[:1] < row[:1]:
            yield old, None
            old = next(stored, None)
        if old and old[0] == row[0]:
            yield old, row
            old = next(stored, None)
        else:
            yield None, row
    if old:
        yield old, None
        yield from ((each, None) for each in stored)


def _merged(old: Row | None, row: Row | None, single_list: str) -> Row | None:
    """A single list says nothing of the other two, nor of those who are not rated on it."""
    if not single_list:
        return row
    at = COLUMNS.index(single_list)
    others = old or (0,) * len(COLUMNS)
    rating = row[FIRST_RATING : FIRST_RATING + 2] if row else (0, 0)
    return (*(row or others)[:FIRST_RATING], *others[FIRST_RATING:at], *rating, *others[at + 2 :])


def _close(ids: Sequence[int | str], import_id: int) -> None:
    current = ListedPlayer.objects.filter(until=STILL_VALID, since__lt=import_id)
    for start in range(0, len(ids), 900):  # Old SQLite takes 999 parameters.
        current.filter(fide_id__in=ids[start : start + 900]).update(until=import_id)


def _insert(model: type[Model], columns: Sequence[str], rows: Sequence[Row]) -> None:
    """In plain SQL, since `bulk_create` alone would take 95 s for a full list."""
    if not rows:
        return
    names = ", ".join(map(connection.ops.quote_name, columns))
    into = f"INSERT INTO {model._meta.db_table} ({names})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # One statement with an array for each column. JSON is the quickest way to build those.
            types = ("text" if isinstance(value, str) else "bigint" for value in rows[0])
            arrays = ", ".join(
                f"ARRAY(SELECT json_array_elements_text(%s::json))::{each}[]" for each in types
            )
            values = [json.dumps(column) for column in zip(*rows, strict=True)]
            cursor.execute(f"{into} SELECT * FROM unnest({arrays}) ON CONFLICT DO NOTHING", values)
        else:
            cursor.executemany(
                f"{into} VALUES ({', '.join(['%s'] * len(columns))}) ON CONFLICT DO NOTHING", rows
            )


def undo_unfinished() -> None:
    for unfinished in ListImport.objects.filter(is_complete=False):
        ids = ListedPlayer.objects.order_by("fide_id").values_list("fide_id", flat=True)
        low: int | None = 0
        while low is not None:
            high = next(iter(ids.filter(fide_id__gt=low)[5 * _BATCH : 5 * _BATCH + 1]), None)
            rows = ListedPlayer.objects.filter(fide_id__gt=low, fide_id__lte=high or 10**10)
            with transaction.atomic():
                rows.filter(since=unfinished.pk).delete()
                rows.filter(until=unfinished.pk).update(until=STILL_VALID)
            low = high
            time.sleep(_PAUSE)
        unfinished.delete()
