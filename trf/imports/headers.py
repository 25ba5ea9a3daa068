"""Writes what the officer has entered into the headers of a file that lacks it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from config.core.text import _
from ratings.rules.findings import Finding, errors
from trf.format import header_checks
from trf.format.validator import Verdict
from trf.format.writer import to_ascii

# By record, the key in an imported file's `given`.
_OVERRIDDEN = {"022": "city", "032": "federation", "102": "arbiter"}
_REGISTERED = {"012": "name", "042": "start", "052": "end"}  # The registration has these in any case.
_ENTER = _("Enter it on this file's page, or ask the arbiter for a corrected file.")
_ASK = _("Ask the arbiter for a corrected file.")


def completed(verdict: Verdict, given: Mapping[str, str], encoding: str) -> bytes | None:
    """None if there is nothing to write. All other lines stay as they are, with their faults."""
    lacking = {_record_of(each) for each in errors(verdict.findings)}
    keys = _OVERRIDDEN | {code: key for code, key in _REGISTERED.items() if code in lacking}
    values = {code: to_ascii(given[key]) for code, key in keys.items() if given.get(key)}
    if not values or not verdict.document:
        return None
    lines = [line for line in verdict.lines if line[:3] not in values]
    for code, value in sorted(values.items()):
        place = next((at for at, line in enumerate(lines) if line[:3] == "001" or line[:3] > code), 0)
        lines.insert(place, f"{code} {value.replace('-', '/') if code in ('042', '052') else value}")
    return "\r\n".join(lines).encode(encoding if verdict.code_page_notes else "utf-8", "replace")


def _record_of(finding: Finding) -> object:
    is_header = finding.code in (header_checks.MISSING.code, header_checks.WRONG_CONTENT.code)
    return finding.message.values["code"] if is_header else None


def for_an_officer(findings: Iterable[Finding]) -> list[Finding]:
    """The officer has neither the tournament's settings nor the program that made the file."""

    def reworded(finding: Finding) -> Finding:
        if _record_of(finding) in _OVERRIDDEN | _REGISTERED:
            return replace(finding, remedy=_ENTER)
        is_for_arbiter = finding.remedy in (header_checks.MISSING.remedy, header_checks.MARKED_UNFIT.remedy)
        return replace(finding, remedy=_ASK) if is_for_arbiter else finding

    return list(map(reworded, findings))
