"""What `trf` knows about a section's reports. It is a layer above, so we ask and it answers."""

from django.dispatch import Signal

from tournaments.models import Tournament

counting_reports = Signal()


def count_reports(tournament: Tournament, *, only_fit: bool = False) -> int:
    answers = counting_reports.send(Tournament, tournament=tournament, only_fit=only_fit)
    return sum(int(count or 0) for _receiver, count in answers)
