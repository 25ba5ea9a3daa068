import hashlib

from tournaments.periods import Part


def digest_of(part: Part, *, games_only: bool = False) -> str:
    """Of what a month's report says. Later months' play must not outdate it, and nor must a later list."""
    table, details = part.table, part.table.details
    people = {
        p.number: (p.name, p.fide_id, p.national_id, p.federation, p.sex, p.birth) for p in table.players
    }
    games = sorted(
        repr(
            (
                details.round_dates[g.round - 1],
                people[g.white],
                people[g.black],
                str(g.rating_result or g.result),
            )
        )
        for g in table.games
    )
    said = (details.name, details.city, details.arbiters, details.time_control, part.unpaired_rounds, games)
    return hashlib.sha256(repr(games if games_only else said).encode()).hexdigest()
