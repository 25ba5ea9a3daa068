"""From the bytes of a file, however it was saved, to its lines of text."""

import codecs
import re

from config.core.text import Text, _
from ratings.rules.findings import Finding
from trf.format import repairs

MAX_MEGABYTES = 32
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_LINES = 100_000
MAX_LINE_LENGTH = 60_000  # A 240 record that names 9,999 players has 50,000.

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SWISS_MANAGER = _("Swiss-Manager's own tournament file (.tunx)")
_SIGNATURES = (
    (rb"\s*%PDF-", _("a PDF")),
    (rb"PK\x03\x04", _("a workbook, a Word document or a ZIP archive")),
    (rb"\xd0\xcf\x11\xe0", _("an Excel workbook or a Word document")),
    (rb"\x1f\x8b|Rar!|7z\xbc\xaf", _("a compressed archive")),
    (rb"\x89PNG|\xff\xd8\xff|GIF8", _("a picture")),
    (rb"(?s).{4}Standard (Jet|ACE) DB", _("an Access database, such as a Papi file")),
    (rb"SQLite format 3", _("a database")),
    (rb"\{\\rtf", _("a formatted (RTF) document")),
)
_TEXT_SIGNATURES = (
    (r"\s*<(!doctype|html|\?xml)", _("a web page or an XML file")),
    (r'\s*\[Event "', _("a PGN file of games")),
    (r'\s*(\{\s*"|\[\s*\{)', _("a JSON file")),
    (r"(?s)(.*[\r\n])?001 ?\|", _("Vega's .tdf file, which has | between its fields")),
)
_BLANKS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\x85\xa0\u2000-\u200a\u2028\u2029\u202f\u3000]")
_CUT_CHARACTER = re.compile(rb"[\xc2-\xf4][\x80-\xbf]{0,2}(?= )")


class Refusal(Exception):
    """The file cannot be read at all. Its one argument is the finding that says why."""


def over_limit(limit: Text, line: int | None = None) -> Refusal:
    return Refusal(repairs.OVER_LIMIT(limit=limit, line=line))


def decode_lines(data: bytes, filename: str, findings: list[Finding]) -> list[str]:
    if len(data) > MAX_BYTES:
        raise over_limit(_("at most %(limit)s MB", limit=MAX_MEGABYTES))
    for signature, kind in _SIGNATURES:
        if re.match(signature, data[:64]):
            raise Refusal(repairs.OTHER_KIND_OF_FILE(kind=kind))
    # Marks turn up in mid-file too, where files were joined.
    text = _decode(data, filename, findings).replace("\ufeff", "").rstrip("\x00\x1a")
    if not text or text.isspace():
        raise Refusal(repairs.EMPTY())
    for pattern, kind in _TEXT_SIGNATURES:
        if re.match(pattern, text[:2000], re.IGNORECASE):
            raise Refusal(repairs.OTHER_KIND_OF_FILE(kind=kind))
    return _split(text, findings)


def _decode(data: bytes, filename: str, findings: list[Finding]) -> str:
    wide = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked_utf16(data)
    if wide:
        findings.append(repairs.ENCODING(encoding=wide[:6].upper()))
        return data.decode(wide, errors="replace")
    if data.rstrip(b"\x00")[:4096].count(0) > 2:
        own_file = re.search(r"\.tu[nrmt]x?$", filename, re.IGNORECASE)
        kind = _SWISS_MANAGER if own_file else _("a binary file, such as %(kind)s", kind=_SWISS_MANAGER)
        raise Refusal(repairs.OTHER_KIND_OF_FILE(kind=kind))
    if data.startswith(codecs.BOM_UTF8):
        findings.append(repairs.ENCODING(encoding=_("UTF-8 with a byte order mark")))
        data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError:
        _check_line_count(data.count(b"\n"), data.count(b"\r"))
        findings.append(repairs.ENCODING_GUESSED())
        return "".join(map(_decode_line, data.splitlines(keepends=True)))


def _unmarked_utf16(data: bytes) -> str | None:
    head = data[:400]
    for name, high, low in (("utf-16-le", head[1::2], head[::2]), ("utf-16-be", head[::2], head[1::2])):
        if high.count(0) > len(high) // 2 and 0 not in low:
            return name
    return None


def _decode_line(line: bytes) -> str:
    """Line by line, since a file edited in two programs mixes encodings."""
    # A program that cuts names by bytes can cut a character in two.
    uncut = _CUT_CHARACTER.sub(lambda cut: cut[0] if _is_utf8(cut[0]) else b" " * len(cut[0]), line)
    return uncut.decode() if not uncut.isascii() and _is_utf8(uncut) else line.decode("cp1252", "replace")


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def _check_line_count(*counts: int) -> None:
    if max(counts) > MAX_LINES:
        raise over_limit(_("at most %(limit)s lines", limit=MAX_LINES))


def _split(text: str, findings: list[Finding]) -> list[str]:
    both, feeds, returns = text.count("\r\n"), text.count("\n"), text.count("\r")
    _check_line_count(feeds, returns)
    if feeds != both or returns != both:
        found = _("a mixture of CR and LF") if feeds and returns else "LF" if feeds else "CR"
        findings.append(repairs.LINE_ENDS(found=found))
    # Not splitlines(): it also splits on characters that may stand in a name.
    text = _BLANKS.sub(" ", text.replace("\r\n", "\n").replace("\r", "\n"))
    lines = [line.rstrip() for line in text.split("\n")]
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_LENGTH:
            raise over_limit(_("at most %(limit)s characters a line", limit=MAX_LINE_LENGTH), number)
    return lines
