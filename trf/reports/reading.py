"""Reads a stored report again, with the code page that it was uploaded with."""

from config.core.decoding import DEFAULT_CODE_PAGE, decode
from trf.format.document import Document
from trf.format.reader import read_trf
from trf.format.validator import Verdict, validate


def stored_document(data: bytes, encoding: str) -> Document:
    document = read_trf(_as_first_read(data, encoding), encoding=encoding or DEFAULT_CODE_PAGE).document
    assert document, "Only readable files are stored."
    return document


def stored_verdict(data: bytes, encoding: str) -> Verdict:
    return validate(_as_first_read(data, encoding), encoding=encoding or DEFAULT_CODE_PAGE)


def _as_first_read(data: bytes, encoding: str) -> bytes:
    """An upload that is stored without a code page was decoded line by line, so it may mix two encodings."""
    if encoding or decode(data).encoding != DEFAULT_CODE_PAGE or data.isascii():
        return data
    lines = data.splitlines(keepends=True)
    return b"".join(line if line.isascii() else decode(line).text.encode() for line in lines)
