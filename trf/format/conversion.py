"""Rewrites a file that was read."""

from dataclasses import dataclass, replace

from config.core.text import _
from ratings.rules.findings import Finding, Kind, Severity, errors
from trf.format.document import Version
from trf.format.validator import Verdict, validate
from trf.format.writer import Purpose, write_trf

STAYS_UNFIT = Kind(
    "marked-by-conversion",
    Severity.WARNING,
    _("The original's errors would not show in the new file, so it is marked as not fit for rating."),
    _("Correct the original, and convert it again."),
)


@dataclass(frozen=True)
class Converted:
    data: bytes
    findings: list[Finding]  # What writing changed or left out, and errors that only the new format has.
    is_fit: bool


def convert_trf(verdict: Verdict, version: Version) -> Converted:
    """A finished event that is fit for rating becomes a report; any other keeps what an engine needs."""
    document = verdict.document
    assert document, "Only a readable file can be converted."
    is_over = document.paired_rounds >= (document.planned_rounds or 0)
    purpose = Purpose.RATING if verdict.fit_for_rating and is_over else Purpose.EXCHANGE
    written = write_trf(document, version, purpose)
    again = validate(written.data)
    if again.fit_for_rating and not verdict.fit_for_rating:
        marked = write_trf(replace(document, marked_unfit=True), version, purpose)
        return Converted(marked.data, [*marked.findings, STAYS_UNFIT()], is_fit=False)
    new_errors = errors(again.findings) if verdict.fit_for_rating else []
    return Converted(written.data, written.findings + new_errors, again.fit_for_rating)
