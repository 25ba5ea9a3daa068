"""CSV and pasted text, in whatever encoding and with whatever separator."""

import codecs
import csv
import io
import re
from collections.abc import Iterator

from config.core.errors import Refused
from config.core.sheets.workbooks import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, TOO_LARGE, Rows
from config.core.text import _

_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
# Western Windows first, so that it wins where the bytes do not decide.
_OLD_ENCODINGS = ("cp1252", "cp1250", "mac_roman", "cp850", "cp1251")
# A symbol in a word, a capital after a small letter, three accented letters in a row, or mixed alphabets.
_ODDITIES = re.compile(
    r"[^\W\d][^\w\s\x00-\x7f’´‘–—€°«»]|[^\w\s\x00-\x7f‘«€¿¡–—][^\W\d]|[²³¹¼½¾ƒˆ\ufffd]|[a-z][À-ÞŒŠŽŸ]|[À-ž]{3}"
    r"|[A-Za-z][Ѐ-ӿ]|[Ѐ-ӿ][A-Za-z]"
)
_TURKISH_ONLY, _ICELANDIC = re.compile(rb"[\xd0\xdd\xde\xf0\xfd\xfe]"), re.compile(rb"[\xe1\xed\xf3\xfa]")
SPACES = "  "
SEPARATORS = ("\t", ";", "|", ",", SPACES)


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the name of the encoding if that had to be guessed."""
    if data.lstrip().startswith(b"%PDF"):
        raise Refused(_("This is a PDF. Use the workbook or CSV file that it was made from."))
    head = data[:400]
    encoding = next((name for marks, name in _MARKS if data.startswith(marks)), "")
    for name, high_bytes in (("utf-16-le", head[1::2]), ("utf-16-be", head[::2])):
        if not encoding and high_bytes.count(0) > len(high_bytes) // 2:
            encoding = name
    try:
        text, guessed = data.decode(encoding or "utf-8", "replace" if encoding else "strict"), ""
    except UnicodeDecodeError:
        guessed = _guess_encoding(data[:200_000])
        lines = data.splitlines(keepends=True)
        text = "".join(_decode_line(line, guessed) for line in lines)
    text = text.replace("\ufeff", "").rstrip("\x00\x1a")
    if re.search(r"[\x00-\x08\x0e-\x19]", text[:4096]):
        raise Refused(_("This is not a sheet. Use CSV, XLSX, XLS or ODS, or paste the rows."))
    if re.match(r"\s*(<(!doctype|html|\?xml|table)|\{\\rtf|\{\s*\")", text[:200], re.IGNORECASE):
        raise Refused(_("This is a web page or a document. Open it in a spreadsheet, and save it as XLSX."))
    if max(text.count("\n"), text.count("\r")) > MAX_ROWS:
        raise Refused(TOO_LARGE)
    return text, guessed


def _decode_line(line: bytes, encoding: str) -> str:
    """Lists that were joined may mix encodings."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode(encoding, "replace")


def _guess_encoding(data: bytes) -> str:
    best = min(_OLD_ENCODINGS, key=lambda name: len(_ODDITIES.findall(data.decode(name, "replace"))))
    # Turkish Windows differs from Western only in six letters, which there are Icelandic.
    is_turkish = b"soyad" in data.lower() or (_TURKISH_ONLY.search(data) and not _ICELANDIC.search(data))
    return "cp1254" if is_turkish and best != "cp1251" else best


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
