"""Lengths of time as federations state them."""

import calendar
import re
from datetime import date, timedelta
from typing import NamedTuple

from config.core.sheets.values import BadValue, words_of
from config.core.text import _
from ratings.rules.deadlines import months_after

# In English, Dutch, French, Danish and Turkish, as `words_of` spells them.
_UNITS = {
    "day": "days?|dag(en?)?|jours?|gun",
    "working day": "working days?|werkdag(en)?|jours? ouvres?|(hver|arbejds)dage?|is gunu",
    "week": "weeks?|weken|semaines?|uger?|hafta",
    "month": "months?|maand(en)?|mois|maa?ned(er)?|ay",
}
_PART = re.compile(r"([0-9]{1,3}) ?([^\W\d][^\d]{0,30})")


class Span(NamedTuple):
    """Our reading: the last day counts, and working days are Monday to Friday, holidays or not."""

    months: int = 0
    days: int = 0
    working_days: int = 0

    def before(self, day: date) -> date:
        return self._moved(day, -1)

    def after(self, day: date) -> date:
        return self._moved(day, 1)

    def _moved(self, day: date, sign: int) -> date:
        month = months_after(day, sign * self.months)
        day = month.replace(day=min(day.day, calendar.monthrange(month.year, month.month)[1]))
        day += timedelta(days=sign * self.days)
        for _step in range(self.working_days):
            day += timedelta(days=sign)
            while day.weekday() > calendar.FRIDAY:
                day += timedelta(days=sign)
        return day


def read_span(text: str) -> Span | None:
    if not text:
        return None
    counts = dict.fromkeys(_UNITS, 0)
    for part in text.split("+"):
        match = _PART.fullmatch(part.strip())
        units = [unit for unit, words in _UNITS.items() if match and re.fullmatch(words, words_of(match[2]))]
        if not (match and units):
            raise BadValue(_("Type it as “15 days”, “6 weeks”, “1 month” or “7 days + 2 working days”."))
        counts[units[0]] += int(match[1])
    if 30 * counts["month"] + 7 * counts["week"] + counts["day"] + counts["working day"] > 730:
        raise BadValue(_("That is over two years."))
    return Span(counts["month"], counts["day"] + 7 * counts["week"], counts["working day"])
