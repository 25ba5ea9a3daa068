"""Ranks players by points and then by the tournament's tie-breaks, through gacrux."""

from dataclasses import dataclass
from decimal import Decimal

from gacrux.tiebreak import tiebreak as gacrux_tiebreak

from tournaments.crosstable import Crosstable, Player
from tournaments.pairing.gacrux_input import gacrux_tournament
from tournaments.standings.tiebreaks import TIEBREAKS, Tiebreak


@dataclass(frozen=True, slots=True)
class Place:
    rank: int  # Shared by those whom no tie-break separates.
    player: Player
    points: Decimal
    tiebreaks: tuple[Decimal | None, ...]


@dataclass(frozen=True, slots=True)
class Standings:
    after_round: int
    places: tuple[Place, ...]
    tiebreaks: tuple[Tiebreak, ...]
    dropped: tuple[Tiebreak, ...]  # They need ratings, and someone is unrated (C.07 10).


def rank_players(table: Crosstable, after_round: int | None = None) -> Standings:
    """By default after the last completed round. The start date selects the edition of C.07."""
    unknown = [code for code in table.tiebreaks if code not in TIEBREAKS]
    if unknown:
        raise ValueError(f"Unknown tie-breaks: {', '.join(unknown)}")
    after_round = table.completed_rounds if after_round is None else after_round
    all_rated = all(player.rating for player in table.players)
    chosen = [TIEBREAKS[code] for code in table.tiebreaks]
    used = tuple(tiebreak for tiebreak in chosen if all_rated or not tiebreak.needs_ratings)
    dropped = tuple(tiebreak for tiebreak in chosen if tiebreak not in used)
    if not after_round:
        blank = (None,) * len(used)
        places = [Place(rank, player, Decimal(0), blank) for rank, player in enumerate(table.players, 1)]
        return Standings(0, tuple(places), used, dropped)

    tournament = gacrux_tournament(table, after_round)
    options = {
        "tiebreak": ["PTS", *(tiebreak.code for tiebreak in used)],
        "check": False,
        # Otherwise gacrux guesses a round robin from the numbers of players and rounds.
        "swiss" if table.system.is_swiss else "pre_determined": True,
    }
    rows = gacrux_tiebreak(tournament, after_round, options).compute_tiebreaks(tournament, options)
    places = [
        Place(
            rank=row["rank"],
            player=table.players[row["cid"] - 1],
            points=row["tiebreakScore"][0],
            tiebreaks=tuple(None if value is None else Decimal(value) for value in row["tiebreakScore"][1:]),
        )
        for row in rows["competitors"]
    ]
    places.sort(key=lambda place: (place.rank, place.player.number))
    return Standings(after_round, tuple(places), used, dropped)
