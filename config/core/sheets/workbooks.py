"""XLSX, XLS and ODS. A child process reads them, since a small file can describe a sheet of any size."""

import io
import json
import re
import subprocess
import sys
import zipfile
from contextlib import suppress
from datetime import datetime

from config.core.errors import Refused
from config.core.limits import limit_memory
from config.core.text import _

MAX_ROWS = 200_000
MAX_COLUMNS = 200
MAX_CELLS = 4_000_000
MAX_UNPACKED_MEGABYTES = 200
_MAX_CHARACTERS = 40_000_000  # A workbook stores a text once, however many cells hold it.
_MAX_MEMORY = 1024**3
_MAX_SECONDS = 60
_TOO_LARGE = 3  # The child's exit code.

TOO_LARGE = _(
    "A sheet may have %(rows)s rows and %(columns)s columns, and a file %(cells)s million cells and %(text)s "
    "million characters. Copy the list alone to a new workbook.",
    rows=MAX_ROWS,
    columns=MAX_COLUMNS,
    cells=MAX_CELLS // 10**6,
    text=_MAX_CHARACTERS // 10**6,
)
_UNREADABLE = _(
    "The workbook cannot be read: it is damaged, has a password, or is not a workbook. Save the list as XLSX "
    "or CSV."
)

Rows = list[list[str]]


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(data: bytes) -> dict[str, Rows]:
    """Each visible sheet by its name, with every cell as text."""
    if data.startswith(b"PK"):
        _check_unpacked_size(data)
    command = [sys.executable, "-P", "-m", __name__]
    try:
        child = subprocess.run(command, input=data, capture_output=True, timeout=_MAX_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise Refused(TOO_LARGE) from None
    if child.returncode:
        is_too_large = child.returncode == _TOO_LARGE or re.search(
            rb"(?i)memory|limit exceeded", child.stderr
        )
        raise Refused(TOO_LARGE if is_too_large else _UNREADABLE)
    return dict(json.loads(child.stdout))


def _check_unpacked_size(data: bytes) -> None:
    try:
        size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise Refused(_UNREADABLE) from None
    if size > MAX_UNPACKED_MEGABYTES * 1024**2:
        raise Refused(_("A workbook may unpack to %(limit)s MB at most.", limit=MAX_UNPACKED_MEGABYTES))


def _as_text(cell: object) -> str:
    if isinstance(cell, datetime):
        return cell.date().isoformat()
    if isinstance(cell, float):
        with suppress(OverflowError, ValueError):
            return str(int(cell)) if cell == int(cell) else str(cell)
    return str(cell)


def _answer_parent() -> None:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    limit_memory(_MAX_MEMORY)
    workbook, sheets = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read())), {}
    cells = characters = 0
    for each in workbook.sheets_metadata:
        if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible:
            sheet = workbook.get_sheet_by_name(each.name)
            last_row, last_column = sheet.end or (0, 0)
            cells += (last_row + 1) * (last_column + 1)
            if last_row >= MAX_ROWS or last_column >= MAX_COLUMNS or cells > MAX_CELLS:
                sys.exit(_TOO_LARGE)
            sheets[each.name] = [list(map(_as_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            characters += sum(sum(map(len, row)) for row in sheets[each.name])
            if characters > _MAX_CHARACTERS:
                sys.exit(_TOO_LARGE)
    sys.stdout.write(json.dumps(sheets))


if __name__ == "__main__":
    _answer_parent()
