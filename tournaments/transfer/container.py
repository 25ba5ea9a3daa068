"""The outside of an event file: gzipped lines of JSON. The first names the format, and the rest are rows."""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any

from config import installation
from config.core.errors import Refused
from config.core.text import Text, _

FORMAT, VERSION = "touchmove-event", 1
MAX_MEGABYTES, MAX_UNPACKED_MEGABYTES = 8, 50
MAX_BYTES = MAX_MEGABYTES * 1024**2
MAX_ROWS = 150_000
# Enough for the log of a change to the longest regulations. Empty lists take twenty times this in memory.
_MAX_LINE = 768 * 1024

Row = tuple[str, dict[str, Any]]  # The table's label, and the values.

_TOO_LARGE = _(
    "An event file holds at most %(size)s MB, %(unpacked)s MB unpacked, and %(rows)s rows.",
    size=MAX_MEGABYTES,
    unpacked=MAX_UNPACKED_MEGABYTES,
    rows=f"{MAX_ROWS:,}",
)
_DAMAGED = _("This is not an event file of Touchmove, or it is cut off or damaged. Download it again.")


def faulty(what: Text | str) -> Refused:
    return Refused(_("The event file cannot be used. %(what)s", what=what))


def pack(rows: Iterable[Row]) -> bytes:
    """It refuses what no installation would take."""
    header = {"format": FORMAT, "version": VERSION, "program": installation.program_name()}
    lines = [json.dumps(each, separators=(",", ":")).encode() + b"\n" for each in (header, *rows)]
    data = gzip.compress(b"".join(lines), compresslevel=6)
    for _line in _lines(data):
        pass
    return data


def _lines(data: bytes) -> Iterator[bytes]:
    if len(data) > MAX_BYTES:
        raise Refused(_TOO_LARGE)
    with gzip.GzipFile(fileobj=BytesIO(data)) as file:
        for count, line in enumerate(iter(lambda: file.readline(_MAX_LINE), b"")):
            if count > MAX_ROWS or len(line) == _MAX_LINE or file.tell() > MAX_UNPACKED_MEGABYTES * 1024**2:
                raise Refused(_TOO_LARGE)
            yield line


def unpacked_size(data: bytes) -> int:
    return sum(map(len, _lines(data)))


def unpack(data: bytes) -> Iterator[Row]:
    try:
        lines = map(json.loads, _lines(data))
        match next(lines, None):
            case {"format": name, "version": int(version)} if name == FORMAT and version >= 1:
                if version > VERSION:
                    raise Refused(_("This file is from a newer version of Touchmove. Upgrade to import it."))
            case _:
                raise Refused(_DAMAGED)
        for line in lines:
            match line:
                case [str(label), dict(values)]:
                    yield label, values
                case _:
                    raise Refused(_DAMAGED)
    except (EOFError, OSError, RecursionError, ValueError, zlib.error):
        raise Refused(_DAMAGED) from None
