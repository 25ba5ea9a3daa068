"""Writes a tournament's report, reads it back and judges it."""

from dataclasses import dataclass, replace

from config.core.text import _
from config.installation import program_name
from ratings.rules.findings import Finding, Kind, Severity, errors
from tournaments.crosstable import Crosstable
from tournaments.rating.readiness import check_set_up
from trf.format.document import Document, Version
from trf.format.export import document_of
from trf.format.game_checks import ROUNDS_TO_COME
from trf.format.header_checks import MARKED_UNFIT
from trf.format.snapshot import crosstable_of
from trf.format.validator import validate
from trf.format.writer import REWRITTEN, Purpose, write_trf

UNFINISHED = Kind(
    "tournament-unfinished",
    Severity.ERROR,
    _("%(paired)s of the %(planned)s rounds are paired."),
    _("Play the remaining rounds, or end the tournament early on the next round's page."),
)
UNRATED = Kind(
    "tournament-unrated",
    Severity.INFO,
    _("The tournament is unrated, so this file is for other programs only."),
    _("Nothing needs doing."),
)


@dataclass(frozen=True)
class Generated:
    data: bytes
    document: Document  # As it read back.
    findings: list[Finding]
    is_fit: bool


def generate(table: Crosstable, version: Version) -> Generated:
    """With any error, the file is an exchange file that says so."""
    if table.details.fide_list:
        report = _written_and_checked(table, version, Purpose.RATING)
        if report.is_fit:
            return report
    return _written_and_checked(table, version, Purpose.EXCHANGE)


def _written_and_checked(table: Crosstable, version: Version, purpose: Purpose) -> Generated:
    is_exchange = purpose is Purpose.EXCHANGE
    document = replace(document_of(table, version, purpose, program_name()), marked_unfit=is_exchange)
    written = write_trf(document, version, purpose)
    verdict = validate(written.data, rating_rules=False)
    meant = table if is_exchange else table.for_rating()
    games = {replace(game, rating_result=None) for game in meant.games}
    if not verdict.document or verdict.contradictions or set(crosstable_of(verdict.document).games) != games:
        raise RuntimeError(f"The report does not read back as written: {verdict.contradictions[:3]}")

    findings = [finding for finding in written.findings if is_exchange or finding.code == REWRITTEN.code]
    if not table.details.fide_list:
        return Generated(written.data, verdict.document, [UNRATED(), *findings], is_fit=False)
    if table.paired_rounds < table.planned_rounds:
        findings.append(UNFINISHED(paired=table.paired_rounds, planned=table.planned_rounds))
    findings += [
        each for each in verdict.findings if each.code not in (MARKED_UNFIT.code, ROUNDS_TO_COME.code)
    ]
    findings += check_set_up(table)
    return Generated(
        written.data, verdict.document, findings, is_fit=not is_exchange and not errors(findings)
    )
