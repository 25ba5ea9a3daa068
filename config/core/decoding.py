"""Pure: which text a file's bytes hold. Every reader asks here."""

import codecs
import io
import re
from itertools import islice
from typing import NamedTuple

import chardet

from config.core.errors import Refused
from config.core.text import _

DEFAULT_CODE_PAGE = "cp1252"
# Those that the pages offer, by the names that `code_page_named` gives.
CODE_PAGES = {
    "cp1252": _("Windows-1252 (Western European)"),
    "cp1250": _("Windows-1250 (Central European)"),
    "cp1251": _("Windows-1251 (Cyrillic)"),
    "cp1253": _("Windows-1253 (Greek)"),
    "cp1254": _("Windows-1254 (Turkish)"),
    "cp1255": _("Windows-1255 (Hebrew)"),
    "cp1256": _("Windows-1256 (Arabic)"),
    "cp1257": _("Windows-1257 (Baltic)"),
    "cp1258": _("Windows-1258 (Vietnamese)"),
    "cp850": _("DOS 850 (Western European)"),
    "cp852": _("DOS 852 (Central European)"),
    "cp866": _("DOS 866 (Cyrillic)"),
    "mac-roman": _("Mac Roman (Western European)"),
    "utf-8": _("UTF-8 with some damaged letters"),
}
_LANGUAGES = {
    "cp1250": "bs cs hr hu pl ro sk sl sq",
    "cp1251": "be bg kk ky mk mn ru sr uk",
    "cp1253": "el",
    "cp1254": "az tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "cp1258": "vi",
}
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_NAME = re.compile(rb"[A-Za-z\x80-\xff'.-]+(?:,? [A-Za-z\x80-\xff'.-]+){0,4}")

_SEX_AND_TITLE = re.compile(rb"^(?:[mwf] )?(?:[mwf]?W?[GIFC]M |w?[gmfc] )?")  # Before the name in a TRF.


class Decoded(NamedTuple):
    text: str
    encoding: str  # As Python names it.
    is_assumed: bool  # The bytes are not Unicode, so another code page would give other letters.


def decode(data: bytes, code_page: str = DEFAULT_CODE_PAGE) -> Decoded:
    """Unicode is recognised. No library tells code pages apart in a list of names, so the user says which."""
    found = chardet.detect(
        data, include_encodings=[*_UNICODE, code_page], no_match_encoding=code_page, max_bytes=len(data) or 1
    )
    # Binary data has no encoding. Each reader refuses it in its own words.
    encoding = codecs.lookup(found["encoding"] or code_page).name
    text = data.decode(encoding, "replace")
    return Decoded(text, encoding, not text.isascii() and (encoding not in _UNICODE or "\ufffd" in text))


def code_page_named(name: str) -> str:
    """`Windows-1254` and `1254` are both `cp1254`."""
    try:
        code_page = codecs.lookup(name).name
        decode(b"a", code_page)
    except (LookupError, ValueError):
        raise Refused(
            _(
                "“%(name)s” is not a known code page. Use one such as %(known)s.",
                name=name[:40],
                known=", ".join(CODE_PAGES),
            )
        ) from None
    return code_page


def code_page_for(language: str) -> str:
    """The one that Windows uses for a language such as `tr` or `pl-PL`."""
    code = re.split(r"[^a-z]", language.strip().lower(), maxsplit=1)[0]
    return next((page for page, codes in _LANGUAGES.items() if code in codes.split()), DEFAULT_CODE_PAGE)


def label_of(code_page: str) -> str:
    return str(CODE_PAGES.get(code_page, code_page))


def accented_names(data: bytes, most: int = 8) -> list[bytes]:
    """The first names that depend on the code page. They are what a user chooses it by."""
    lines = (line for line in io.BytesIO(data) if not line.isascii())
    found = islice((each[0] for line in lines for each in _NAME.finditer(line)), 20_000)
    names = (_SEX_AND_TITLE.sub(b"", each)[:60] for each in found)
    return list(dict.fromkeys(name for name in names if not name.isascii()))[:most]
