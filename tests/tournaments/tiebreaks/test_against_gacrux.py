"""Every tie-break against gacrux, FIDE's own engine, on random events.

Each departure is corrected at its cause, or recognised by its exact size, and names its article.
docs/tiebreaks.md lists the same ones.
"""

import random
from dataclasses import replace
from decimal import Decimal
from itertools import combinations

import pytest
from gacrux.tiebreak import tiebreak

from tests.tournaments.tiebreaks.events import CODES, random_event
from tournaments.crosstable import Colour
from tournaments.pairing.gacrux_input import gacrux_tournament
from tournaments.results import Outcome, Result
from tournaments.standings.ranking import rank_players

HALF = Decimal("0.5")
SEEDS = [*range(48), *(pytest.param(seed, marks=pytest.mark.long) for seed in range(48, 240))]


class Gacrux(tiebreak):
    def __init__(self, tournament, after_round, options):
        super().__init__(tournament, after_round, options)
        # Otherwise a free last round would be valued by `zero`, which is changed below.
        for player in self.cmps.values() if self.rr else ():
            player["tbval"]["points_lna"] = after_round

    def zero(self, _scorename):
        """It would start every total at the value of an absence."""
        return Decimal(0)

    def compute_basic_direct_encounter(
        self, tb, func, cmps, rounds, tied, loop, points, name, scores, prefix
    ):
        """6.3: a missing game brings at least a loss's points. It assumes none, so count from a loss up."""
        for player in tied:
            for result in player["rsts"].values():
                result["above_loss"] = result[points] - scores["L"]
        best = {"W": scores["W"] - scores["L"]}
        return super().compute_basic_direct_encounter(
            tb, func, cmps, rounds, tied, loop, "above_loss", name, best, prefix
        )


def by_gacrux(table, after_round, codes):
    """By start number: the rank, and the points followed by the values."""
    tournament = gacrux_tournament(table, after_round)
    options = {
        "tiebreak": ["PTS", *(with_koya_limit(table, after_round, code) for code in codes)],
        "check": False,
        "swiss" if table.system.is_swiss else "pre_determined": True,
    }
    rows = Gacrux(tournament, after_round, options).compute_tiebreaks(tournament, options)["competitors"]
    return {p.number: (row["rank"], row["tiebreakScore"]) for p, row in zip(table.players, rows, strict=True)}


def with_koya_limit(table, after_round, code):
    """9.2: it gets the highest possible score right only in a whole table, with free rounds worth nothing."""
    if not code.startswith("KS") or table.system.is_swiss:
        return code
    games = [game for game in table.games if game.round <= after_round]
    is_whole = len(games) == after_round * (len(table.players) // 2) and after_round == table.planned_rounds
    if is_whole and not (table.byes and table.scoring.absence):
        return code
    highest = max(
        table.scoring.win * sum(number in (game.white, game.black) for game in games)
        + table.scoring.absence * sum(bye.player == number for bye in table.byes if bye.round <= after_round)
        for number in table.by_number
    )
    return f"KS/L0/L{(highest + int(code[4:] or 0)) / 2:+.2f}"


def departure(table, after_round, code, number):
    """How much higher than gacrux's our value must be."""
    met = [table.encounter(number, round_number) for round_number in range(1, after_round + 1)]
    if code in ("WON", "BPG", "BWG") and not table.system.is_swiss:  # 15.2: a forfeit win is a game.
        won = [each for each in met if each.outcome is Outcome.FORFEIT_WIN]
        return sum(code == "WON" or each.colour is Colour.BLACK for each in won)
    if code.startswith("TPN"):  # No departure: it is given the players renumbered, without a leaver's gap.
        return number - list(table.by_number).index(number) - 1
    if code == "STD":  # 7.7: it compares with a draw, and not with the opponent.
        white = {Result.BOTH_LOSE: HALF, Result.HALF_ZERO: HALF}
        black = {Result.BOTH_LOSE: HALF, Result.ZERO_HALF: HALF}
        if table.scoring.absence < table.scoring.draw:
            white[Result.DOUBLE_FORFEIT] = black[Result.DOUBLE_FORFEIT] = HALF
        games = [game for game in table.games if game.round <= after_round]
        return sum(white.get(game.result, 0) for game in games if game.white == number) + sum(
            black.get(game.result, 0) for game in games if game.black == number
        )
    return 0


def lack_a_game(table, tied):
    """6.2 needs all the games among the tied, and 6.3 is for the Swiss only. It ranks them all the same."""
    met = {frozenset((game.white, game.black)) for game in table.games}
    return not table.system.is_swiss and any(frozenset(pair) not in met for pair in combinations(tied, 2))


def without_leavers(table):
    """gacrux knows no C.05 6.6, so it gets the event without those whom we strike out."""
    gone = {player.number for player, _why in rank_players(table).unranked}
    return replace(
        table,
        players=tuple(player for player in table.players if player.number not in gone),
        games=tuple(game for game in table.games if not {game.white, game.black} & gone),
        byes=tuple(bye for bye in table.byes if bye.player not in gone),
    )


def event_to_compare(seed):
    table = random_event(seed)
    counted = without_leavers(table)
    return (table, counted) if counted.players else event_to_compare(seed + 4800)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_value_agrees(seed):
    table, counted = event_to_compare(seed)
    # In gacrux, Fore Buchholz changes the tie-breaks that follow it (against 4.2), so it comes last.
    codes = sorted((c for c in CODES if not c.startswith("DE")), key=lambda c: c[:2] == "FB" or c == "AOB/F")
    ours = rank_players(replace(table, tiebreaks=tuple(codes)))
    theirs = by_gacrux(counted, ours.after_round, codes)
    assert len(ours.places) == len(theirs)
    for place in ours.places:
        number = place.player.number
        points, *values = theirs[number][1]
        expected = {
            code: None if value is None else value + departure(counted, ours.after_round, code, number)
            for code, value in zip(codes, values, strict=True)
        }
        found = dict.fromkeys(each.code for each in ours.dropped)
        found |= zip((each.code for each in ours.tiebreaks), place.tiebreaks, strict=True)
        assert place.points == points
        assert [(number, c, found[c], expected[c]) for c in codes if found[c] != expected[c]] == []


@pytest.mark.parametrize("seed", SEEDS)
def test_ranks_and_direct_encounters_agree(seed):
    table, counted = event_to_compare(seed)
    chance, after_round = random.Random(seed), table.completed_rounds
    # Not those with a departure in their values, and not AOB, by which gacrux ranks rounded (against 8.2).
    others = [
        code
        for code in CODES
        if not code.startswith(("FB", "AOB"))
        and not any(departure(counted, after_round, code, number) for number in counted.by_number)
    ]
    for codes in (["DE"], ["DE/P"], ["DE", "WIN", "DE/P"], [*chance.sample(others, 2), "DE"]):
        ours = rank_players(replace(table, tiebreaks=tuple(codes)))
        theirs = by_gacrux(counted, after_round, [each.code for each in ours.tiebreaks])
        for place in ours.places:
            tied = [each.player.number for each in ours.places if each.points == place.points]
            rank, (_points, *values) = theirs[place.player.number]
            if not lack_a_game(counted, tied):
                assert (codes, place.rank, list(place.tiebreaks)) == (codes, rank, values)
            elif codes == ["DE"]:
                assert place.tiebreaks == (0,)
