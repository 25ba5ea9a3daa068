from typing import Any

from django.apps import AppConfig


class ReportsConfig(AppConfig):
    name = "trf.reports"

    def ready(self) -> None:
        from tournaments.data.reports import counting_reports

        counting_reports.connect(_count_reports)


def _count_reports(tournament: Any, only_fit: bool, **_more: Any) -> int:
    reports = tournament.reports.filter(is_fit=True) if only_fit else tournament.reports
    return int(reports.count())
