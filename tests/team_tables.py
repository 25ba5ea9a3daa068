"""Snapshots of team events for tests. Team t has the players 10t+1, 10t+2 and so on."""

from dataclasses import replace
from decimal import Decimal

from tournaments.crosstable import Colour, Crosstable, Details, Game, Player
from tournaments.match_scores import match_table, rounds_without_opponent
from tournaments.matches.rounds import pair_next_team_round
from tournaments.pairing.team_swiss import pair_team_swiss
from tournaments.results import Outcome, Result
from tournaments.systems import SYSTEMS
from tournaments.team_rules import Points, TeamRules
from tournaments.team_table import Forfeit, Match, SquadPlace, Team, TeamBye, TeamTable, seated

# From the home team's side. With + the away seat is empty, with - the home seat, and with x both.
_RESULTS = {"1": Result.WHITE_WINS, "=": Result.DRAW, "0": Result.BLACK_WINS, "a": Result.ADJOURNED}
_RESULTS |= {"w": Result.WHITE_BY_FORFEIT, "l": Result.BLACK_BY_FORFEIT, ".": Result.PENDING}
_BYES = {"U": Outcome.PAIRING_BYE, "F": Outcome.FULL_BYE, "H": Outcome.HALF_BYE, "Z": Outcome.ZERO_BYE}


def points(match, game):
    return Points(Decimal(str(match)), Decimal(str(game)))


def team_event(count, *rounds, planned=5, rules=None, **settings):
    """Each round lists (home, away, "1=0+") for a match, and (team, "U") for a bye."""
    rules = rules or TeamRules()
    squads = {n: range(10 * n + 1, 10 * n + min(rules.boards + 2, 10) + 1) for n in range(1, count + 1)}
    table = Crosstable(
        planned,
        tuple(
            Player(p, f"Player{p}, Pat", 2400 - p // 10 - 50 * ((p - 1) % 10))
            for s in squads.values()
            for p in s
        ),
        details=Details("Lantern Cup", is_team_event=True),
        initial_colour=Colour.WHITE,
        teams=TeamTable(
            rules, tuple(Team(n, f"Team {n}", tuple(map(SquadPlace, s))) for n, s in squads.items())
        ),
    )
    table = replace(table, **settings)
    for number, rows in enumerate(rounds, 1):
        matches = [match(rules, number, *row) for row in rows if len(row) == 3]
        table = with_round(
            table, matches, [TeamBye(number, row[0], _BYES[row[1]]) for row in rows if len(row) == 2]
        )
    return table


def match(rules, number, home, away, results, line_ups=None):
    ours, theirs = line_ups or [range(10 * team + 1, 10 * team + 11) for team in (home, away)]
    boards = seated(
        rules,
        [None if letter in "-x" else player for player, letter in zip(ours, results, strict=False)],
        [None if letter in "+x" else player for player, letter in zip(theirs, results, strict=False)],
    )
    boards = [
        replace(board, result=_RESULTS[letter] if board.home_is_white else _RESULTS[letter].mirrored)
        if letter in _RESULTS
        else board
        for board, letter in zip(boards, results, strict=False)
    ]
    return Match(number, home, away, tuple(boards))


def with_teams(table, **changes):
    """The players' games follow the boards."""
    teams = replace(table.teams, **changes)
    games = tuple(
        Game(each.round, board.white, board.black, board.result)
        for each in teams.matches
        for board in each.boards
        if board.home and board.away
    )
    return replace(table, teams=teams, games=games, byes=tuple(rounds_without_opponent(teams)))


def with_round(table, matches, byes=()):
    return with_teams(table, matches=(*table.teams.matches, *matches), byes=(*table.teams.byes, *byes))


def with_rules(table, **changes):
    return with_teams(table, rules=replace(table.teams.rules, **changes))


def play_round(table, rng, mishaps=0.0, engine=pair_team_swiss):
    """Pairs the next round and plays it. `mishaps` is how often there are byes, forfeits and odd line-ups."""
    number, rules, system = table.paired_rounds + 1, table.teams.rules, SYSTEMS[table.system]
    if system.allows_requested_byes and rng.random() < 2 * mishaps:
        team = rng.choice(match_table(table).available(number)).number
        table = with_round(table, [], [TeamBye(number, team, _BYES[rng.choice("FHZ")])])
    pairing, matches = pair_next_team_round(table, engine), []
    for home, away in pairing.boards:
        results = "".join(
            rng.choice("+-xwl" if rng.random() < mishaps else "1=0") for _ in range(rules.boards)
        )
        line_ups = [table.teams.by_number[team].members() for team in (home, away)]
        line_ups = [rng.sample(squad, len(squad)) if rng.random() < mishaps else squad for squad in line_ups]
        played = match(rules, number, home, away, results, line_ups)
        if rng.random() < mishaps / 2:
            played = Match(number, home, away, forfeit=rng.choice(list(Forfeit)[1:]))
        matches.append(played)
    has_bye = pairing.bye and system.gives_pairing_bye
    return with_round(table, matches, [TeamBye(number, pairing.bye, Outcome.PAIRING_BYE)] if has_bye else [])
