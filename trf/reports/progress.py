"""The facts about a section's reports, which complete its chain."""

from dataclasses import replace

from django.utils.formats import date_format

from tournaments.crosstable import Crosstable
from tournaments.events.duties import PeriodFacts, SectionFacts, Step, chain_of
from tournaments.events.progress import section_facts
from tournaments.hall.cached import published
from tournaments.models import ReportingPeriod, Tournament
from tournaments.periods import part_of
from tournaments.results import Result
from trf.reports.models import Report, Submission


def steps_of(tournament: Tournament) -> list[Step]:
    section = section_facts(tournament)
    return chain_of(section, list(period_facts(tournament, section).values()))


def report_step(tournament: Tournament) -> Step:
    return steps_of(tournament)[-1]


def period_facts(
    tournament: Tournament, section: SectionFacts, table: Crosstable | None = None
) -> dict[ReportingPeriod, PeriodFacts]:
    periods, found = list(tournament.periods.all()), {}
    for period in periods:
        facts = PeriodFacts(
            month=date_format(period.month, "F") if period.month else "",
            is_last=period == periods[-1],
            has_code=bool(period.fide_event_code),
            is_played=section.is_finished,
        )
        facts = _with_reports(facts, period, section)
        if period.month and section.is_paired_here and not facts.is_submitted:
            part = part_of(tournament, table or published(tournament).table, period)
            games = (*part.games, *part.postponed)
            is_in_play = any(game.result is Result.PENDING and game.round >= section.round for game in games)
            is_played = facts.report == "ready" or not (part.unpaired_rounds or is_in_play)
            facts = replace(facts, is_played=is_played, has_no_games=part.has_nothing_to_report)
        found[period] = facts
    return found


def _with_reports(facts: PeriodFacts, period: ReportingPeriod, section: SectionFacts) -> PeriodFacts:
    report = period.reports.defer("data", "stored_findings").first()
    submission = Submission.latest_of(period) if report else None
    if report and not (submission and submission.report == report):
        report.tournament = period.tournament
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
