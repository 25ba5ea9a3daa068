"""Which registration, or which earlier import, a file belongs to. Nothing here writes."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from datetime import date, timedelta

from django.db.models import OuterRef, QuerySet, Subquery

from ratings.federations.models import Federation
from ratings.rules.names import name_key
from tournaments.models import NEVER_APPLIED, ReportingPeriod, Tournament
from trf.format.document import Document
from trf.imports.fingerprints import are_versions, pairings_of
from trf.imports.models import ImportedFile
from trf.reports.models import Report, Submission

_MOVED_BY = timedelta(days=45)  # How far from its registered days an event of the same name is looked for.


def periods_of(federation: Federation) -> QuerySet[ReportingPeriod]:
    known = Tournament.objects.filter(event__federation=federation).exclude(NEVER_APPLIED)
    return ReportingPeriod.objects.filter(tournament__in=known).select_related(
        "tournament__event__federation"
    )


def periods_near(federation: Federation, first: date, last: date) -> QuerySet[ReportingPeriod]:
    return periods_of(federation).filter(first_day__lte=last + _MOVED_BY, last_day__gte=first - _MOVED_BY)


def accepted_files(federation: Federation) -> QuerySet[ImportedFile]:
    return ImportedFile.objects.filter(drop__federation=federation, state=ImportedFile.State.DONE)


def has_its_name(name: str, period: ReportingPeriod) -> bool:
    """Its words in any order, with or without the section's."""
    return _words(name) in (_words(str(period.tournament)), _words(period.tournament.event.name))


def _words(name: str) -> frozenset[str]:
    """Without a year, which is often left out."""
    words = frozenset(name_key(name).split())
    return frozenset(each for each in words if not (each.isdecimal() and len(each) == 4)) or words


@dataclass
class Finder:
    """One serves a whole job. Reports never change, so it reads each of them once."""

    federation: Federation
    _pairings: dict[str, frozenset[int]] = field(default_factory=dict)  # By a report's SHA-256.

    def accepted_as(self, sha256: str) -> Report | None:
        """The report that is this very file, if it or a later version stands."""
        same = Report.objects.filter(tournament__event__federation=self.federation, sha256=sha256)
        for report in same.defer("data", "stored_findings"):
            passed = Submission.passed_of(report.period)
            if passed and passed.report.version >= report.version:
                return report
        return None

    def reported(self, first: date, last: date, pairings: Set[int]) -> list[ReportingPeriod]:
        """The periods on those days that have a version of this report."""
        latest = Report.objects.filter(period=OuterRef("pk")).order_by("-version")
        periods = periods_of(self.federation).filter(first_day__lte=last, last_day__gte=first)
        digests = periods.annotate(sha256=Subquery(latest.values("sha256")[:1])).values_list("pk", "sha256")
        keys = [key for key, sha in digests if sha and are_versions(pairings, self._pairings_of(key, sha))]
        return list(periods.filter(pk__in=keys)) if keys else []

    def _pairings_of(self, period_id: int, sha256: str) -> frozenset[int]:
        if sha256 not in self._pairings:
            report = Report.objects.filter(period=period_id, sha256=sha256).first()
            self._pairings[sha256] = pairings_of(report.document) if report else frozenset()
        return self._pairings[sha256]

    def filed(self, first: date, last: date, pairings: Set[int]) -> ImportedFile | None:
        """The last version of this report that was filed as history."""
        filed = accepted_files(self.federation).filter(
            history__isnull=False, first_day__lte=last, last_day__gte=first
        )
        for key, theirs in filed.order_by("-history").values_list("pk", "pairings"):
            if are_versions(pairings, set(theirs)):
                return filed.select_related("history").get(pk=key)
        return None

    def registered(self, document: Document, first: date, last: date) -> list[ReportingPeriod]:
        """Of those that still wait for a report, the ones that fit the file best."""
        waiting = periods_near(self.federation, first, last).exclude(is_closed=True, is_reopened=False)
        ranked = list(_ranked(document, first, last, waiting))
        best = min((rank for rank, _period in ranked), default=())
        return [period for rank, period in ranked if rank == best]


def _ranked(
    document: Document, first: date, last: date, periods: QuerySet[ReportingPeriod]
) -> Iterator[tuple[tuple[bool, ...], ReportingPeriod]]:
    """The lowest rank fits best. A period that is not given cannot be meant."""
    words, city = _words(document.name), name_key(document.city)
    last_round = max(filter(None, document.round_dates[: document.paired_rounds]), default=last)
    for period in periods:
        tournament, theirs = period.tournament, _words(str(period.tournament))
        is_named = has_its_name(document.name, period)
        is_similar = 2 * len(words & theirs) > min(len(words), len(theirs))
        is_there = bool(city) and city == name_key(tournament.event.city)
        overlaps = period.first_day <= last and period.last_day >= first
        if is_named or (overlaps and (is_similar or is_there)):
            is_its_month = not period.month or period.month == last_round.replace(day=1)
            fits = (
                overlaps,
                words == theirs,
                is_named,
                is_similar,
                not tournament.is_called_off,
                is_its_month,
            )
            yield tuple(not each for each in fits), period
