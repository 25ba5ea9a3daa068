import hashlib
from collections.abc import Iterable

from django.db.models import Max

from config.core.changelog import differences, log
from config.core.models import User
from config.core.text import _
from ratings.rules.findings import Finding
from tournaments.models import Tournament
from trf.format.document import Version
from trf.reports.models import Report


def store_report(
    actor: User,
    tournament: Tournament,
    *,
    data: bytes,
    trf_version: Version,
    findings: Iterable[Finding],
    is_fit: bool,
    revision: int,
    uploaded_as: str = "",
) -> Report:
    """Call it with the tournament locked."""
    period = tournament.periods.get(first_round=1)
    report = tournament.reports.create(
        period=period,
        version=(tournament.reports.filter(period=period).aggregate(last=Max("version"))["last"] or 0) + 1,
        format=trf_version,
        uploaded_as=uploaded_as,
        data=data,
        sha256=hashlib.sha256(data).hexdigest(),
        stored_findings=[finding.to_json() for finding in findings],
        is_fit=is_fit,
        revision=revision,
        created_by=actor,
    )
    changes = differences({}, {_("SHA-256"): report.sha256, _("Uploaded as"): uploaded_as})
    log(
        actor,
        tournament.event,
        _("Made report version %(number)s", number=report.version),
        part=tournament,
        changes=changes,
    )
    return report
