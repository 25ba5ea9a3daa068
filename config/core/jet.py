"""Reads Access (Jet) databases. A child process does it, since a damaged file can hang the library."""

import io
import json
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import IO, Any

from config.core.errors import Refused
from config.core.limits import limit_memory, limit_processor_time
from config.core.text import _

_LONGEST_TEXT = 255
_TOO_MANY_ROWS = 3  # The child's exit code.
_PATIENCE = 3  # Elapsed time, as a multiple of the processor time: the machine may be busy.

DAMAGED = _("The Access database cannot be read: it is damaged, cut off, or older than Access 2000.")

Row = dict[str, Any]


@dataclass(frozen=True)
class Limits:
    seconds: int  # Of processor time.
    megabytes: int  # Of memory.
    rows: int  # In one table.


@dataclass(frozen=True)
class Tables:
    """A value is text, a number, a date as YYYY-MM-DD, or None."""

    columns: dict[str, list[str]]  # Of the wanted tables and columns, those that the file has.
    counts: dict[str, int]
    _lines: bytes

    def rows(self, table: str) -> Iterator[Row]:
        start = f'["{table}",'.encode()
        for line in io.BytesIO(self._lines):
            if line.startswith(start):
                yield dict(zip(self.columns[table], json.loads(line)[1:], strict=True))

    def lacking(self, needed: Mapping[str, Sequence[str]]) -> str:
        """The first table or column that is not there."""
        for table, columns in needed.items():
            if table not in self.columns:
                return table
            if column := next((each for each in columns if each not in self.columns[table]), ""):
                return f"{table}.{column}"
        return ""


def is_jet(data: bytes) -> bool:
    return data[4:19] in (b"Standard Jet DB", b"Standard ACE DB")


def read_tables(source: bytes | IO[bytes], wanted: Mapping[str, Sequence[str]], limits: Limits) -> Tables:
    """Only the wanted columns leave the child. `source` is the contents, or a file on disk."""
    command = [sys.executable, "-P", "-m", __name__, json.dumps([wanted, asdict(limits)])]
    given: dict[str, Any] = {"input": source} if isinstance(source, bytes) else {"stdin": source}
    try:
        child = subprocess.run(
            command, capture_output=True, timeout=_PATIENCE * limits.seconds, check=False, **given
        )
    except subprocess.TimeoutExpired:
        raise Refused(
            _("Reading the Access database took too long. It is damaged, or the server is very busy.")
        ) from None
    if child.returncode == _TOO_MANY_ROWS:
        raise Refused(_("A table of this Access database has more than %(limit)s rows.", limit=limits.rows))
    if child.returncode:
        raise Refused(DAMAGED)
    columns, counts = json.loads(child.stdout[child.stdout.rfind(b"\n") + 1 :])
    return Tables(columns, counts, child.stdout)


def _plain(value: object) -> object:
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, int | None):
        return value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return str(value)[:_LONGEST_TEXT].encode(errors="replace").decode()  # No half of a surrogate pair.


def _answer_parent(wanted: Mapping[str, Sequence[str]], limits: Limits) -> None:
    """A line for each row, and then one that says what was found."""
    from pyopenvba.access import AccessDatabase

    limit_memory(limits.megabytes * 1024**2)
    limit_processor_time(limits.seconds)
    database, columns, counts = AccessDatabase(sys.stdin.buffer.read()), {}, {}
    for name in database.table_names():
        if (key := name.upper()) in wanted and key not in columns:
            table = database.table(name)
            spelled = {each.lower(): each for each in table.column_names}
            columns[key] = [each for each in wanted[key] if each.lower() in spelled]
            read, counts[key] = [spelled[each.lower()] for each in columns[key]], 0
            for row in table.rows() if read else ():
                counts[key] += 1
                if counts[key] > limits.rows:
                    sys.exit(_TOO_MANY_ROWS)
                print(json.dumps([key, *(_plain(row[each]) for each in read)], separators=(",", ":")))
    sys.stdout.write(json.dumps([columns, counts]))


if __name__ == "__main__":
    _wanted, _limits = json.loads(sys.argv[1])
    _answer_parent(_wanted, Limits(**_limits))
