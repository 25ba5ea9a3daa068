"""FIDE's XML, a player at a time.

The parser never sees the document's prologue, so no entity can be declared to it.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from operator import itemgetter
from typing import IO
from xml.etree import ElementTree

from config.core.errors import Refused
from config.core.text import _
from ratings.lists.rows import Row, row_numbers, row_of
from ratings.lists.text_format import CUT_OFF, decoded

_CHUNK = 1024 * 1024
_END = b"</player>"
_TAGS = (
    *("fideid", "name", "country", "sex", "title", "o_title", "birthday"),
    *("rating", "k", "rapid_rating", "rapid_k", "blitz_rating", "blitz_k"),
    "w_title",
)


class XmlList:
    month: date | None = None

    def __init__(self, stream: IO[bytes]) -> None:
        self.stream = stream
        _prologue, root, self._pending = stream.read(_CHUNK).partition(b"<playerslist>")
        if not root:
            raise Refused(_("This XML file is not one of FIDE's player lists: it has no <playerslist>."))
        self.is_combined = b"<rapid_rating" in self._pending
        # Nearly every player has the first one's elements and no markup within them. Matching that shape
        # takes a fraction of the parser's time, which is needed for 1.9 million of them.
        first = decoded(self._pending.partition(_END)[0])
        tags = re.findall(r"<(?!player>)(\w+)", first)[:40]
        elements = "".join(rf"\s*<{tag}(?:>([^<&]*)</{tag}>| ?/>)" for tag in tags)
        self._usual_shape = re.compile(rf"\s*<player>{elements}\s*()")
        self._wanted = itemgetter(*(tags.index(tag) if tag in tags else len(tags) for tag in _TAGS))

    def rows(self) -> Iterator[tuple[int, Row | None]]:
        """Each with its place among the players."""
        pending, numbers = self._pending, row_numbers(1)
        while True:
            *players, pending = pending.split(_END)
            for player, number in zip(players, numbers, strict=False):
                texts = self._texts(decoded(player))
                yield number, row_of(texts[:-1], texts[-1]) if texts else None
            if not (more := self.stream.read(_CHUNK)) or len(pending) > _CHUNK:
                break
            pending += more
        if pending.strip() != b"</playerslist>":
            raise Refused(CUT_OFF)

    def _texts(self, player: str) -> Sequence[str] | None:
        if usual := self._usual_shape.fullmatch(player):
            return tuple(self._wanted(usual.groups("")))
        try:
            [element] = ElementTree.fromstring(f"<r>{player}</player></r>")
        except (ElementTree.ParseError, ValueError):
            return None
        return [element.findtext(tag, "") for tag in _TAGS]
