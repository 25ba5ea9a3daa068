"""FIDE's notice periods. A federation may ask for more."""

from datetime import date, timedelta

from ratings.rules.time_control import FideList

ORDINARY_NOTICE = 3  # B.02 0.2.2, RB 0.2
LONG_NOTICE = 30  # B.02 0.2.1, B.01 1.1.1


def notice_days(
    fide_list: FideList, *, norms: bool = False, highest_rating: int = 0, highest_female_rating: int = 0
) -> int:
    strong_field = highest_rating > 2700 or highest_female_rating > 2500
    return LONG_NOTICE if fide_list is FideList.STANDARD and (norms or strong_field) else ORDINARY_NOTICE


def last_day_to_register(start: date, notice: int) -> date:
    """Our reading: calendar days before the start date."""
    return start - timedelta(days=notice)
