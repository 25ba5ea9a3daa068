from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from django.db import transaction

from config.core.changelog import differences, log, permanent
from config.core.errors import Refused
from config.core.jobs import Run, job_kind
from config.core.models import Job, User
from config.core.notices import notify
from config.core.roles import Action, Role
from config.core.text import _, listed
from tournaments.access import people_of
from tournaments.changes import lock
from tournaments.crosstable import Crosstable
from tournaments.events.card_checks import check_cards
from tournaments.matches.rounds import initial_team_colour, replay_teams
from tournaments.models import ReportingPeriod, Tournament
from tournaments.pairing.pairing import CannotPair
from tournaments.pairing.rounds import initial_colour_as_played, replay
from tournaments.periods import part_of
from tournaments.rounds.review import review_round
from tournaments.snapshot import snapshot_of
from trf.format.document import Version
from trf.format.papi.writing import obstacles
from trf.format.snapshot import crosstable_of
from trf.reports.generation import generate
from trf.reports.listed import federation_findings
from trf.reports.models import PapiFile, Report, Submission
from trf.reports.notes import notes_of
from trf.reports.papi import PAPI, last_homologation, make_papi
from trf.reports.storage import store_report
from trf.reports.submitting import hand_over


class _Changed(Exception):
    pass


def _wants_notes(run: Run, period: ReportingPeriod) -> bool:
    """A report that is made again for a new ID follows the arbiter's last choice."""
    if run.job.kind == generate_report.name:
        return bool(run.job.arguments.get("with_notes"))
    asked, last = generate_report.latest(period.tournament), period.reports.first()
    if last and last.is_fit:
        return bool(last.document.notes)
    return bool(asked and asked.arguments.get("with_notes"))


def _generate(run: Run, action: Action) -> Callable[[], Report]:
    """Does the slow part outside any transaction, and gives the function that stores its result."""
    actor, period = run.actor, ReportingPeriod.objects.get(pk=run.job.arguments["period_id"])
    run.progress(10, _("Reading the tournament"))
    with transaction.atomic():
        tournament = lock(period.tournament, actor, action)
        snapshot = snapshot_of(tournament)
        table = snapshot.table
        part = part_of(tournament, table, period)
        cards = list(check_cards(tournament, part)) if tournament.rating_lists else []
        notes = notes_of(tournament)
    if not part.table.players:
        raise Refused(_("That month has no finished games yet."))
    run.progress(40, _("Writing the file, reading it back and validating it"))
    form, store_papi = run.job.arguments["format"], None
    version = Version.TRF26 if form == PAPI else Version(form)
    generated = generate(
        table,
        part,
        version,
        lambda *file: federation_findings(tournament, *file) + cards,
        notes,
        with_notes=_wants_notes(run, period),
    )
    # A report that is made again for a new ID gets a new Papi file too.
    earlier = PapiFile.objects.filter(report=period.reports.first()) if action is Action.REVIEW else None
    if form == PAPI or (earlier and not any(obstacles(table))):
        step = _("Writing the Papi file, and reading it back")
        store_papi = make_papi(
            tournament,
            snapshot,
            run.job.arguments.get("homologation", last_homologation(tournament)),
            lambda share: run.progress(45 + int(45 * share), step),
        )
    run.progress(90, _("Storing the report"))

    def store() -> Report:
        report = store_report(
            actor,
            lock(tournament, actor, action),
            period,
            part,
            data=generated.data,
            document=generated.document,
            findings=generated.findings,
            revision=tournament.revision,
        )
        if store_papi:
            store_papi(actor, report)
        return report

    return store


@job_kind("generate-report")
def generate_report(run: Run) -> None:
    """A result entered meanwhile leaves the report as it is, and marks it out of date."""
    store = _generate(run, Action.REPORT)
    with run.finishing() as result:
        result["report_id"] = store().pk


@job_kind("regenerate-report")
def regenerate_report(run: Run) -> None:
    """After a new ID. One that comes while this runs starts no job of its own, so this starts over."""
    while True:
        store = _generate(run, Action.REVIEW)
        with suppress(_Changed), run.finishing():
            report = store()
            if not report.is_current:
                raise _Changed
            last = Submission.latest_of(report.period)
            is_waiting = last and last.state == Submission.State.SUBMITTED
            is_unchanged = last and is_waiting and report.tournament.is_unchanged_since(last.stands_at)
            resubmit(run.actor, report, last if is_unchanged else None)
            return


def resubmit(actor: User, report: Report, earlier: Submission | None) -> None:
    """A report that only new IDs have changed takes the place of the one that waited for them."""
    if earlier and (report.is_fit or report.waits_for_ids):
        kept = ("submitted_by", "submitted_at", "keeps_scoresheets", "pgn", "correction")
        submission = Submission(**{name: getattr(earlier, name) for name in kept})
        hand_over(
            actor, report, submission, _("Replaced the report by version %(number)s", number=report.version)
        )
    text = _("The report of %(name)s was made again, because a FIDE ID has changed.", name=report.period)
    notify(people_of(report.tournament.event, Role.ARBITER), text, report.get_absolute_url(), but=actor)


@job_kind("replay-import", Job.Queue.LONG)
def replay_import(run: Run) -> None:
    with transaction.atomic():
        tournament = Tournament.objects.select_for_update().get(pk=run.job.arguments["tournament_id"])
        table = snapshot_of(tournament).table
    imported = run.job.arguments["rounds"]
    if teams := table.teams:
        table = replace(
            table, teams=replace(teams, matches=tuple(m for m in teams.matches if m.round <= imported))
        )
    _replay(
        run,
        replace(table, games=tuple(game for game in table.games if game.round <= imported)),
        partial(_log_breaches, run.job.actor, tournament),
    )


def _log_breaches(actor: User | None, tournament: Tournament, differing: list[int]) -> None:
    """Only a round that differs from the engine's can break a rule."""
    undo = permanent(_("This is the outcome of a check, so there is nothing to undo."))
    rounds = list(tournament.rounds.filter(number__in=differing))
    snapshot = snapshot_of(tournament)
    for each in rounds:
        broken = listed(review_round(each, snapshot).breaches, " ")
        summary = _("The imported round %(round)s differs from the engine's pairing", round=each.number)
        changes = differences({}, {_("Rules broken"): broken})
        log(
            actor,
            tournament.event,
            summary,
            part=tournament,
            changes=changes,
            affects_integrity=True,
            undo=undo,
        )


@job_kind("replay-report", Job.Queue.LONG)
def replay_report(run: Run) -> None:
    report = Report.objects.get(pk=run.job.arguments["report_id"])
    document = report.document
    document.planned_rounds = document.planned_rounds or report.tournament.rounds.count()
    _replay(run, crosstable_of(document))


def _replay(run: Run, table: Crosstable, note: Callable[[list[int]], None] | None = None) -> None:
    differing = []
    colour = table.initial_colour or (initial_team_colour if table.teams else initial_colour_as_played)(table)
    table = replace(table, initial_colour=colour)
    try:
        for number, agrees in replay_teams(table) if table.teams else replay(table):
            run.progress(100 * number // table.paired_rounds, _("Round %(round)s is replayed", round=number))
            differing += [] if agrees else [number]
    except CannotPair:
        raise Refused(
            _(
                "The engine ran out of time or memory, so the pairings were not checked. "
                "Nothing else is affected."
            )
        ) from None
    with run.finishing() as result:
        result |= {"rounds": table.paired_rounds, "differing": differing}
        if note and differing:
            note(differing)
