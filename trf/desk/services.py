"""The officer's decision on a report."""

from django.db import transaction
from django.utils import timezone

from config.core.changelog import log
from config.core.errors import Refused
from config.core.models import User
from config.core.roles import Action
from config.core.text import _
from tournaments.changes import lock
from trf.reports.models import Report, Submission


@transaction.atomic
def decide_on_report(*, actor: User, report: Report, accept: bool, reason: str = "") -> None:
    report.tournament = tournament = lock(report.tournament, actor, Action.REVIEW)
    submission = Submission.objects.filter(report=report, state=Submission.State.SUBMITTED).first()
    if submission is None:
        raise Refused(_("This report does not wait for a decision: it was decided on or replaced."))
    if not accept and not reason:
        raise Refused(_("Give the reason, so that the arbiter knows what to mend."))
    if not report.is_current and not reason:
        raise Refused(
            _(
                "The tournament changed after this report was made. To accept it all the same, give "
                "the reason."
            )
        )
    submission.state = Submission.State.ACCEPTED if accept else Submission.State.RETURNED
    submission.decided_by, submission.decided_at, submission.note = actor, timezone.now(), reason
    submission.save()
    number = report.version
    summary = (
        _("Accepted report version %(number)s", number=number)
        if accept
        else _("Returned report version %(number)s", number=number)
    )
    log(actor, tournament.event, summary, part=tournament, reason=reason)
