import hashlib
from collections.abc import Sequence

from django.db.models import Max

from config.core.changelog import differences
from config.core.errors import Refused
from config.core.models import User
from config.core.text import _
from ratings.rules.eligibility import MISSING_ID
from ratings.rules.findings import Finding, errors
from ratings.rules.policy.checks import is_foreigner
from tournaments.changes import record_for_desk
from tournaments.models import ReportingPeriod, Tournament
from tournaments.periods import Part
from trf.format.document import Document
from trf.reports.digests import digest_of
from trf.reports.models import Report


def period_named(tournament: Tournament, period_id: int | None) -> ReportingPeriod:
    periods = [each for each in tournament.periods.all() if period_id in (None, each.pk)]
    if len(periods) != 1:
        raise Refused(_("This event reports month by month. Choose the month."))
    return periods[0]


def store_report(
    actor: User,
    tournament: Tournament,
    period: ReportingPeriod,
    part: Part,
    *,
    data: bytes,
    document: Document,
    findings: Sequence[Finding],
    revision: int | None = None,
    uploaded_as: str = "",
) -> Report:
    """Call it with the tournament locked. `revision` is the one that `part` was read at."""
    faults = {finding.code for finding in errors(findings)}
    without_id = [line for line in document.players if not line.fide_id] if MISSING_ID.code in faults else []
    host = tournament.event.federation.code
    report = tournament.reports.create(
        period=period,
        version=(period.reports.aggregate(last=Max("version"))["last"] or 0) + 1,
        format=document.version,
        uploaded_as=uploaded_as,
        data=data,
        sha256=hashlib.sha256(data).hexdigest(),
        stored_findings=[finding.to_json() for finding in findings],
        is_fit=bool(tournament.rating_lists) and not faults and not document.marked_unfit,
        lacks_ids=bool(without_id),
        waits_for_ids=faults == {MISSING_ID.code}
        and not any(is_foreigner(p.federation, host) for p in without_id),
        revision=revision or tournament.revision,
        digest=digest_of(part) if period.month else "",
        created_by=actor,
    )
    changes = differences({}, {_("SHA-256"): report.sha256, _("Uploaded as"): uploaded_as})
    summary = _("Made version %(number)s of the report of %(name)s", number=report.version, name=period)
    record_for_desk(actor, tournament, summary, changes=changes)
    return report
