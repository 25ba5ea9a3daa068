"""Builds the dict that gacrux's team engine takes.

We score the matches ourselves, so each is passed with both scores and one made-up game, which gacrux needs.
"""

from typing import Any

from tournaments.crosstable import Colour, Crosstable
from tournaments.match_scores import TeamRound, match_table, score_bye, team_rounds, teams_of
from tournaments.pairing.baku import accelerated
from tournaments.pairing.gacrux_input import GACRUX_OUTCOMES, gacrux_tournament
from tournaments.results import Outcome
from tournaments.team_rules import ColourModel, Score, TeamRules
from tournaments.team_table import TeamBye

_COLOUR_MODELS = {ColourModel.TYPE_A: "typea", ColourModel.TYPE_B: "typeb", ColourModel.NONE: "nocolor"}


def gacrux_teams(table: Crosstable, after_round: int) -> dict[str, Any]:
    """gacrux's White is our home team, and its `cid` is the team's place in the list."""
    teams, rules = teams_of(table), teams_of(table).rules
    event = gacrux_tournament(accelerated(match_table(table)), after_round)
    cid = {team.number: place for place, team in enumerate(teams.teams, 1)}
    for place, competitor in enumerate(event["competitors"], 1):
        competitor |= {"teamId": place, "cplayers": [{"cid": place, "teamId": place}], "adjust": []}

    def adjust(team: int, number: int, match_points: object, game_points: object) -> None:
        entry = {"round": number, "mpoints": match_points, "gpoints": game_points, "pairing": True}
        event["competitors"][cid[team] - 1]["adjust"].append(entry)

    def side(team: int, own: TeamRound) -> dict[str, Any]:
        letter = GACRUX_OUTCOMES[own.outcome][0]
        return {"cid": cid[team], "result": letter, "score": own.points.match, "gpoints": own.points.game}

    usual = {
        kind: score_bye(TeamBye(0, 0, kind), rules, table.scoring).points.game
        for kind in (Outcome.PAIRING_BYE, Outcome.FULL_BYE, Outcome.HALF_BYE, Outcome.ZERO_BYE)
    }
    games: list[dict[str, Any]] = []
    rounds, matches = team_rounds(table, after_round), []
    for team, own_rounds in rounds.items():
        for number, own in enumerate(own_rounds, 1):
            match = {"round": number, "played": GACRUX_OUTCOMES[own.outcome][1], "white": side(team, own)}
            if not own.opponent:
                matches.append(match | {"black": None, "games": []})
                if extra := own.points.game - usual[own.outcome]:  # gacrux ignores a bye's own game points.
                    adjust(team, number, 0, extra)
            elif own.is_home:
                match["black"] = side(own.opponent, rounds[own.opponent][number - 1])
                games.append(match | {"id": len(games) + 1, "board": 1})
                matches.append(match | {"games": [len(games)]})
    for each in teams.adjustments:
        if each.counts_for_pairing:
            adjust(each.team, each.round, *each.points)

    values = event["scoreSystem"]["game"] | {"Z": usual[Outcome.ZERO_BYE]}
    initial = table.initial_colour or Colour.WHITE
    return event | {
        "teamTournament": True,
        "gameList": games,
        "matchList": matches,
        "pairingSystem": ["fideteam", _COLOUR_MODELS[rules.colour_model], _scores(rules)],
        "scoreSystem": {
            "game": values,
            "match": values | dict(zip(("PG", "FG", "HG", "ZG"), usual.values(), strict=True)),
        },
        # The rules treat both colours alike, so it is enough to turn the drawn one round.
        "topColor": (initial if rules.home_is_white(1) else initial.opposite).value,
        "topColorExplicit": True,
    }


def _scores(rules: TeamRules) -> str:
    both = "mp+gp" if rules.primary is Score.MATCH else "gp+mp"
    return both if rules.uses_secondary else both[:2]
