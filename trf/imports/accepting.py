"""Takes one checked file through all the steps to the ledger, and back. Call these in a transaction."""

from django.db.models import Max

from config.core.errors import Refused
from config.core.models import Notice, User
from config.core.notices import muted, notify
from config.core.roles import Action, Role
from config.core.text import Text, _
from ratings.federations.access import officers_of
from ratings.rules.findings import errors
from tournaments.access import people_of
from tournaments.changes import lock, record_for_desk
from tournaments.events.erasing import erase_event
from tournaments.models import ReportingPeriod
from trf.desk.decisions import confirm_matches
from trf.desk.matching import match_report
from trf.desk.services import decide_on_report
from trf.desk.taking_back import take_back
from trf.imports import remarks
from trf.imports.checking import Check, read
from trf.imports.finding import accepted_files
from trf.imports.history import file_as_history, take_out
from trf.imports.models import ASK, ImportedFile
from trf.imports.registering import register
from trf.reports.models import Report, Submission
from trf.reports.submitting import corrected_by, hand_over
from trf.reports.uploading import report_uploaded, store_upload

_State = Submission.State
_PERSONAL = ("findings", "unknown", "accented")  # The parts of a summary that name players.


def accept(actor: User, file: ImportedFile, check: Check, *, replay: bool) -> None:
    """Call it with the federation locked."""
    assert check.matching
    if file.is_history:
        earlier = check.target.filed
        file.history = file_as_history(actor, file, check.matching, earlier.history if earlier else None)
        file.before = {"file": earlier and earlier.pk}
    else:
        with muted(officers_of(file.drop.federation)):
            _accept_report(actor, file, check, replay)
    file.state, file.data, file.stored_remarks = ImportedFile.State.DONE, b"", []
    file.summary = {name: value for name, value in file.summary.items() if name not in _PERSONAL}
    file.save()


def _accept_report(actor: User, file: ImportedFile, check: Check, replay: bool) -> None:
    plan, period = check.target.plan, check.target.period
    if period is None:
        assert plan
        period = register(actor, plan, file.filename)
    tournament = lock(period.tournament, actor, Action.REVIEW)
    file.period = period = tournament.periods.get(pk=period.pk)
    waiting = Submission.objects.filter(report__period=period, state=_State.SUBMITTED)
    file.before = {
        "made_event": plan is not None,
        "version": period.reports.aggregate(last=Max("version"))["last"] or 0,
        "waiting": waiting.values_list("pk", flat=True).first(),
    }
    data, name = bytes(file.data), file.filename
    source = None
    if check.completed:  # The file is kept as it came, and the officer's headers make a further version.
        source = store_upload(
            actor, tournament, period, data, name, read(file), file.encoding, replay=False
        ).version
    report = store_upload(
        actor,
        tournament,
        period,
        check.completed or data,
        name,
        check.verdict,
        file.encoding,
        source,
        replay=replay,
    )
    report_uploaded.send(None, actor=actor, report=report)
    file.report = report = period.reports.filter(version__gt=report.version).first() or report
    if not report.is_fit and not report.waits_for_ids:
        raise Refused(next((each.message for each in errors(report.findings)), remarks.MARKED_UNFIT.message))
    if not waiting.filter(report=report).exists():
        summary = _("Imported %(file)s at the desk", file=name)
        correction = str(summary) if corrected_by(report) else ""
        hand_over(actor, report, Submission(submitted_by=actor, correction=correction), summary)
    assert check.matching
    # The files before this one may have added people, so it was matched again just now.
    if file.confirms_names and check.matching.undecided and (likely := match_report(report).proposed):
        confirm_matches(actor=actor, report=report, choices=likely)
    if report.is_fit:
        decide_on_report(actor=actor, report=report, accept=True)


def undo(actor: User, file: ImportedFile) -> None:
    """A rated file then waits for the officer to choose its event. Call it with the federation locked."""
    if file.history:
        accepted = accepted_files(file.drop.federation)
        if accepted.filter(history__source=file.history.source, history__gt=file.history_id).exists():
            raise Refused(_("A later version of this file has been filed. Undo that one first."))
        earlier = accepted.filter(pk=file.before["file"]).first()
        take_out(actor, file.history, earlier.history if earlier else None)
        file.skip(remarks.UNFILED())
    elif file.report:
        file.data = file.report.period.reports.filter(sha256=file.sha256)[0].data
        _undo_report(actor, file, file.report)
        file.state, file.target = ImportedFile.State.WAITING, ASK
    file.history, file.report, file.period, file.before = None, None, None, {}
    file.save()


def _undo_report(actor: User, file: ImportedFile, report: Report) -> None:
    tournament = lock(report.tournament, actor, Action.REVIEW)
    period, event = tournament.periods.get(pk=report.period_id), tournament.event
    since = Submission.objects.filter(report__period=period, report__version__gte=report.version)
    if obstacle := _obstacle_to_undoing(file, report, period):
        raise Refused(obstacle)
    staff = list(people_of(event, Role.ORGANISER, Role.ARBITER))
    if accepted := since.filter(state=_State.ACCEPTED).first():
        with muted([*staff, *officers_of(event.federation)]):
            take_back(actor=actor, report=accepted.report, seen_state=_State.ACCEPTED)
    if file.before["made_event"] and not staff and event.tournaments.count() == 1:
        erase_event(actor, event)
        return
    # Another event's file must not stay here: it has birth dates, and would be taken for a first version.
    ours = period.reports.filter(version__gt=file.before["version"])
    Notice.objects.filter(url__in=[each.get_absolute_url() for each in ours]).delete()
    ours.delete()
    left = Submission.objects.filter(report__period=period)
    left.filter(pk=file.before["waiting"], state=_State.REPLACED).update(state=_State.SUBMITTED)
    period.is_closed = left.exists()
    is_live = left.filter(state__in=(*Submission.PASSED, _State.SUBMITTED)).exists()
    period.is_reopened = period.is_closed and not is_live
    period.save(update_fields=["is_closed", "is_reopened"])
    news = _("The import of %(file)s as the report of %(name)s is undone.", file=file.filename, name=period)
    record_for_desk(actor, tournament, news)
    notify(staff, news, tournament.get_absolute_url(), but=actor)


def _obstacle_to_undoing(file: ImportedFile, report: Report, period: ReportingPeriod) -> Text | None:
    since = period.reports.filter(version__gte=report.version)
    if since.filter(version__gt=report.version, rewritten_from=None).exists():
        return _("%(name)s has a later report, so this import cannot be undone.", name=period)
    if since.filter(submission__state__in=(_State.SENT, _State.RATED, _State.REFUSED)).exists():
        return _("The report of %(name)s is marked as sent to FIDE. Undo that first.", name=period)
    if file.before["made_event"] and period.tournament.is_fee_paid:
        return _("The fee of %(name)s is marked as paid. Undo that first.", name=period)
    return None
