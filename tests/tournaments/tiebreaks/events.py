"""Seeded random events, with every kind of result, bye and absence."""

import random
from dataclasses import replace
from datetime import date
from decimal import Decimal

from tournaments.crosstable import Bye, Crosstable, Details, Game, Player, System
from tournaments.pairing.berger import pair_berger, rounds_needed
from tournaments.results import Outcome, Result, Scoring
from tournaments.standings.tiebreaks import DRAUGHTS, TIEBREAKS

CODES = [code for code in TIEBREAKS if code not in DRAUGHTS] + [
    "KS/L+3",
    "KS/L-5",
    "RTNG/U1500",
    "RTNG/R/U2100",
]
# Win, draw, loss, absence and pairing bye.
SCORINGS = [
    Scoring(*map(Decimal, points.split()))
    for points in (
        *("1 0.5 0 0 1", "1 0.5 0 0 0.5", "1 0.5 0 0 0", "1 0.5 0 0.5 1"),
        *("2 1 0 0 2", "3 1 0 0 3", "3 2 1 0 3", "3 2 1 1 2"),
    )
]
EDITIONS = (date(2026, 2, 28), date(2026, 3, 1))
_RESULTS = [result for result in Result if result is not Result.PENDING]
_RESULTS += [Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS] * 6
_BYES = (Outcome.HALF_BYE, Outcome.HALF_BYE, Outcome.ZERO_BYE, Outcome.FULL_BYE)


def random_event(seed):
    """Any 48 seeds in a row have each scoring and edition as two Swisses and a round robin."""
    chance = random.Random(seed)
    is_swiss = seed % 3 > 0
    size = chance.randint(5, 16) if is_swiss else chance.randint(3, 9)
    unrated = chance.choice((0, 0, 0.2))
    players = tuple(
        Player(number, f"P{number}", None if chance.random() < unrated else chance.randint(1400, 2700))
        for number in range(1, size + 1)
    )
    details = Details(start=EDITIONS[seed // 8 % 2])
    table = Crosstable(0, players, scoring=SCORINGS[seed % 8], details=details)
    table = _swiss(table, chance) if is_swiss else _round_robin(table, chance)
    last = chance.randint(1, table.planned_rounds) if chance.random() < 0.25 else table.planned_rounds
    return replace(
        table,
        games=tuple(game for game in table.games if game.round <= last),
        byes=tuple(bye for bye in table.byes if bye.round <= last),
    )


def _swiss(table, chance):
    """Paired by lot, so that some meet twice or more. Latecomers and leavers have no entry in a round."""
    rounds = chance.randint(3, 10)
    stays = {
        number: range(
            chance.choice((1, 1, 1, 1, 1, 2)), chance.choice([rounds] * 4 + [chance.randint(1, rounds)]) + 1
        )
        if number > 2
        else range(1, rounds + 1)
        for number in table.by_number
    }
    games, byes = [], []
    for round_number in range(1, rounds + 1):
        present = [number for number, stay in stays.items() if round_number in stay]
        asked = [number for number in present[2:] if chance.random() < 0.12]
        byes += [Bye(round_number, number, chance.choice(_BYES)) for number in asked]
        present = chance.sample(
            [number for number in present if number not in asked], len(present) - len(asked)
        )
        if len(present) % 2:
            byes.append(Bye(round_number, present.pop(), Outcome.PAIRING_BYE))
        games += [
            Game(round_number, white, black, chance.choice(_RESULTS))
            for white, black in zip(present[::2], present[1::2], strict=True)
        ]
    return replace(table, planned_rounds=rounds, games=tuple(games), byes=tuple(byes))


def _round_robin(table, chance):
    """Up to two players leave, and lose the rest of their games by forfeit."""
    system = chance.choice((System.ROUND_ROBIN, System.ROUND_ROBIN, System.DOUBLE_ROUND_ROBIN))
    rounds = rounds_needed(system, len(table.players))
    table = replace(table, system=system, planned_rounds=rounds)
    leaving = chance.sample(list(table.by_number), chance.randint(0, min(2, len(table.players) // 3)))
    gone_from = {number: chance.randint(1, rounds) for number in leaving}
    forfeits = {
        (False, True): Result.WHITE_BY_FORFEIT,
        (True, False): Result.BLACK_BY_FORFEIT,
        (True, True): Result.DOUBLE_FORFEIT,
    }
    games, byes = [], []
    for round_number in range(1, rounds + 1):
        pairing = pair_berger(table, round_number)
        for board in pairing.boards:
            are_gone = tuple(round_number >= gone_from.get(number, rounds + 1) for number in board)
            games.append(Game(round_number, *board, forfeits.get(are_gone) or chance.choice(_RESULTS)))
        if pairing.bye:
            byes.append(Bye(round_number, pairing.bye, Outcome.ZERO_BYE))
    return replace(table, games=tuple(games), byes=tuple(byes))
