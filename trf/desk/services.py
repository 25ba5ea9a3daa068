"""The officer's side of a report: from the decision on it to FIDE's answer."""

from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.utils import timezone

from config.core.errors import Refused
from config.core.models import User
from config.core.notices import notify
from config.core.roles import Action, Role
from config.core.text import Text, _
from ratings.federations.access import lock_federation
from ratings.rules.findings import Finding
from tournaments.access import people_of
from tournaments.changes import lock, record_for_desk
from tournaments.models import ReportingPeriod
from trf.desk.ledger import record_accepted
from trf.reports.models import Report, Submission

_State = Submission.State


@transaction.atomic
def decide_on_report(
    *, actor: User, report: Report, accept: bool, reason: str = "", remarks: Sequence[Finding] = ()
) -> None:
    """One that is accepted can still be returned, until it is sent."""
    can_be_returned = not accept and report.tournament.fide_list
    submission = _locked(actor, report, _State.SUBMITTED, *([_State.ACCEPTED] if can_be_returned else []))
    if not accept and not reason and not remarks:
        raise Refused(_("Give the reason, so that the arbiter knows what to mend."))
    if accept and not report.is_fit:
        raise Refused(_("This file has players without a FIDE ID. Enter their IDs, and it is made again."))
    if accept and not report.is_current and not reason:
        raise Refused(
            _(
                "The tournament changed after this report was made. To accept it all the same, give the "
                "reason."
            )
        )
    submission.decided_by, submission.decided_at = actor, timezone.now()
    submission.stored_remarks = [remark.to_json() for remark in remarks]
    if accept:
        submission.passed_digest = report.digest_now(games_only=True)
        unsent = Submission.objects.filter(report__period=report.period_id, state=_State.ACCEPTED)
        unsent.update(state=_State.REPLACED)
        _move(
            actor,
            submission,
            _State.ACCEPTED,
            _("Version %(number)s of the report of %(name)s is accepted."),
            reason,
        )
    else:
        _move(
            actor,
            submission,
            _State.RETURNED,
            _("Version %(number)s of the report of %(name)s is returned."),
            reason,
        )


@transaction.atomic
def record_sent(*, actor: User, reports: Sequence[Report]) -> None:
    for report in sorted(reports, key=lambda each: each.tournament_id):
        submission = _locked(actor, report, _State.ACCEPTED)
        if not report.tournament.fide_list:
            raise Refused(_("%(name)s is not for FIDE.", name=report.period))
        if Submission.objects.filter(report__period=report.period_id, state=_State.SUBMITTED).exists():
            raise Refused(
                _("A correction of %(name)s is submitted. Decide on that first.", name=report.period)
            )
        submission.sent_by, submission.sent_at = actor, timezone.now()
        _move(
            actor, submission, _State.SENT, _("Version %(number)s of the report of %(name)s is sent to FIDE.")
        )


@transaction.atomic
def record_rated(*, actor: User, reports: Sequence[Report], month: date) -> None:
    for report in sorted(reports, key=lambda each: each.tournament_id):
        submission = _locked(actor, report, _State.SENT)
        if month <= report.period.last_day:
            raise Refused(_("%(name)s ended after that list appeared.", name=report.period))
        submission.rated_on_list = month
        _move(
            actor,
            submission,
            _State.RATED,
            _("Version %(number)s of the report of %(name)s is rated by FIDE."),
        )


@transaction.atomic
def record_refused(*, actor: User, report: Report, reason: str) -> None:
    submission = _locked(actor, report, _State.SENT)
    if not reason:
        raise Refused(_("Give FIDE's reason, so that the arbiter knows what to mend."))
    _move(
        actor,
        submission,
        _State.REFUSED,
        _("Version %(number)s of the report of %(name)s is refused by FIDE."),
        reason,
    )


def _locked(actor: User, report: Report, *states: Submission.State) -> Submission:
    lock_federation(actor, report.tournament.event.federation)  # The ledger's lock comes first, everywhere.
    report.tournament = lock(report.tournament, actor, Action.REVIEW)
    submission = Submission.objects.filter(report=report, state__in=states).first()
    if submission is None:
        raise Refused(
            _("The report of %(name)s has moved on: it was decided on or replaced.", name=report.period)
        )
    submission.report = report
    return submission


def _move(actor: User, submission: Submission, state: Submission.State, news: Text, reason: str = "") -> None:
    report, tournament = submission.report, submission.report.tournament
    was_passed = submission.state in Submission.PASSED
    submission.state, submission.note = state, reason or submission.note
    submission.save()
    if was_passed != (state in Submission.PASSED):
        record_accepted(actor, ReportingPeriod.objects.get(pk=report.period_id))
    if not Submission.objects.filter(
        report__period=report.period_id, state__in=(*Submission.PASSED, _State.SUBMITTED)
    ):
        ReportingPeriod.objects.filter(pk=report.period_id).update(is_reopened=True)
    news = Text(news.template, {"number": report.version, "name": report.period})
    record_for_desk(actor, tournament, news, reason=reason)
    notify(
        people_of(tournament.event, Role.ARBITER, Role.ORGANISER), news, report.get_absolute_url(), but=actor
    )
