"""The checks of a report that need this installation's lists and registers."""

from dataclasses import replace

from ratings.lists.checks import check_against_list
from ratings.rules.findings import Finding, Severity
from tournaments.crosstable import Crosstable
from tournaments.events.federation_rules import check_field, check_set_up, with_waivers
from tournaments.models import Tournament
from trf.format.document import Document
from trf.format.headers import arbiters_of
from trf.format.validator import on_player_lines


def federation_findings(tournament: Tournament, table: Crosstable, document: Document) -> list[Finding]:
    """But for the time control, they only warn: the games have been played.

    The public checker does without, or it would republish the list.
    """
    federation = tournament.event.federation
    findings = [
        each if each.field == "time_control" else replace(each, severity=Severity.WARNING)
        for each in (*check_field(federation, table), *check_set_up(federation, table, None, None))
        if each.severity is not Severity.INFO
    ]
    if tournament.fide_list:
        players = [(line.number, line.name, line.fide_id) for line in document.players]
        findings += check_against_list(players, arbiters_of(document))
    return with_waivers(on_player_lines(document, findings, "id"), tournament.waivers)
