"""CSV and pasted text, with whatever separator."""

import csv
import io
import re
from collections.abc import Iterator

from config.core import decoding
from config.core.errors import Refused
from config.core.sheets.workbooks import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, TOO_LARGE, Rows
from config.core.text import _

SPACES = "  "
SEPARATORS = ("\t", ";", "|", ",", SPACES)


def decode(data: bytes, code_page: str = decoding.DEFAULT_CODE_PAGE) -> tuple[str, str]:
    """The text, and the code page if that had to be assumed."""
    if data.lstrip().startswith(b"%PDF"):
        raise Refused(_("This is a PDF. Use the workbook or CSV file that it was made from."))
    text, encoding, is_assumed = decoding.decode(data, code_page)
    text = text.replace("\ufeff", "").rstrip("\x00\x1a").replace("\x00", "")  # Some exports pad with it.
    if re.search(r"[\x01-\x08\x0e-\x19]", text[:4096]):
        raise Refused(_("This is not a sheet. Use CSV, XLSX, XLS or ODS, or paste the rows."))
    if re.match(r"\s*(<(!doctype|html|\?xml|table)|\{\\rtf|\{\s*\")", text[:200], re.IGNORECASE):
        raise Refused(_("This is a web page or a document. Open it in a spreadsheet, and save it as XLSX."))
    if max(text.count("\n"), text.count("\r")) > MAX_ROWS:
        raise Refused(TOO_LARGE)
    return text, encoding if is_assumed else ""


def split(text: str, separator: str, most_rows: int | None = None) -> Rows:
    if separator != SPACES and text.count(separator) > MAX_CELLS:
        raise Refused(TOO_LARGE)
    rows: Rows = []
    cells = 0
    for row in _rows(text, separator, is_sample=most_rows is not None):
        while row and not row[-1].strip():
            row.pop()
        cells += len(row)
        if (len(row) > MAX_COLUMNS or cells > MAX_CELLS) and most_rows is None:
            raise Refused(TOO_LARGE)
        rows.append(row[:MAX_COLUMNS])
        if len(rows) == most_rows:
            break
    return rows


def _rows(text: str, separator: str, *, is_sample: bool) -> Iterator[list[str]]:
    if separator == SPACES:
        yield from (re.split(r" {2,}", line.strip()) for line in re.split(r"\r\n?|\n", text))
        return
    # A quotation mark that is never closed would swallow the rest of the file, this last line included.
    ending, count, row = "\x1a", 0, [""]
    reader = csv.reader(
        io.StringIO(f"{text}\n{ending}", newline=""), delimiter=separator, skipinitialspace=True
    )
    try:
        for row in reader:
            count += 1
            if not (row and row[-1].endswith(ending)):
                yield row
    except csv.Error:
        count, row = count + 1, []
    if row != [ending] and not is_sample:
        raise Refused(_("Row %(row)s opens a quotation mark that is never closed. Remove it.", row=count))
