"""What the API's parts share."""

from ninja import Schema

from ratings.rules.findings import Finding, Severity

BAD_REQUEST = 400
WITHOUT_NUL = r"^[^\x00]*$"  # PostgreSQL takes no text that holds one.


class Problem(Schema):
    detail: str


def problems(*statuses: int) -> dict[int, type[Schema]]:
    """The failures of an endpoint, with those that any can have."""
    return dict.fromkeys(sorted({BAD_REQUEST, 503, *statuses}), Problem)


class FindingOut(Schema):
    code: str
    severity: Severity
    message: str
    remedy: str
    source: str
    field: str | None
    player: int | None
    round: int | None
    line: int | None


def finding_out(finding: Finding) -> FindingOut:
    return FindingOut(
        code=finding.code,
        severity=finding.severity,
        message=str(finding.message),
        remedy=str(finding.remedy),
        source=str(finding.source),
        field=finding.field or None,
        player=finding.player,
        round=finding.round,
        line=finding.line,
    )
