import hashlib

from tournaments.crosstable import Crosstable
from tournaments.periods import Part
from trf.format.document import Version
from trf.format.export import document_of
from trf.format.writer import Purpose, write_trf


def file_of(table: Crosstable) -> bytes:
    """What a report would say, without the program's name, which changes with each release."""
    document = document_of(table, Version.TRF26, Purpose.RATING, "")
    return write_trf(document, Version.TRF26, Purpose.RATING).data


def digest_of_whole(table: Crosstable) -> str:
    """Of a whole event's file, and of the settings that decide whether FIDE can rate that file."""
    details = table.details
    rated_as = (details.fide_list, details.national_list, details.mode, *sorted(details.approvals))
    return hashlib.sha256(file_of(table) + " ".join(map(str, rated_as)).encode()).hexdigest()


def digest_of(part: Part, *, games_only: bool = False) -> str:
    """Of what a month's report says. Later months' play must not outdate it, and nor must a later list."""
    table, details = part.table.for_rating(), part.table.details
    people = {
        p.number: (p.name, p.fide_id, p.national_id, p.federation, p.sex, p.birth) for p in table.players
    }
    games = sorted(
        repr(
            (
                details.round_dates[g.round - 1],
                people[g.white],
                people[g.black],
                str(g.result),
            )
        )
        for g in table.games
    )
    said = (details.name, details.city, details.arbiters, details.time_control, part.unpaired_rounds, games)
    return hashlib.sha256(repr(games if games_only else said).encode()).hexdigest()
