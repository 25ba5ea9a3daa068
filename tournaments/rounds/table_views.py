"""Standings and crosstable, which anyone may see."""

from dataclasses import dataclass

from django.core.cache import caches
from django.http import HttpResponse

from config.core.pages import matches, paged, search_text
from config.core.roles import Action
from tournaments.crosstable import Crosstable
from tournaments.models import Tournament
from tournaments.pages import TournamentPage, tournament_view
from tournaments.results import Outcome
from tournaments.snapshot import snapshot_of
from tournaments.standings.ranking import Standings, rank_players

_MARKS = {
    Outcome.WIN: "1",
    Outcome.DRAW: "½",
    Outcome.LOSS: "0",
    Outcome.UNRATED_WIN: "1*",
    Outcome.UNRATED_DRAW: "½*",
    Outcome.UNRATED_LOSS: "0*",
    Outcome.FORFEIT_WIN: "+",
    Outcome.FORFEIT_LOSS: "−",
    Outcome.ADJOURNED: "…",
    Outcome.PENDING: "",
    Outcome.PAIRING_BYE: "U",
    Outcome.FULL_BYE: "F",
    Outcome.HALF_BYE: "H",
    Outcome.ZERO_BYE: "Z",
}


@dataclass(frozen=True)
class _Ranked:
    table: Crosstable
    standings: Standings


def _ranked(tournament: Tournament, after_round: int | None) -> _Ranked:
    """Cached by revision, so no change can leave it stale."""

    def work_out() -> _Ranked:
        table = snapshot_of(tournament).table
        return _Ranked(table, rank_players(table, after_round and min(after_round, table.completed_rounds)))

    ranked = caches["standings"].get_or_set(
        f"{tournament.pk}:{tournament.revision}:{after_round}", work_out, 3600
    )
    assert isinstance(ranked, _Ranked)
    return ranked


@tournament_view(Action.VIEW)
def standings(page: TournamentPage) -> HttpResponse:
    after = page.request.GET.get("after", "")
    ranked = _ranked(page.tournament, int(after) if after.isdecimal() and len(after) < 4 else None)
    table, search = ranked.table, search_text(page.request)
    places = [
        place
        for place in ranked.standings.places
        if matches(search, place.player.name, place.player.federation)
    ]
    return page.render(
        "tournaments/standings.html",
        standings=ranked.standings,
        places=paged(page.request, places, 200),
        completed=range(1, table.completed_rounds + 1),
        is_final=table.is_finished and ranked.standings.after_round == table.planned_rounds,
        search=search,
    )


@tournament_view(Action.VIEW)
def crosstable(page: TournamentPage) -> HttpResponse:
    table, search = _ranked(page.tournament, None).table, search_text(page.request)
    rounds = range(1, table.paired_rounds + 1)
    players = paged(page.request, [p for p in table.players if matches(search, p.name, p.federation)], 200)
    rows = [
        (
            player,
            [
                (met.opponent, met.colour, _MARKS[met.outcome])
                for met in (table.encounter(player.number, n) for n in rounds)
            ],
            table.points(player.number),
        )
        for player in players
    ]
    return page.render(
        "tournaments/crosstable.html", rounds=rounds, players=players, rows=rows, search=search
    )
