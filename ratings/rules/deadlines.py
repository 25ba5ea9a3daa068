"""FIDE's notice periods and list dates. A federation may ask for more."""

from datetime import date, timedelta
from typing import NamedTuple

from ratings.rules.time_control import FideList

ORDINARY_NOTICE = 3  # B.02 0.2.2, RB 0.2
LONG_NOTICE = 30  # B.02 0.2.1, B.01 1.1.1


def notice_days(
    fide_list: FideList, *, norms: bool = False, highest_rating: int = 0, highest_female_rating: int = 0
) -> int:
    strong_field = is_strong_field(highest_rating, highest_female_rating)
    return LONG_NOTICE if fide_list is FideList.STANDARD and (norms or strong_field) else ORDINARY_NOTICE


def is_strong_field(highest_rating: int, highest_female_rating: int) -> bool:
    return highest_rating > 2700 or highest_female_rating > 2500


def last_day_to_register(start: date, notice: int) -> date:
    """Our reading: calendar days before the start date."""
    return start - timedelta(days=notice)


class ListDates(NamedTuple):
    earliest: date
    target: date
    last: date  # A report that misses it is never rated.


def list_in_force(day: date) -> date:
    """B.02 7.1: a list holds from the first of its month, even if it appeared a day early."""
    return day.replace(day=1)


def list_closes(list_date: date) -> date:
    """B.02 7.1.3: the last day on which a report reaches it."""
    return list_date - timedelta(days=3)


def months_after(day: date, months: int) -> date:
    year, month = divmod(12 * day.year + day.month - 1 + months, 12)
    return date(year, month + 1, 1)


def list_dates(end: date, *, official_fide_event: bool = False) -> ListDates:
    """B.02 7.1.3 and 9.1. Our reading: the third list is the third one dated after the last round."""
    following, next_but_one = months_after(end, 1), months_after(end, 2)
    days_to_list = (following - end).days
    earliest = following if days_to_list >= 3 or official_fide_event else next_but_one
    ends_late_in_month = days_to_list - 1 <= 5
    return ListDates(earliest, next_but_one if ends_late_in_month else following, months_after(end, 3))


def list_in_reach(end: date, sent_on: date) -> date | None:
    """The list that a report is due for, or the next that is still open. None after the third (B.02 9.1)."""
    dates = list_dates(end)
    month = dates.target
    while list_closes(month) < sent_on:
        month = months_after(month, 1)
    return month if month <= dates.last else None
