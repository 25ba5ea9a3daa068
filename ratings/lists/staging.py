"""A scratch database that takes the whole file first.

A bad file then fails before the real database is touched, and a good one comes back sorted, so that the
real indexes are written in order and each transaction is short.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

from config.core.errors import Refused
from config.core.text import _
from ratings.lists.rows import COLUMNS, Row
from ratings.rules.names import name_key

MAX_SKIPPED = 100
_BATCH = 20_000


class Staging:
    def __init__(self, folder: Path) -> None:
        self.database = sqlite3.connect(folder / "staging.sqlite3")
        self.database.executescript(
            f"""PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-40000;
            CREATE TABLE people ({", ".join(COLUMNS)}); CREATE TABLE names (key, fide_id);"""
        )
        self.people = 0
        self.skipped: list[int] = []

    def close(self) -> None:
        self.database.close()

    def load(self, numbered: Iterator[tuple[int, Row | None]], after_batch: Callable[[], None]) -> None:
        """A few bad rows must not cost a month's list, so they are skipped and reported."""
        insert = f"INSERT INTO people VALUES ({', '.join('?' * len(COLUMNS))})"
        while batch := list(islice(numbered, _BATCH)):
            rows = [row for _place, row in batch if row]
            self.skipped += [place for place, row in batch if not row]
            self.people += len(rows)
            if len(self.skipped) > min(MAX_SKIPPED, self.people):
                raise Refused(
                    _(
                        "Too many rows cannot be read; the first is row %(row)s. Download the list again.",
                        row=self.skipped[0],
                    )
                )
            self.database.executemany(insert, rows)
            after_batch()
        if not self.people:
            raise Refused(_("The list holds no players."))

    def by_id(self) -> Iterator[Row]:
        previous: Row = (0,)
        for row in self.database.execute("SELECT * FROM people ORDER BY fide_id"):
            if row[0] != previous[0]:
                yield row
            elif row != previous:
                raise Refused(
                    _("FIDE ID %(id)s appears in the list twice, with different details.", id=row[0])
                )
            previous = row

    def add_names(self, people: Iterable[Row]) -> None:
        keys = ((key, row[0]) for row in people for key in _keys_of(str(row[1])))
        self.database.executemany("INSERT INTO names VALUES (?, ?)", keys)

    def names_by_key(self) -> Iterator[list[Row]]:
        cursor = self.database.execute("SELECT * FROM names ORDER BY key, fide_id")
        return iter(lambda: cursor.fetchmany(_BATCH // 2), [])


def _keys_of(name: str) -> set[str]:
    """One that begins with each word of the surname, so that "berg" finds "Van der Berg"."""
    key = name_key(name)[:100]
    surname = name.partition(",")[0]
    if surname.isalpha():
        return {key}
    words = key.split()
    starts = [at for at in range(1, len(name_key(surname).split())) if at < len(words) and len(words[at]) > 2]
    return {key, *(" ".join(words[at:] + words[:at]) for at in starts)}
