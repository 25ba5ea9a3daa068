"""Stores reports, each within its maker's storage limit."""

import hashlib
import json
from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Max, TextField
from django.db.models.functions import Cast, Length
from django.utils import timezone

from config.core.changelog import differences
from config.core.errors import Refused
from config.core.jobs import chore
from config.core.models import User
from config.core.storage import count_against_limit, require_room
from config.core.text import _
from ratings.rules.eligibility import MISSING_ID
from ratings.rules.findings import Finding, errors
from ratings.rules.policy.checks import is_foreigner
from tournaments.changes import record_for_desk
from tournaments.models import ReportingPeriod, Tournament
from tournaments.periods import Part
from trf.format.document import Document
from trf.reports.digests import digest_of, digest_of_whole
from trf.reports.models import PapiFile, Report, Submission, Upload

UPLOADS_KEPT_FOR = timedelta(days=1)

count_against_limit(
    Report, owner="created_by", size=Length("data") + Length(Cast("stored_findings", TextField()))
)
count_against_limit(PapiFile, owner="report__created_by", size=Length("data"))
count_against_limit(Submission, owner="submitted_by", size=Length("pgn"))
count_against_limit(Upload, owner="user", size=Length("data"))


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
    encoding: str = "",
    rewritten_from: int | None = None,
) -> Report:
    """Call it with the tournament locked. `revision` is the one that `part` was read at."""
    faults = {finding.code for finding in errors(findings)}
    without_id = [line for line in document.players if not line.fide_id] if MISSING_ID.code in faults else []
    report = Report(
        tournament=tournament,
        period=period,
        version=(period.reports.aggregate(last=Max("version"))["last"] or 0) + 1,
        format=document.version,
        uploaded_as=uploaded_as,
        data=data,
        encoding=encoding,
        rewritten_from=rewritten_from,
        sha256=hashlib.sha256(data).hexdigest(),
        stored_findings=[finding.to_json() for finding in findings],
        is_fit=bool(tournament.rating_lists) and not faults and not document.marked_unfit,
        lacks_ids=bool(without_id),
        waits_for_ids=waits_for_ids(findings, document, tournament.event.federation.code),
        revision=revision or tournament.revision,
        digest=digest_of(part) if period.month else digest_of_whole(part.table),
        created_by=actor,
    )
    if uploaded_as and (same := _same_upload(report)):
        return same
    require_room(actor, len(data) + len(json.dumps(report.stored_findings)))
    report.save()
    changes = differences({}, {_("SHA-256"): report.sha256, _("Uploaded as"): uploaded_as})
    summary = _("Made version %(number)s of the report of %(name)s", number=report.version, name=period)
    record_for_desk(actor, tournament, summary, changes=changes)
    return report


def waits_for_ids(findings: Sequence[Finding], document: Document, host: str) -> bool:
    """Its only errors are missing IDs that the host federation issues."""
    without_id = (line for line in document.players if not line.fide_id)
    faults = {finding.code for finding in errors(findings)}
    return faults == {MISSING_ID.code} and not any(is_foreigner(line.federation, host) for line in without_id)


def _same_upload(new: Report) -> Report | None:
    """The latest version, if the new one would say nothing else. One that was sent back needs a successor."""
    latest = new.period.reports.defer("data").first()
    if latest is None or not latest.uploaded_as or not latest.is_current:
        return None
    # The arbiter's file is compared with their own last one, and not with what we made of it.
    twin = latest if new.rewritten_from else new.period.reports.filter(rewritten_from=None).first()
    if twin is None or _said_by(twin) != _said_by(new):
        return None
    standing = (Submission.State.SUBMITTED, *Submission.PASSED)
    return None if Submission.objects.filter(report=latest).exclude(state__in=standing).exists() else latest


def _said_by(report: Report) -> str:
    """As JSON, in which a finding's columns are the same before and after they are stored."""
    return json.dumps([report.sha256, report.encoding, report.stored_findings, report.is_fit], sort_keys=True)


@chore(every=timedelta(minutes=10))
def forget_old_uploads() -> None:
    """Files that were never imported. They hold birth dates."""
    Upload.objects.filter(created_at__lt=timezone.now() - UPLOADS_KEPT_FOR).delete()
