"""What `trf` knows about a section's reports. It is a layer above, so we ask and it answers."""

from datetime import date, datetime
from typing import Any, NamedTuple, cast

from django.dispatch import Signal

from tournaments.models import Tournament

counting_reports = Signal()
finding_sent_reports = Signal()


class Sent(NamedTuple):
    at: datetime | None = None
    rated_on: date | None = None  # The list.


def count_reports(tournament: Tournament, *, only_fit: bool = False) -> int:
    answers = counting_reports.send(Tournament, tournament=tournament, only_fit=only_fit)
    return sum(int(count or 0) for _receiver, count in answers)


def sent_reports(period_ids: list[int]) -> dict[int, Sent]:
    """By period, for those whose report has gone to FIDE."""
    [(_receiver, found)] = finding_sent_reports.send(Tournament, period_ids=period_ids)
    return {period_id: Sent(*days) for period_id, *days in cast(list[tuple[Any, ...]], found)}
