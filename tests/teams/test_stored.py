from dataclasses import replace

import pytest

from tests.builders import table_of
from tests.team_builders import penalise, store_round, team_section
from tests.team_tables import match, points
from tournaments.data.rounds import Game, Round
from tournaments.data.teams import Board, SquadPlace, TeamSettings
from tournaments.data.teams import Match as StoredMatch
from tournaments.matches.presets import PRESETS
from tournaments.matches.standings import rank_teams
from tournaments.results import Outcome, Result
from tournaments.snapshot import snapshot_of
from tournaments.team_rules import TeamRules
from tournaments.team_table import Forfeit, Match, TeamBye
from tournaments.transfer.coherence import faults_of_event
from tournaments.transfer.exporting import event_file
from tournaments.transfer.importing import import_event

pytestmark = pytest.mark.django_db
RULES = TeamRules(boards=2, tiebreaks=("MPVGP", "BH:MP/C1"))
PLAYED = match(RULES, 1, 1, 2, "1=", [(1, 3), (4, 5)])
PLAYED = replace(
    PLAYED, boards=(replace(PLAYED.boards[0], awarded=Result.BLACK_BY_FORFEIT), PLAYED.boards[1])
)
FIRST = (PLAYED, match(RULES, 1, 4, 3, "0+", [(10, 11), (7, 8)]))
SECOND = (
    Match(2, 2, 3, forfeit=Forfeit.HOME),
    Match(2, 5, 1, (), Forfeit.NOBODY, points(1, 1), points(1, 1)),
)


@pytest.fixture
def section(cast):
    section = team_section(cast, 5, rules=RULES)
    store_round(section, 1, FIRST, [TeamBye(1, 5, Outcome.PAIRING_BYE)])
    store_round(section, 2, SECOND)
    return penalise(section, 3, 1, round_number=2)


def test_the_snapshot_has_what_is_stored_and_no_draft_or_secret_line_up(
    section, django_assert_max_num_queries
):
    store_round(section, 3, [Match(3, 1, 3)], [TeamBye(3, 2, Outcome.PAIRING_BYE)], Round.State.DRAFT)
    with django_assert_max_num_queries(20):
        table = snapshot_of(section).table
    assert (table.matches, table.teams.rules) == (FIRST + SECOND, RULES)
    assert [bye.team for bye in table.teams.byes] == [5]
    assert table.teams.by_number[2].members() == [4, 5, 6]
    assert (table.games[0].result, table.encounter(11, 1).outcome) == (Result.WHITE_WINS, Outcome.FORFEIT_WIN)
    assert table.details.is_team_event
    assert section.system_label == "Team Swiss (FIDE)"
    assert [(place.team.number, place.points) for place in rank_teams(table).places] == [
        (3, points(2, 3)),
        (5, points(2, 2)),
        (2, points(2, 1.5)),
        (1, points(1, 1.5)),
        (4, points(1, 1)),
    ]
    StoredMatch.objects.update(is_seated=False)
    assert [each.boards for each in table_of(section).matches] == [()] * 4


def test_every_preset_is_stored_whole(cast):
    section = team_section(cast, 0)
    for preset in PRESETS.values():
        TeamSettings.objects.update(**TeamSettings.columns_for(preset.rules))
        assert table_of(section).teams.rules == preset.rules


def test_an_event_file_carries_the_teams_and_the_event_can_be_deleted(cast, section):
    copy, _notes = import_event(actor=cast.organiser, data=event_file(section.event))
    assert table_of(copy.tournaments.get()).teams == table_of(section).teams
    copy.delete()
    assert Board.objects.count() == 4


def test_an_event_file_is_held_to_the_same_rules(cast, section):
    def fault():
        return str(next(faults_of_event(section.event), ""))

    assert fault() == ""
    Game.objects.filter(board=1).delete()
    assert "do not agree with its games" in fault()
    StoredMatch.objects.filter(round__number=1, table=2).update(home=section.teams.get(number=2))
    assert "A team is paired twice in round 1" in fault()
    SquadPlace.objects.filter(entry__start_number=1).update(entry=cast.tournament(1).entries.get())
    assert "of another section" in fault()
    TeamSettings.objects.all().delete()
    assert "team settings" in fault()
