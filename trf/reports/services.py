"""The arbiter's side of a report: generate or upload it, then submit it."""

from django.db import transaction

from config.core.changelog import log
from config.core.errors import Refused
from config.core.models import Job, User
from config.core.roles import Action
from config.core.text import Text, _
from ratings.rules.findings import errors
from tournaments.changes import lock
from tournaments.models import Elsewhere, Registration, Tournament
from tournaments.rounds.queries import first_dispute
from tournaments.snapshot import snapshot_of
from trf.format.document import Version
from trf.format.headers import system_of
from trf.format.validator import Verdict, validate
from trf.reports.comparison import compare
from trf.reports.generation import UNRATED
from trf.reports.listed import listed_ids
from trf.reports.models import Report, Submission
from trf.reports.storage import store_report
from trf.reports.tasks import generate_report, replay_report


class FileRefused(Refused):
    """With the findings that say where."""

    def __init__(self, reason: Text, verdict: Verdict) -> None:
        super().__init__(reason)
        self.verdict = verdict


@transaction.atomic
def request_report(*, actor: User, tournament: Tournament, version: Version) -> Job:
    tournament = lock(tournament, actor, Action.REPORT)
    if not tournament.entries.exists():
        raise Refused(_("There are no players to report yet. Enter them first."))
    if dispute := first_dispute(tournament):
        raise Refused(dispute)
    return generate_report.start(actor, tournament, tournament_id=tournament.pk, format=version)


def upload_report(*, actor: User, tournament: Tournament, data: bytes, filename: str) -> Report:
    """The file is stored as it came, byte for byte."""
    verdict = validate(data, filename, rating_rules=False)  # Before the lock, which others wait for.
    with transaction.atomic():
        tournament = lock(tournament, actor, Action.REPORT)
        if tournament.is_paired_here:
            raise Refused(_("This section is paired here, so its report is generated here."))
        if (document := verdict.document) is None:
            raise FileRefused(_("The file cannot be read, and was not stored."), verdict)
        is_team_event = tournament.system == Elsewhere.TEAM
        findings = [
            *verdict.findings,
            *listed_ids(document),
            *compare(document, snapshot_of(tournament).table, is_team_event=is_team_event),
        ]
        report = store_report(
            actor,
            tournament,
            data=data,
            trf_version=document.version,
            findings=findings if tournament.fide_list else [UNRATED(), *findings],
            is_fit=bool(tournament.fide_list) and not errors(findings),
            revision=tournament.revision,
            uploaded_as=filename,
        )
        if (
            not document.teams
            and not verdict.contradictions
            and system_of(document)
            and document.paired_rounds
        ):
            replay_report.start(actor, report, report_id=report.pk)
        return report


def obstacle_to_submitting(report: Report) -> Text | None:
    tournament = report.tournament
    if not report.is_fit:
        return _("This file is not fit for rating, so it cannot be submitted.")
    if not report.is_current:
        return _("The tournament has changed since this report was made. Make a new one.")
    if not tournament.event.federation.has_officers:
        return _(
            "This federation has no officers here. Download the file, and send it to its rating officer."
        )
    if tournament.registration not in (Registration.APPROVED, Registration.ELSEWHERE):
        return _("The federation has not approved this section yet. The report can be submitted once it has.")
    if Submission.objects.filter(
        report__period=report.period_id, report__version__gte=report.version
    ).exists():
        return _("This report, or a later version, has been submitted already.")
    return None


@transaction.atomic
def submit_report(*, actor: User, report: Report) -> Submission:
    report.tournament = tournament = lock(report.tournament, actor, Action.REPORT)
    if obstacle := obstacle_to_submitting(report):
        raise Refused(obstacle)
    waiting = Submission.objects.filter(report__period=report.period_id, state=Submission.State.SUBMITTED)
    waiting.update(state=Submission.State.REPLACED)
    log(
        actor,
        tournament.event,
        _("Submitted report version %(number)s", number=report.version),
        part=tournament,
    )
    return Submission.objects.create(report=report, submitted_by=actor)
