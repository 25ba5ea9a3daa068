from ratings.lists.checks import check_against_list
from ratings.rules.findings import Finding
from trf.format.document import Document
from trf.format.headers import arbiters_of
from trf.format.validator import on_player_lines


def listed_ids(document: Document) -> list[Finding]:
    """A report's IDs against FIDE's list. The public checker does without: it would republish the list."""
    players = [(line.number, line.name, line.fide_id) for line in document.players]
    return list(on_player_lines(document, check_against_list(players, arbiters_of(document)), "id"))
