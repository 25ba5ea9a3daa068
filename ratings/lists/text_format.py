"""FIDE's fixed-width TXT. The columns are taken from its header, so the legacy layout reads too."""

import io
import re
from collections.abc import Iterator
from datetime import date
from operator import itemgetter
from typing import IO

from config.core.decoding import decode
from config.core.errors import Refused
from config.core.text import _
from ratings.lists.rows import Row, row_numbers, row_of

_LONGEST_LINE = 1000
_LINES_BEFORE_HEADER = 20
_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_MONTH_LABEL = re.compile(rf"({'|'.join(_MONTHS)})(\d\d)")
_PERSON = ("ID", "NAME", "FED", "SEX", "TIT", "OTIT", "B-DAY")
_RATINGS = ("SRTNG", "SK", "RRTNG", "RK", "BRTNG", "BK")
_ARENA_TITLE = re.compile(r"A[GIFC]M$")
CUT_OFF = _("The file is incomplete. Download it again.")


def decoded(line: bytes) -> str:
    """A list is too large to decode at once, and nearly all of its two million lines are ASCII."""
    return line.decode() if line.isascii() else decode(line).text


class TextList:
    def __init__(self, stream: IO[bytes]) -> None:
        # Latin-1 gives one character for each byte, and leaves the real encoding to each line.
        self.stream = io.TextIOWrapper(stream, "latin-1")
        self._header_line, header = 0, ""
        while not header.startswith("ID NUMBER") and self._header_line < _LINES_BEFORE_HEADER:
            header = decoded(self.stream.readline(_LONGEST_LINE).encode("latin-1"))
            header = header.lstrip("\ufeff").replace("\xa0", " ").upper()
            self._header_line += 1
        starts = {
            label[0]: label.start() for label in re.finditer(r"\S+", header.replace("ID NUMBER", "ID       "))
        }
        month = next(filter(None, map(_MONTH_LABEL.fullmatch, starts)), None)
        labels = (*_PERSON, *((month[0], "K", "", "", "", "") if month else _RATINGS))
        if not {*labels} - {""} <= starts.keys():
            raise Refused(
                _("This is not one of FIDE's player lists: it has neither their header line nor their XML.")
            )
        ends = dict(zip(starts, [*list(starts.values())[1:], _LONGEST_LINE], strict=True))
        self.month = date(2000 + int(month[2]), _MONTHS.index(month[1]) + 1, 1) if month else None
        self.is_combined = not month
        self._texts = itemgetter(*(slice(starts.get(label, 0), ends.get(label, 0)) for label in labels))
        self._federation_at, self._other_titles = starts["FED"], slice(starts["OTIT"], ends["OTIT"])
        self._women_title = slice(starts.get("WTIT", 0), ends.get("WTIT", 0))
        self._first_rating_at = starts[labels[len(_PERSON)]]
        self._year_at, self._last_k_at = starts["B-DAY"], starts["K" if month else "BK"]

    def rows(self) -> Iterator[tuple[int, Row | None]]:
        """Each with its line."""
        lines = iter(lambda: self.stream.readline(_LONGEST_LINE), "")
        for data, number in zip(lines, row_numbers(self._header_line + 1), strict=False):
            line = data if data.isascii() else self._realigned(data.encode("latin-1"))
            if not data.endswith("\n") and len(line) <= self._last_k_at and line.strip("\x1a \r"):
                raise Refused(CUT_OFF)
            if line.strip("\x1a \r\n"):
                yield number, self._row(line)

    def _realigned(self, data: bytes) -> str:
        """Columns count bytes, unless an editor has saved the file again in another encoding."""
        at, line = self._federation_at, decoded(data)
        if re.match(rb" [A-Z]{3} ", data[at - 1 : at + 4]):
            return decoded(data[:at]).ljust(at) + decoded(data[at:])
        return line

    def _row(self, line: str) -> Row | None:
        span, overflowing = self._other_titles, ""
        # Where the other titles run into the Arena title, they push all else right.
        if line[span.stop - 1 : span.stop].strip():
            overflowing = _ARENA_TITLE.sub("", line[span.start :].split()[0])
            line = line[: span.stop] + line[max(span.start + len(overflowing), span.stop) :]
        # An editor may have trimmed blanks, but no row ends within a number.
        length = len(line.rstrip("\r\n"))
        is_cut = length <= self._last_k_at or 1 < len(line[self._year_at :].rstrip()) < 4
        is_shifted = line[self._federation_at - 1 : self._federation_at] != " "
        if is_shifted or (is_cut and line[self._first_rating_at :].strip()):
            return None
        fide_id, name, federation, sex, title, other_titles, *figures = self._texts(line)
        texts = (fide_id, name, federation, sex, title, overflowing or other_titles, *figures)
        return row_of(texts, line[self._women_title])
