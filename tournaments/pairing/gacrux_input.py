"""Builds the dict that gacrux's engines take, which spares us its slow TRF reader."""

from itertools import groupby
from typing import Any

from tournaments.crosstable import ABSENT, Crosstable, System
from tournaments.results import Outcome

# gacrux's letter for each outcome, and whether it counts the round as played.
GACRUX_OUTCOMES = {
    Outcome.WIN: ("W", True),
    Outcome.DRAW: ("D", True),
    Outcome.LOSS: ("L", True),
    Outcome.UNRATED_WIN: ("W", True),
    Outcome.UNRATED_DRAW: ("D", True),
    Outcome.UNRATED_LOSS: ("L", True),
    Outcome.ADJOURNED: ("D", True),
    Outcome.PENDING: ("Z", False),
    Outcome.FORFEIT_WIN: ("W", False),
    Outcome.FORFEIT_LOSS: ("Z", False),
    Outcome.PAIRING_BYE: ("P", True),
    Outcome.FULL_BYE: ("W", False),
    Outcome.HALF_BYE: ("D", False),
    Outcome.ZERO_BYE: ("Z", False),
}
_BERGER = {each for each in System if not each.is_swiss}
_RATED = {Outcome.WIN, Outcome.DRAW, Outcome.LOSS}


def gacrux_tournament(table: Crosstable, after_round: int) -> dict[str, Any]:
    """A fresh dict for each call, since the engines write into it.

    gacrux needs numbers from 1 without a gap, so its `cid` is the player's place in `table.players`.
    """
    cid = {player.number: place for place, player in enumerate(table.players, 1)}
    available = {player.number for player in table.available(after_round + 1)}
    scoring, start = table.scoring, table.details.start
    return {
        "competitors": [
            {
                "cid": cid[player.number],
                "rank": cid[player.number],
                "random": cid[player.number],  # Left out, gacrux draws on the global generator.
                "present": player.number in available,
                "rating": {"rating": player.rating} if player.rating else None,
            }
            for player in table.players
        ],
        "gameList": _games(table, after_round, cid),
        "matchList": [],
        "numRounds": table.planned_rounds,
        "currentRound": after_round,
        "teamTournament": False,
        "teamSize": 1,
        "tournamentType": "Round robin" if table.system in _BERGER else "Swiss",
        "tournamentInfo": {"startDate": start.isoformat()} if start else {},
        "scoreSystem": {
            "match": {},
            "game": {
                "W": scoring.win,
                "D": scoring.draw,
                "L": scoring.loss,
                "Z": scoring.absence,
                "P": scoring.pairing_bye,
                "F": "W",
                "H": "D",
                "A": "D",
                "U": "Z",
            },
        },
        "accelerated": {"name": "Acc", "values": _virtual_points(table)},
        "prohibited": [
            {
                "firstRound": group.first_round,
                "lastRound": group.last_round,
                "competitors": [cid[number] for number in group.players],
            }
            for group in table.barred
        ],
    }


def _games(table: Crosstable, after_round: int, cid: dict[int, int]) -> list[dict[str, Any]]:
    sides: list[tuple[int, list[tuple[int, Outcome]]]] = [
        (game.round, list(zip((game.white, game.black), game.result.outcomes, strict=True)))
        for game in table.games
    ]
    sides += [(bye.round, [(bye.player, bye.kind)]) for bye in table.byes]
    if table.system not in _BERGER:  # The unplayed-round rules of C.07 16 need every absence spelled out.
        sides += [
            (number, [(player.number, ABSENT.outcome)])
            for number in range(1, after_round + 1)
            for player in table.players
            if table.encounter(player.number, number) is ABSENT
        ]
    games = []
    for number, (round_number, players) in enumerate(sides, 1):
        if round_number <= after_round:
            white, *black = (
                {"cid": cid[player], "result": GACRUX_OUTCOMES[met][0]} for player, met in players
            )
            outcome = players[0][1]
            games.append(
                {
                    "id": number,
                    "round": round_number,
                    "board": 0,
                    "played": GACRUX_OUTCOMES[outcome][1],
                    "rated": outcome in _RATED,
                    "white": white,
                    "black": black[0] if black else None,
                }
            )
    return games


def _virtual_points(table: Crosstable) -> list[dict[str, Any]]:
    """gacrux scans this list for each player and round, so neighbours with equal points share a range."""
    ranges, first = [], 1
    for points_by_round, players in groupby(player.virtual_points for player in table.players):
        last = first + len(list(players)) - 1
        ranges += [
            {
                "matchPoints": points,
                "gamePoints": points,
                "firstRound": round_number,
                "lastRound": round_number,
                "firstCompetitor": first,
                "lastCompetitor": last,
            }
            for round_number, points in enumerate(points_by_round, 1)
        ]
        first = last + 1
    return ranges
