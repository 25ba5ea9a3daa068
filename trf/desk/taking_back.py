"""The way back from each of the officer's decisions on a report."""

from django.db import transaction

from config.core.errors import Refused
from config.core.models import User
from config.core.text import Text, _
from tournaments.events.proposals import has_unapproved_settings
from trf.desk.services import lock_submission, move_submission
from trf.reports.models import Report, Submission

_State = Submission.State
_STEPS_BACK: dict[str, tuple[Submission.State, Text]] = {
    _State.ACCEPTED: (
        _State.SUBMITTED,
        _("The acceptance of version %(number)s of the report of %(name)s is undone."),
    ),
    _State.RETURNED: (
        _State.SUBMITTED,
        _("The return of version %(number)s of the report of %(name)s is undone."),
    ),
    _State.SENT: (
        _State.ACCEPTED,
        _("The record that version %(number)s of the report of %(name)s was sent is undone."),
    ),
    _State.RATED: (
        _State.SENT,
        _("The record that FIDE rated version %(number)s of the report of %(name)s is undone."),
    ),
    _State.REFUSED: (
        _State.SENT,
        _("The record that FIDE refused version %(number)s of the report of %(name)s is undone."),
    ),
}


def obstacle_to_taking_back(submission: Submission) -> Text | None:
    report, state = submission.report, submission.state
    if state not in _STEPS_BACK or (state == _State.SENT and not submission.decided_by_id):
        return _("There is no decision on this version to undo.")
    later = Submission.objects.filter(report__period=report.period_id, report__version__gt=report.version)
    if state in Submission.PASSED:
        later = later.exclude(state__in=(_State.RETURNED, _State.REPLACED))
    if state != _State.RATED and later.exists():
        return _("A later version has been submitted, so this decision stays. Decide on that version.")
    if state not in Submission.PASSED and has_unapproved_settings(report.tournament):
        return _("The section has been amended since. Decide on the amendment first.")
    if state not in Submission.PASSED and not (
        report.tournament.is_cleared or report.tournament.approved_terms
    ):
        return _("The section is no longer approved. Decide on its application first.")
    return None


@transaction.atomic
def take_back(*, actor: User, report: Report, seen_state: str, reason: str = "") -> Text:
    """One step, from the state that the officer saw. The ledger follows, and published lists stay."""
    submission = lock_submission(actor, report, seen_state)
    if obstacle := obstacle_to_taking_back(submission):
        raise Refused(obstacle)
    state, news = _STEPS_BACK[submission.state]
    submission.rated_on_list = None
    if submission.state != _State.RATED and submission.state != _State.SENT:
        submission.note = ""
    if state != _State.SENT:
        submission.sent_by, submission.sent_at = None, None
    if state == _State.SUBMITTED:
        submission.decided_by, submission.decided_at = None, None
        submission.stored_remarks, submission.passed_digest = [], ""
        waiting = Submission.objects.filter(report__period=report.period_id, state=_State.SUBMITTED)
        waiting.update(state=_State.REPLACED)
    return move_submission(actor, submission, state, news, reason, keeps_note=True)
