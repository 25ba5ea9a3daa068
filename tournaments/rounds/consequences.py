"""What a correction would do, worked out before it is made."""

from dataclasses import dataclass
from decimal import Decimal

from tournaments.data.rounds import Game
from tournaments.models import Tournament
from tournaments.rating.forecast import forecast_for
from tournaments.results import Result
from tournaments.snapshot import snapshot_of
from tournaments.standings.ranking import rank_players
from tournaments.standings.scores import standings_round

_MOVES_SHOWN = 15


@dataclass(frozen=True)
class Consequence:
    ranks: list[tuple[str, int, int]]  # Name, before, after. The highest places first.
    more_ranks: int
    rating_changes: list[tuple[str, Decimal, Decimal]]


def consequence_of(
    tournament: Tournament, game: Game, result: Result, *, for_rating_only: bool
) -> Consequence:
    before = snapshot_of(tournament).table
    corrected = before.with_result(game.round.number, game.white.start_number, result)
    ranks = []
    if not for_rating_only:
        after_round = max(standings_round(before), game.round.number)
        held = {place.player.number: place.rank for place in rank_players(before, after_round).places}
        moved = (
            p
            for p in rank_players(corrected, after_round).places
            if p.rank != held.get(p.player.number, p.rank)
        )
        ranks = [(place.player.name, held[place.player.number], place.rank) for place in moved]
    rating_changes = []
    if fide_list := tournament.fide_list:
        for number in (game.white.start_number, game.black.start_number):
            player = before.by_number[number]
            old, new = (
                forecast_for(t, fide_list, player).change
                for t in (before.for_rating(), corrected.for_rating())
            )
            rating_changes += [(player.name, old.change, new.change)] if old and new else []
    return Consequence(ranks[:_MOVES_SHOWN], len(ranks[_MOVES_SHOWN:]), rating_changes)
