"""The facts about a section's reports, which complete its chain."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils.translation import get_language

from config.core.text import dated
from tournaments.crosstable import Crosstable
from tournaments.events.duties import PeriodFacts, SectionFacts, Step, chain_of
from tournaments.events.progress import section_facts
from tournaments.hall.cached import published
from tournaments.models import ReportingPeriod, Tournament
from tournaments.periods import Part, shares_of
from tournaments.results import Result
from trf.reports.models import Report, Submission

_KEPT_SECONDS = 3600  # A newly imported FIDE list can outdate a monthly report, and changes no revision.


class Progress(NamedTuple):
    section: SectionFacts
    periods: dict[ReportingPeriod, PeriodFacts]

    @property
    def steps(self) -> list[Step]:
        return chain_of(self.section, list(self.periods.values()))


def progress_of(tournament: Tournament, table: Crosstable | None = None) -> Progress:
    section = section_facts(tournament)
    return Progress(section, period_facts(tournament, section, table))


def steps_of(tournament: Tournament) -> list[Step]:
    return progress_of(tournament).steps


def report_step(tournament: Tournament) -> Step:
    return steps_of(tournament)[-1]


def period_facts(
    tournament: Tournament, section: SectionFacts, table: Crosstable | None = None
) -> dict[ReportingPeriod, PeriodFacts]:
    periods, reports = list(tournament.periods.all()), list(_reports_of([tournament]))
    return _facts_from(tournament, section, periods, reports, table)


def period_facts_of(
    tournaments: Sequence[Tournament], sections: dict[int, SectionFacts]
) -> dict[int, list[PeriodFacts]]:
    """By the section's key, in three queries. Facts that depend on the games are kept until those change."""
    periods, reports = defaultdict(list), defaultdict(list)
    for period in ReportingPeriod.objects.filter(tournament__in=tournaments):
        periods[period.tournament_id].append(period)
    for report in _reports_of(tournaments):
        reports[report.tournament_id].append(report)
    keys = {
        each.pk: _cache_key(each, sections[each.pk], periods[each.pk], reports[each.pk])
        for each in tournaments
        if any(period.month for period in periods[each.pk])
        or any(report.revision != each.revision for report in reports[each.pk])
    }
    kept = cache.get_many(keys.values())

    def facts(tournament: Tournament) -> list[PeriodFacts]:
        pk, key = tournament.pk, keys.get(tournament.pk, "")
        if key in kept:
            return list(kept[key])
        found = list(_facts_from(tournament, sections[pk], periods[pk], reports[pk]).values())
        if key:
            cache.set(key, found, _KEPT_SECONDS)
        return found

    return {each.pk: facts(each) for each in tournaments}


def _reports_of(tournaments: Sequence[Tournament]) -> QuerySet[Report]:
    reports = Report.objects.filter(tournament__in=tournaments).select_related("submission")
    return reports.defer("data", "stored_findings", "submission__pgn").order_by("-version")


def _submissions(reports: list[Report]) -> list[Submission]:
    return [each.submission for each in reports if hasattr(each, "submission")]


def _cache_key(
    tournament: Tournament, section: SectionFacts, periods: list[ReportingPeriod], reports: list[Report]
) -> str:
    basis = (
        (tournament.revision, tournament.desk_revision, get_language()),
        (section.round, section.is_finished, section.has_officers),
        [(each.pk, each.fide_event_code, each.is_closed, each.is_reopened) for each in periods],
        [(each.pk, each.sha256) for each in reports],
        [(each.pk, each.state, each.stands_at) for each in _submissions(reports)],
    )
    return f"period-facts:{tournament.pk}:{hashlib.sha256(repr(basis).encode()).hexdigest()}"


def _facts_from(
    tournament: Tournament,
    section: SectionFacts,
    periods: list[ReportingPeriod],
    reports: list[Report],
    table: Crosstable | None = None,
) -> dict[ReportingPeriod, PeriodFacts]:
    found, shares = {}, dict[ReportingPeriod, Part]()
    for period in periods:
        period.tournament = tournament
        own = [each for each in reports if each.period_id == period.pk]
        for report in own:
            report.tournament, report.period = tournament, period
        facts = PeriodFacts(
            month=dated(period.month, "month_name") if period.month else "",
            is_last=period == periods[-1],
            has_code=bool(period.fide_event_code),
            is_played=section.is_finished,
        )
        facts = _with_reports(facts, own, section)
        if period.month and section.is_paired_here and not facts.is_submitted:
            shares = shares or shares_of(tournament, table or published(tournament).table, periods)
            part = shares[period]
            games = (*part.games, *part.postponed)
            is_in_play = any(game.result is Result.PENDING and game.round >= section.round for game in games)
            is_in_play |= any(match.round >= section.round for match in part.without_card)
            is_played = facts.report == "ready" or not (part.unpaired_rounds or is_in_play)
            facts = replace(facts, is_played=is_played, has_no_games=part.has_nothing_to_report)
        found[period] = facts
    return found


def _with_reports(facts: PeriodFacts, reports: list[Report], section: SectionFacts) -> PeriodFacts:
    """One period's reports, the latest version first."""
    report, submission = next(iter(reports), None), Submission.standing_among(_submissions(reports))
    if report and not (submission and submission.report == report):
        facts = replace(facts, report=_state_of(report, section), report_url=report.get_absolute_url())
    if not submission:
        return facts
    return replace(
        facts,
        is_submitted=True,
        submission=submission.state,
        submission_label=submission.get_state_display(),
        submission_url=submission.report.get_absolute_url(),
        waits_for_ids=not submission.report.is_fit,
        is_overtaken=submission.is_overtaken,
        needs_correction=submission.needs_correction,
    )


def _state_of(report: Report, section: SectionFacts) -> str:
    if not report.is_current:
        return "outdated"
    return "ready" if report.is_fit or (report.waits_for_ids and section.has_officers) else "unfit"
