"""A date in an event's name, such as “Blitz 30 Dec”, moves with the event."""

import re
from datetime import date

from django.utils.dateformat import format as written

_IN_WORDS = [(day, month) for day in ("j", "jS", "j.", "d") for month in ("F", "M")]
_IN_FIGURES = [mark.join(parts) for parts in ("dm", "jn", "md", "nj") for mark in "./-"]
# In Django's notation. Those with a year come first, so that the year moves too.
_FORMATS = [
    "Y-m-d",
    *(f"{day} {month} Y" for day, month in _IN_WORDS),
    *(f"{month} {day}{comma} Y" for day, month in _IN_WORDS for comma in (",", "")),
    *(f"{each}{each[1]}{year}" for each in _IN_FIGURES for year in "Yy"),
    *(f"{day} {month}" for day, month in _IN_WORDS),
    *(f"{month} {day}" for day, month in _IN_WORDS),
    *_IN_FIGURES,
]


def with_date_moved(name: str, old: date, new: date) -> str:
    """Only `old` itself is recognised, so any other number in the name stays."""
    for each in _FORMATS:
        if found := re.search(rf"(?<!\w){re.escape(written(old, each))}(?!\w)", name, re.IGNORECASE):
            return name[: found.start()] + written(new, each) + name[found.end() :]
    return name
