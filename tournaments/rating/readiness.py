"""What would stop a tournament being rated. Organiser, arbiter and officer all see this one list."""

from collections.abc import Iterator
from datetime import date

from ratings.rules import eligibility
from ratings.rules.deadlines import notice_days
from ratings.rules.findings import Finding
from tournaments.crosstable import Crosstable


def check_set_up(table: Crosstable) -> Iterator[Finding]:
    """Time control, schedule and officials. An unrated tournament needs none of it."""
    details = table.details
    control, fide_list = details.time_control, details.fide_list
    if fide_list is None:
        return
    yield from eligibility.check_time_control(control, fide_list)
    yield from eligibility.check_playing_days(control, fide_list, details.round_dates)
    if details.start and details.end:
        yield from eligibility.check_duration(details.start, details.end, fide_list)
    yield from eligibility.check_arbiters(details.arbiters)
    if details.norms:
        yield from eligibility.check_norm_conditions(
            control, fide_list, details.round_dates, details.arbiters
        )
    if control and control.fide_list is fide_list:
        yield from eligibility.check_pace(control, ((p.number, p.name, p.rating) for p in table.players))


def check_application(table: Crosstable, today: date | None) -> list[Finding]:
    """What an officer judges. `today` is None once the notice no longer matters."""
    findings = list(check_set_up(table))
    details = table.details
    if today and details.fide_list and details.start:
        notice = notice_days(
            details.fide_list,
            norms=details.norms,
            highest_rating=max((p.rating or 0 for p in table.players), default=0),
            highest_female_rating=max((p.rating or 0 for p in table.players if p.sex == "w"), default=0),
        )
        findings += eligibility.check_notice(details.start, notice, today)
    return findings


def check_readiness(table: Crosstable, today: date | None) -> list[Finding]:
    """The application's checks, and the players' IDs, which may wait until the report."""
    findings = check_application(table, today)
    if table.details.fide_list:
        findings += eligibility.check_fide_ids((p.number, p.name, p.fide_id) for p in table.players)
    return findings
