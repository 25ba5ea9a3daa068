"""Stored sections of teams for tests. The teams' rows are written directly."""

from django.db.models import F

from tests.builders import person
from tournaments.data.rounds import Game, Round
from tournaments.data.teams import Adjustment, Board, Match, SquadPlace, Team, TeamBye, TeamSettings
from tournaments.models import Tournament
from tournaments.results import Result
from tournaments.team_rules import TeamRules


def team_section(cast, teams=4, squad=None, rules=None, **settings):
    """Team 1 has the first players, team 2 the next, and so on. Each has one reserve, unless `squad` says."""
    rules, tournament = rules or TeamRules(boards=2), cast.tournament(**settings)
    size = squad or rules.boards + 1
    entries = [cast.enter(tournament, person(number)) for number in range(1, teams * size + 1)]
    TeamSettings.objects.create(tournament=tournament, **TeamSettings.columns_for(rules))
    for number in range(1, teams + 1):
        team = Team.objects.create(tournament=tournament, number=number, name=f"Team {number}")
        for position, entry in enumerate(entries[(number - 1) * size : number * size], 1):
            SquadPlace.objects.create(team=team, entry=entry, position=position)
    return _changed(tournament, has_teams=True)


def store_round(tournament, number, matches, byes=(), state=Round.State.PUBLISHED):
    """Takes the snapshot's `Match` and `TeamBye`. A match without boards is not seated."""
    entries = {entry.start_number: entry for entry in tournament.entries.all()}
    teams, paired = (
        {team.number: team for team in tournament.teams.all()},
        tournament.rounds.get(number=number),
    )
    for place, match in enumerate(matches, 1):
        row = Match(round=paired, table=place, home=teams[match.home], away=teams[match.away])
        row.forfeit, row.date, row.is_seated = match.forfeit, match.played_on, bool(match.boards)
        row.home_match_points, row.home_game_points = match.home_awarded or (None, None)
        row.away_match_points, row.away_game_points = match.away_awarded or (None, None)
        row.save()
        for board in match.boards:
            seats = Board(match=row, number=board.number, awarded=board.awarded or "")
            seats.home, seats.away = entries.get(board.home), entries.get(board.away)
            if board.home and board.away:
                seats.game = Game.objects.create(
                    round=paired,
                    board=row.game_board(board.number, len(match.boards)),
                    white=entries[board.white],
                    black=entries[board.black],
                    result=board.result,
                    played_on=match.played_on,
                )
            else:
                seats.nobody_came = board.result is Result.DOUBLE_FORFEIT
            seats.save()
    for bye in byes:
        TeamBye.objects.create(round=paired, team=teams[bye.team], kind=bye.kind)
    tournament.rounds.filter(number=number).update(state=state)
    return _changed(tournament)


def penalise(tournament, team, match_points=0, game_points=0, **more):
    row = tournament.teams.get(number=team)
    values = {"match_points": match_points, "game_points": game_points, "reason": "The card came late."}
    Adjustment.objects.create(team=row, **values | more)
    return _changed(tournament)


def _changed(tournament, **values):
    Tournament.objects.filter(pk=tournament.pk).update(revision=F("revision") + 1, **values)
    tournament.refresh_from_db()
    return tournament
