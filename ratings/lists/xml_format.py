"""FIDE's XML, parsed a megabyte of players at a time.

That is several times faster than an event for each element. The parser never sees the document's prologue,
so no entity can be declared to it.
"""

import re
from collections.abc import Iterator
from datetime import date
from typing import IO
from xml.etree import ElementTree

from config.core.errors import Refused
from config.core.text import _
from ratings.lists.rows import Row, row_of
from ratings.lists.text_format import CUT_OFF

_CHUNK = 1024 * 1024
_END = b"</player>"
_TAGS = (
    *("fideid", "name", "country", "sex", "title", "o_title", "birthday"),
    *("rating", "k", "rapid_rating", "rapid_k", "blitz_rating", "blitz_k"),
)


class XmlList:
    month: date | None = None

    def __init__(self, stream: IO[bytes], *, is_recoded: bool) -> None:
        self.stream = stream
        prologue, root, self._pending = stream.read(_CHUNK).partition(b"<playerslist>")
        if not root:
            raise Refused(_("This XML file is not one of FIDE's player lists: it has no <playerslist>."))
        is_latin = not is_recoded and re.search(rb"(?i)encoding=.(iso-8859-1|latin|windows-1252)", prologue)
        self._encoding = "cp1252" if is_latin else "utf-8"
        self.is_combined = b"<rapid_rating" in self._pending

    def rows(self) -> Iterator[tuple[int, Row | None]]:
        """Each with its place among the players."""
        pending, number = self._pending, 0
        while True:
            whole, end, pending = pending.rpartition(_END)
            try:
                players = ElementTree.fromstring(f"<r>{(whole + end).decode(self._encoding, 'replace')}</r>")
            except ElementTree.ParseError as error:
                reason = str(error).partition(":")[0]
                raise Refused(
                    _("The XML is damaged after player %(number)s: %(reason)s.", number=number, reason=reason)
                ) from None
            for player in players:
                number += 1
                text_of = player.findtext
                yield number, row_of([text_of(tag, "") for tag in _TAGS])
            if not (more := self.stream.read(_CHUNK)) or len(pending) > _CHUNK:
                break
            pending += more
        if pending.strip() != b"</playerslist>":
            raise Refused(CUT_OFF)
