from typing import Any

from django.apps import AppConfig
from django.db.models import Min


class ReportsConfig(AppConfig):
    name = "trf.reports"

    def ready(self) -> None:
        from tournaments.data.reports import counting_reports, finding_sent_reports

        counting_reports.connect(_count_reports)
        finding_sent_reports.connect(_find_sent_reports)


def _count_reports(tournament: Any, only_fit: bool, **_more: Any) -> int:
    reports = tournament.reports.filter(is_fit=True) if only_fit else tournament.reports
    return int(reports.count())


def _find_sent_reports(period_ids: list[int], **_more: Any) -> list[Any]:
    from trf.reports.models import Submission

    sent = Submission.objects.filter(
        report__period__in=period_ids, state__in=(Submission.State.SENT, Submission.State.RATED)
    )
    return list(sent.values_list("report__period").annotate(Min("sent_at"), Min("rated_on_list")))
