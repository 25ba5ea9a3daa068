from dataclasses import replace

from django.db import transaction

from config.core.errors import Refused
from config.core.jobs import Run, job_kind
from config.core.models import Job
from config.core.roles import Action
from config.core.text import _
from tournaments.changes import lock
from tournaments.crosstable import Crosstable
from tournaments.models import Tournament
from tournaments.pairing.pairing import CannotPair
from tournaments.pairing.rounds import initial_colour_as_played, replay
from tournaments.snapshot import snapshot_of
from trf.format.document import Version
from trf.format.snapshot import crosstable_of
from trf.format.validator import validate
from trf.reports.generation import generate
from trf.reports.listed import listed_ids
from trf.reports.models import Report
from trf.reports.storage import store_report


@job_kind("generate-report")
def generate_report(run: Run) -> None:
    """A result entered meanwhile leaves the report as it is, and marks it out of date."""
    actor, version = run.actor, Version(run.job.arguments["format"])
    run.progress(10, _("Reading the tournament"))
    with transaction.atomic():
        tournament = lock(Tournament.objects.get(pk=run.job.arguments["tournament_id"]), actor, Action.REPORT)
        table = snapshot_of(tournament).table
    run.progress(40, _("Writing the file, reading it back and validating it"))
    generated = generate(table, version)
    id_findings = listed_ids(generated.document) if tournament.fide_list else []
    run.progress(90, _("Storing the report"))
    with run.finishing() as result:
        result["report_id"] = store_report(
            actor,
            lock(tournament, actor, Action.REPORT),
            data=generated.data,
            trf_version=version,
            findings=[*generated.findings, *id_findings],
            is_fit=generated.is_fit,
            revision=tournament.revision,
        ).pk


@job_kind("replay-import", Job.Queue.LONG)
def replay_import(run: Run) -> None:
    with transaction.atomic():
        table = snapshot_of(
            Tournament.objects.select_for_update().get(pk=run.job.arguments["tournament_id"])
        ).table
    imported = run.job.arguments["rounds"]
    _replay(run, replace(table, games=tuple(game for game in table.games if game.round <= imported)))


@job_kind("replay-report", Job.Queue.LONG)
def replay_report(run: Run) -> None:
    report = Report.objects.get(pk=run.job.arguments["report_id"])
    document = validate(bytes(report.data)).document
    assert document, "Only readable files are stored."
    document.planned_rounds = document.planned_rounds or report.tournament.rounds.count()
    _replay(run, crosstable_of(document))


def _replay(run: Run, table: Crosstable) -> None:
    differing = []
    try:
        for number, agrees in replay(
            replace(table, initial_colour=table.initial_colour or initial_colour_as_played(table))
        ):
            run.progress(100 * number // table.paired_rounds, _("Round %(round)s is replayed", round=number))
            differing += [] if agrees else [number]
    except CannotPair:
        raise Refused(
            _("The engine ran out of time, so the pairings were not checked. Nothing else is affected.")
        ) from None
    with run.finishing() as result:
        result |= {"rounds": table.paired_rounds, "differing": differing}
