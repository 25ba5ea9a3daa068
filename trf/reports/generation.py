"""Writes a tournament's report, reads it back and judges it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from config.core.errors import Refused
from config.core.text import _
from config.installation import program_name
from ratings.rules.eligibility import MISSING_ID, MONTHLY_REPORTS, REPEATED_ID
from ratings.rules.findings import Finding, Kind, Severity, errors
from tournaments.crosstable import Crosstable, Details
from tournaments.match_scores import teams_of
from tournaments.models import Tournament
from tournaments.periods import Part
from tournaments.rating.months import without_gaps
from tournaments.rating.readiness import check_set_up
from tournaments.snapshot import snapshot_of
from trf.format.document import Document, Version
from trf.format.export import document_of
from trf.format.game_checks import ROUNDS_TO_COME
from trf.format.header_checks import MARKED_UNFIT, PARTICULAR_MISSING, UNKNOWN_CODE
from trf.format.repairs import BAD_FIDE_ID
from trf.format.snapshot import crosstable_of
from trf.format.validator import validate
from trf.format.writer import REWRITTEN, Purpose, Written, write_trf
from trf.reports.notes import notes_of

UNFINISHED = Kind(
    "tournament-unfinished",
    Severity.ERROR,
    _("Round %(round)s is not paired yet."),
    _("Play the remaining rounds, or end the tournament early on the next round's page."),
)
POSTPONED = Kind(
    "game-left-to-later-month",
    Severity.WARNING,
    _("%(white)s – %(black)s of round %(number)s has no result, and is left out."),
    _("If it was played, enter the result first. Otherwise a later month's report will hold it."),
)
CARD_MISSING = Kind(
    "match-without-result",
    Severity.ERROR,
    _("The match %(home)s – %(away)s of round %(number)s has no line-ups and no result."),
    _("Enter its games, or declare it forfeited."),
)
CARD_POSTPONED = Kind(
    "match-left-to-later-month",
    Severity.WARNING,
    _("The match %(home)s – %(away)s of round %(number)s has no result, and is left out."),
    _("If it was played, enter its card first. Otherwise a later month's report will hold its games."),
)
LIST_LACKING = Kind(
    "month-list-not-imported",
    Severity.INFO,
    _("FIDE's list of this month is not imported, so the ratings are those of the first day."),
    _("FIDE rates from its own list, whatever the file says."),
)
UNRATED = Kind(
    "tournament-unrated",
    Severity.INFO,
    _("The tournament is unrated, so this file is for other programs only."),
    _("You do not need to do anything."),
)


_FIDE_ONLY = {MISSING_ID.code, REPEATED_ID.code, BAD_FIDE_ID.code, PARTICULAR_MISSING.code, UNKNOWN_CODE.code}


@dataclass(frozen=True)
class Generated:
    data: bytes
    table: Crosstable  # With the file's start numbers.
    document: Document  # As it read back.
    findings: list[Finding]


def for_its_lists(findings: Iterable[Finding], details: Details) -> list[Finding]:
    is_national = details.national_list and not details.fide_list
    return [each for each in findings if not (is_national and each.code in _FIDE_ONLY)]


def generate(
    whole: Crosstable,
    part: Part,
    version: Version,
    more_checks: Callable[[Crosstable, Document], list[Finding]] = lambda *_file: [],
    notes: Sequence[str] = (),
    *,
    with_notes: bool = False,
) -> Generated:
    """With any error, the file is an exchange file that says so. That always has the `notes`."""
    for purpose in (Purpose.RATING, Purpose.EXCHANGE) if whole.details.is_rated else (Purpose.EXCHANGE,):
        noted = notes if with_notes or purpose is Purpose.EXCHANGE else ()
        report = _written_and_checked(whole, part, version, purpose, noted)
        report.findings.extend(more_checks(report.table, report.document))
        if not errors(report.findings):
            break
    return report


def whole_event(tournament: Tournament) -> bytes:
    table = snapshot_of(tournament).table
    if not table.players:
        raise Refused(_("There are no players yet."))
    return _written(table, Version.TRF26, Purpose.EXCHANGE, notes_of(tournament)).data


def _written(table: Crosstable, version: Version, purpose: Purpose, notes: Sequence[str]) -> Written:
    document = document_of(table, version, purpose, program_name())
    document = replace(document, marked_unfit=purpose is Purpose.EXCHANGE, notes=[*document.notes, *notes])
    return write_trf(document, version, purpose)


def _written_and_checked(
    whole: Crosstable, part: Part, version: Version, purpose: Purpose, notes: Sequence[str]
) -> Generated:
    is_exchange = purpose is Purpose.EXCHANGE
    table = without_gaps(part.table) if part.table.details.is_part else part.table
    written = _written(table, version, purpose, notes)
    verdict = validate(written.data, rating_rules=False)
    meant = table if is_exchange else table.for_rating()
    games = {replace(game, rating_result=None, colours_reversed=False) for game in meant.games}
    if not verdict.document or verdict.contradictions or set(crosstable_of(verdict.document).games) != games:
        raise RuntimeError(f"The report does not read back as written: {verdict.contradictions[:3]}")
    findings = [finding for finding in written.findings if is_exchange or finding.code == REWRITTEN.code]
    if not whole.details.is_rated:
        return Generated(written.data, table, verdict.document, [UNRATED(), *findings])
    findings += [UNFINISHED(round=number) for number in part.unpaired_rounds[:1]]
    findings += [
        POSTPONED(
            white=whole.by_number[game.white].name, black=whole.by_number[game.black].name, number=game.round
        )
        for game in part.postponed
    ]
    for match in part.without_card:
        home, away = (teams_of(whole).by_number[each].name for each in (match.home, match.away))
        kind = CARD_MISSING if part.is_last else CARD_POSTPONED
        findings.append(kind(home=home, away=away, number=match.round))
    findings += [LIST_LACKING()] if part.lacks_list else []
    ours = (MARKED_UNFIT.code, ROUNDS_TO_COME.code)
    findings += for_its_lists((each for each in verdict.findings if each.code not in ours), whole.details)
    findings += [
        each
        for each in check_set_up(replace(table, details=whole.details))
        if each.code != MONTHLY_REPORTS.code
    ]
    return Generated(written.data, table, verdict.document, findings)
