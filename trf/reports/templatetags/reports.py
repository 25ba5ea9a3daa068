"""The parts that this app adds to other apps' pages, and the display of a file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from django import template
from django.utils.html import format_html_join

from config.core.models import Job, User
from config.core.roles import Role
from config.core.templatetags.touchmove import score
from config.core.text import _
from ratings.rules.findings import Finding, Severity
from ratings.templatetags.findings import listed_groups
from tournaments.access import staff_roles
from tournaments.crosstable import Crosstable
from tournaments.events.duties import PeriodFacts, SectionFacts, Step, chain_of, turns_in
from tournaments.events.progress import facts_of
from tournaments.matches.standings import TeamPlace
from tournaments.models import Tournament
from tournaments.results import Outcome
from trf.format.document import Document, PlayerLine
from trf.format.team_standings import places_in
from trf.reports.progress import period_facts_of, progress_of, steps_of
from trf.reports.tasks import replay_import

MAX_LINES_SHOWN = 500
_MAX_COLUMNS_SHOWN = 1400
_MAX_CELLS_SHOWN = 4000
_NO_SCORE = (Outcome.PENDING, Outcome.ZERO_BYE)

register = template.Library()
register.simple_tag(progress_of)
register.simple_tag(steps_of)


class SectionTasks(NamedTuple):
    tournament: Tournament
    tasks: list[tuple[Step, bool]]  # Each with whether it is the user's own.


@register.simple_tag
def with_tasks(tournaments: Iterable[Tournament], user: User) -> list[SectionTasks]:
    """For sections of the user's own events, in a fixed number of queries."""
    shown = list(tournaments)
    sections, roles = facts_of(shown), staff_roles({each.event_id for each in shown}, user)
    periods = period_facts_of(shown, sections)
    return [
        SectionTasks(each, _tasks(sections[each.pk], periods[each.pk], roles[each.event_id]))
        for each in shown
    ]


def _tasks(section: SectionFacts, periods: list[PeriodFacts], roles: Set[Role]) -> list[tuple[Step, bool]]:
    """The user's own tasks, or else the first that they wait for. And each monthly report that is due."""
    monthly = [chain_of(section, [each])[-1] for each in periods if each.month]  # As the board has them.
    due = [step for step in monthly if step.role is Role.ARBITER]
    turns = [step for step in turns_in(chain_of(section, periods)) if step not in due]
    shown = [step for step in turns if step.role in roles] or turns[:1]
    shown += [replace(step, task=_("%(title)s: %(task)s", title=step.title, task=step.task)) for step in due]
    return sorted(((step, step.role in roles) for step in shown), key=lambda turn: not turn[1])


@register.simple_tag
def import_replay(tournament: Tournament) -> Job | None:
    return replay_import.latest(tournament)


@register.inclusion_tag("trf/file.html")
def marked_file(lines: list[str], findings: Iterable[Finding]) -> dict[str, Any]:
    """It marks the findings that the page lists. A long file shows only their lines."""
    by_line: dict[int, list[Finding]] = defaultdict(list)
    groups = listed_groups(findings)
    for listed, _count in groups:
        for finding in listed:
            if finding.line and finding.line <= len(lines):
                by_line[finding.line].append(finding)
    total = len(lines) - bool(lines and not lines[-1])
    numbers = range(1, total + 1) if total <= MAX_LINES_SHOWN else sorted(list(by_line)[:MAX_LINES_SHOWN])
    return {
        "rows": [
            (n, list(_segments(lines[n - 1][:_MAX_COLUMNS_SHOWN], by_line.get(n, [])))) for n in numbers
        ],
        "lines_left_out": total - len(numbers),
        "unmarked": sum(count - len(listed) for listed, count in groups),
    }


def _segments(line: str, findings: list[Finding]) -> Iterator[tuple[str, Finding | None]]:
    """The line in pieces, each with the gravest finding on its columns."""
    marks: dict[int, Finding] = {}
    for severity in (Severity.WARNING, Severity.ERROR):
        for finding in findings:
            if finding.severity is severity:
                first, last = finding.columns or (1, 3)
                marks |= dict.fromkeys(range(first - 1, min(last, _MAX_COLUMNS_SHOWN)), finding)
    if not marks:
        yield line, None
        return
    padded = line.ljust(max(marks) + 1)  # A missing value is marked where it should stand.
    for mark, piece in groupby(enumerate(padded), key=lambda item: marks.get(item[0])):
        yield "".join(character for _column, character in piece), mark


def _round_cells(player: PlayerLine) -> str:
    """In a template, the thousands of cells of a large event take much of the page's time."""
    cells = (
        (each.opponent or "", each.colour if each.opponent else "", each.result.replace("=", "½"))
        for each in player.cells
    )
    return format_html_join("", '<td class="number">{}<i>{}</i><b>{}</b></td>', cells)


@register.inclusion_tag("trf/file_crosstable.html")
def file_crosstable(document: Document) -> dict[str, Any]:
    """From the lines themselves, so that it shows team events and contradictions too."""
    team_of = {member: team.name for team in document.teams for member in team.members}
    shown = document.players[: _MAX_CELLS_SHOWN // max(document.paired_rounds, 10)]
    return {
        "rows": [(player, team_of.get(player.number, ""), _round_cells(player)) for player in shown],
        "rounds": range(1, document.paired_rounds + 1),
        "has_teams": bool(document.teams),
        "unlisted": len(document.players) - len(shown),
    }


def _match_cells(place: TeamPlace) -> str:
    cells = (
        (each.opponent or "", "" if each.outcome in _NO_SCORE else score(each.points.game))
        for each in place.rounds
    )
    return format_html_join("", '<td class="number">{}<i>·</i><b>{}</b></td>', cells)


@register.inclusion_tag("trf/file_teams.html")
def file_teams(document: Document, table: Crosstable | None = None) -> dict[str, Any]:
    places = places_in(document, table)
    shown = places[: _MAX_CELLS_SHOWN // max(document.paired_rounds, 10)]
    return {
        "rows": [(place, _match_cells(place)) for place in shown],
        "rounds": range(1, len(shown[0].rounds) + 1) if shown else (),
        "unlisted": len(places) - len(shown),
    }
