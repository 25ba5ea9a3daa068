"""Reads a section's teams and matches for its snapshot, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from decimal import Decimal

from tournaments import team_table as pure
from tournaments.data.rounds import Round
from tournaments.data.teams import (
    Adjustment,
    BarredMatch,
    Board,
    Match,
    SquadPlace,
    Team,
    TeamBye,
    TeamSettings,
    awarded,
)
from tournaments.models import Tournament
from tournaments.results import Outcome, Result
from tournaments.team_rules import TeamRules

_PUBLISHED = Round.State.PUBLISHED


def team_table_of(tournament: Tournament) -> tuple[pure.TeamTable, dict[int, Team]]:
    """With the stored teams by number. Drafts and secret line-ups are left out."""
    rules = TeamSettings.objects.get(tournament=tournament).rules
    matches = tuple(_matches(tournament, rules))
    byes = TeamBye.objects.filter(round__tournament=tournament).order_by("round__number", "team__number")
    columns = "round__number", "round__state", "team__number", "kind", "match_points", "game_points"
    team_byes = tuple(
        pure.TeamBye(number, team, Outcome(kind), awarded(match, game))
        for number, state, team, kind, match, game in byes.values_list(*columns)
        if state == _PUBLISHED or kind != Outcome.PAIRING_BYE
    )
    adjustments = tuple(
        pure.Adjustment(
            each.team.number, each.points, each.round_number, each.counts_for_pairing, each.reason
        )
        for each in Adjustment.objects.filter(team__tournament=tournament).select_related("team")
    )
    barred = tuple(
        pure.BarredTeams(
            tuple(team.number for team in group.teams.all()), group.first_round, group.last_round
        )
        for group in BarredMatch.objects.filter(tournament=tournament).prefetch_related("teams")
        if len(group.teams.all()) > 1
    )
    squads = defaultdict(list)
    places = SquadPlace.objects.filter(team__tournament=tournament)
    for key, player, first, last in places.values_list(
        "team", "entry__start_number", "first_day", "last_day"
    ):
        squads[key].append(pure.SquadPlace(player, first, last))
    # Read last, so that without a lock they still include every team that has a match.
    stored = {team.number: team for team in Team.objects.filter(tournament=tournament)}
    teams = tuple(
        pure.Team(
            team.number,
            team.name,
            tuple(squads[team.pk]),
            team.short_name,
            team.withdrawn_from,
            tuple(map(Decimal, team.virtual_points)),
        )
        for team in stored.values()
    )
    return pure.TeamTable(rules, teams, matches, team_byes, adjustments, barred), stored


def _matches(tournament: Tournament, rules: TeamRules) -> Iterator[pure.Match]:
    boards = _boards(tournament, rules)
    stored = Match.objects.filter(round__tournament=tournament, round__state=_PUBLISHED)
    for row in stored.order_by("round__number", "table").values(
        *("pk", "round__number", "home__number", "away__number", "forfeit", "table", "date"),
        *("home_match_points", "home_game_points", "away_match_points", "away_game_points"),
    ):
        yield pure.Match(
            row["round__number"],
            row["home__number"],
            row["away__number"],
            tuple(boards.get(row["pk"], ())),
            pure.Forfeit(row["forfeit"]),
            awarded(row["home_match_points"], row["home_game_points"]),
            awarded(row["away_match_points"], row["away_game_points"]),
            row["table"],
            row["date"],
        )


def _boards(tournament: Tournament, rules: TeamRules) -> Mapping[int, list[pure.Board]]:
    """By the key of their match."""
    stored = Board.objects.filter(match__round__tournament=tournament, match__is_seated=True)
    boards = defaultdict(list)
    for key, number, home, away, white, played, nobody_came, decided in stored.values_list(
        *("match", "number", "home__start_number", "away__start_number", "game__white__start_number"),
        *("game__result", "nobody_came", "awarded"),
    ):
        home_is_white = white == home if white else rules.home_is_white(number)
        if white:
            result = Result(played)
        else:
            seats = (home, away) if home_is_white else (away, home)
            result = Result.of_absences(*(nobody_came or not player for player in seats))
        award = Result(decided) if decided else None
        boards[key].append(pure.Board(number, home, away, home_is_white, result, award))
    return boards
