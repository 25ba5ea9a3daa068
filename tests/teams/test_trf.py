import random
from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from tests.team_tables import play_round, points, team_event, with_teams
from tournaments.matches.presets import PRESETS
from tournaments.matches.rounds import pair_next_team_round
from tournaments.matches.standings import rank_teams
from tournaments.pairing.team_swiss import pair_team_swiss
from tournaments.rating.months import month_table, without_gaps
from tournaments.results import DRAUGHTS_SCORING, Result, Scoring
from tournaments.team_rules import ColourModel, Score, TeamRules
from tournaments.team_table import Adjustment, BarredTeams, Forfeit, Match
from trf.format.document import Version
from trf.format.export import document_of
from trf.format.snapshot import crosstable_of
from trf.format.validator import validate
from trf.format.writer import Purpose, write_trf

SMALL = team_event(5, [(1, 2, "1=0+"), (3, 4, "1-=="), (5, "U")], [(2, 3, "===="), (4, 5, "----"), (1, "H")])


def written(table, version=Version.TRF26, purpose=Purpose.EXCHANGE):
    return write_trf(document_of(table, version, purpose, "Test"), version, purpose).data.decode()


def read(text, **options):
    verdict, notes = validate(text.encode()), []
    assert not verdict.contradictions
    return crosstable_of(verdict.document, notes, **options), {
        each.code for each in [*verdict.findings, *notes]
    }


def shown(table):
    return [(p.rank, p.team.number, p.team.name, p.points, p.tiebreaks) for p in rank_teams(table).places]


def random_event(seed):
    rng = random.Random(seed)
    system = rng.choice(["dutch", "dutch", "dutch-baku", "round-robin", "double-round-robin"])
    is_swiss = system.startswith("dutch")
    count = rng.randint(9, 13) if is_swiss else rng.randint(3, 5)
    rules = TeamRules(rng.randint(1, 5), rng.choice(["WB", "WBBW", "BW", "W"]))
    if system != "dutch-baku":
        rules = rng.choice(
            [rules, replace(rules, win=Decimal(3), bye_game_points=Decimal(1)), PRESETS["ffe"].rules]
        )
        rules = replace(rules, primary=rng.choice(list(Score)), removes_leavers=False)
    rules = replace(
        rules,
        colour_model=rng.choice(list(ColourModel)),
        uses_secondary=rng.random() < 0.5,
        tiebreaks=("MPVGP", "EDE", "EMGSB/C1", "GD", "WON:MP", "BH:GP" if is_swiss else "KS"),
    )
    planned = 4 if is_swiss else (count - 1 + count % 2) * (1 + ("double" in system))
    scoring = rng.choice([Scoring(), DRAUGHTS_SCORING])
    table = team_event(count, planned=planned, rules=rules, system=system, scoring=scoring)
    table = with_teams(table, barred=(BarredTeams((1, 2), 1, 2),) * is_swiss)
    for number in range(1, rng.randint(1, planned) + 1):
        table = play_round(table, rng, 0.2)
        *others, last = table.matches
        if last.boards and rng.random() < 0.3:
            last = replace(
                last, boards=(replace(last.boards[0], awarded=Result.DOUBLE_FORFEIT), *last.boards[1:])
            )
        last = rng.choice(
            [last, last, replace(last, forfeit=Forfeit.HOME), replace(last, home_awarded=points(1, 0.5))]
        )
        penalty = Adjustment(
            rng.randint(1, count), points(-1, rng.choice([0, -10.5])), number, rng.random() < 0.5
        )
        table = with_teams(table, matches=(*others, last), adjustments=(*table.teams.adjustments, penalty))
    return table


def seats(table):
    boards = {m: [(b.home, b.away, b.result) for b in m.boards if b.home or b.away] for m in table.matches}
    return {(m.round, m.home, m.away): own for m, own in boards.items()}


@pytest.mark.parametrize("seed", range(30))
def test_an_exchange_file_reads_back_to_the_same_table_and_next_round(seed):
    table = random_event(seed)
    again, codes = read(written(table))
    assert shown(again) == shown(table)
    assert seats(again) == seats(table)
    assert (again.system, set(again.games)) == (table.system, set(table.games))
    assert not {code for code in codes if "team" in code or "record" in code}
    if table.paired_rounds < table.planned_rounds:
        assert pair_next_team_round(again, pair_team_swiss) == pair_next_team_round(table, pair_team_swiss)


def test_the_records_are_in_fide_s_columns():
    table = with_teams(SMALL, adjustments=(Adjustment(2, points(-1, 0), 2, True),))
    lines = written(table).splitlines()
    assert [line for line in lines if line[:3] in ("192", "352", "240", "299", "320", "330")] == [
        "192 FIDE_TEAM_TYPEA_MP_GP",
        "352 WBWB",
        "240 H   2    1",
        "299    -1.0   0.0    2    2",
        "320  1.0  2.0   5",
        "330 -+   2   4   5",
    ]
    assert "300   1   3   4   31 0000   33   34" in lines
    assert f"310   1 {'Team 1':32}{'':14}   3.0    4.5   1    11   12   13   14   15   16" in lines
    assert next(line for line in lines if line.startswith("001   14"))[91:] == "0000 - +  0000 - Z"


def test_a_rating_report_has_only_the_teams_and_trf16_has_them_in_013():
    def codes(version):
        return {line[:3] for line in written(SMALL, version, Purpose.RATING).splitlines()}

    assert codes(Version.TRF26) & {"013", "240", "300", "310", "320", "330", "352"} == {"310"}
    assert codes(Version.TRF16) & {"013", "310"} == {"013"}


def test_trf16_cannot_say_who_had_the_bye_so_the_reader_is_told():
    text = written(team_event(3, [(1, 2, "1=0+"), (3, "U")], [(3, 1, "1-=="), (2, "U")]), Version.TRF16)
    table, codes = read(text)
    assert "team-without-match" in codes
    assert [row[3] for row in shown(table)] == [points(3, 4.5), points(1, 2), points(0, 1.5)]
    assert [board.home for board in table.matches[1].boards] == [31, None, 33, 34]
    table, codes = read(text, unpaired_have_bye=True)
    assert "team-without-match" not in codes
    assert [row[3] for row in shown(table)] == [points(3, 4.5), points(2, 4), points(1, 3.5)]


def test_trf16_shows_a_forfeited_match_in_the_winners_cells():
    table, codes = read(written(team_event(4, [(1, 2, "1111"), (3, 4, "----")]), Version.TRF16))
    assert "team-forfeit-assumed" in codes
    assert table.matches[1] == Match(1, 4, 3, forfeit=Forfeit.AWAY)


def test_fixtures_without_line_ups_and_withdrawals_come_back():
    table = team_event(4, [(1, 4, "1111"), (2, 3, "11..")], planned=3, system="round-robin")
    teams = (*table.teams.teams[:3], replace(table.teams.teams[3], withdrawn_from=3))
    table = with_teams(table, teams=teams, matches=(*table.matches, Match(2, 4, 3), Match(2, 1, 2)))
    again, _codes = read(written(table))
    assert (again.matches, again.teams.teams) == (table.matches, teams)


def with_a_leaver(system):
    """Team 4 leaves after round 1 of 3. In the Swiss, team 2 only misses the last round."""
    if system == "dutch":
        rounds = [(2, 1, "1100"), (3, "U")], [(1, 3, "1=00"), (2, "Z")]
        table = team_event(4, [(1, 4, "1111"), (2, 3, "11==")], *rounds, planned=3)
    else:
        rounds = [(1, 2, "1100")], [(3, 1, "1=00")]
        table = team_event(4, [(1, 4, "1111"), (2, 3, "11==")], *rounds, planned=3, system=system)
        lost = Match(2, 4, 3, forfeit=Forfeit.HOME), Match(3, 2, 4, forfeit=Forfeit.AWAY)
        table = with_teams(table, matches=tuple(sorted((*table.matches, *lost), key=lambda m: m.round)))
    return with_teams(table, teams=(*table.teams.teams[:3], replace(table.teams.teams[3], withdrawn_from=2)))


@pytest.mark.parametrize("system", ["dutch", "round-robin"])
def test_a_withdrawal_comes_back_from_a_finished_event(system):
    table = with_a_leaver(system)
    again, _codes = read(written(table))
    assert [team.withdrawn_from for team in again.teams.teams] == [None, None, None, 2]
    assert (shown(again), again.teams.byes) == (shown(table), table.teams.byes)
    assert "###" not in written(table, purpose=Purpose.RATING)


@pytest.mark.parametrize(
    "note", ["4 withdrew from round 1", "4 withdrew from round 9", "7 withdrew from round 2"]
)
def test_a_note_of_a_withdrawal_that_does_not_fit_is_only_a_comment(note):
    text = written(with_a_leaver("dutch"))
    again, _codes = read(text.replace("4 withdrew from round 2", note))
    assert not any(team.withdrawn_from for team in again.teams.teams)


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("   3.0    4.5", "   4.0    4.5", "team-points-differ"),
        ("330 -+   2   4   5", "330 -+   2   4   3", "match-record-disagrees"),
        ("   31 0000   33   34", "   33 0000   31   34", "match-record-disagrees"),
        ("240 H   2    1", "240 H   2    2", "team-bye-and-match"),
        ("352 WBWB", "352 WB", "match-has-extra-boards"),
        ("352 WBWB", "352 four", "record-unreadable"),
    ],
)
def test_team_records_are_checked_against_the_games(old, new, code):
    text = written(SMALL)
    assert code not in read(text)[1]
    assert code in {finding.code for finding in validate(text.replace(old, new).encode()).findings}


@pytest.mark.parametrize("listed_by_team_1", ["   12   13   14", "   11   12   13   14"])
def test_a_player_whom_the_team_does_not_list_still_scores_for_it(listed_by_team_1):
    table = team_event(4, [(1, 2, "1111"), (3, 4, "====")])
    text = written(table).replace("   11   12   13   14", listed_by_team_1)
    if "11" in listed_by_team_1:  # A team of the same club has the player too.
        text = text.replace("   31   32", "   11   31   32")
    assert shown(read(text)[0]) == shown(table)


def test_record_299_can_change_what_a_forfeit_is_worth():
    table, _codes = read(written(SMALL) + "299 +   2.0   2.5\r\n299 -   0.0   1.5\r\n")
    assert (table.matches[3].home_awarded, table.matches[3].away_awarded) == (points(0, 1.5), points(2, 2.5))


@pytest.mark.parametrize("seed", range(8))
def test_the_months_of_a_season_hold_each_game_once_however_games_are_moved(seed):
    rng, table = random.Random(seed), random_event(seed)
    days = [date(2026, month, day) for month in (9, 10, 11) for day in (3, 17, 28)]
    round_dates = tuple(sorted(rng.choices(days, k=table.planned_rounds)))
    games = [replace(game, played_on=rng.choice([None, None, rng.choice(days)])) for game in table.games]
    details = replace(table.details, start=days[0], end=days[-1], round_dates=round_dates)
    table, found = replace(table, games=tuple(games), details=details), []
    day_of = {game: game.played_on or round_dates[game.round - 1] for game in games}
    for first, last in zip(days[::3], days[2::3], strict=True):
        month = month_table(table, [g for g in games if first <= day_of[g] <= last], (), first, last)
        for purpose in Purpose if month.games else ():
            again, codes = read(written(without_gaps(month), purpose=purpose))
            assert not {code for code in codes if "team" in code} - {"team-without-match"}
        for game in again.games if month.games else ():
            names = (again.by_number[each].name for each in (game.white, game.black))
            found.append((again.details.round_dates[game.round - 1], *names, game.result))
    name = {player.number: player.name for player in table.players}
    assert sorted(found) == sorted((day_of[g], name[g.white], name[g.black], g.result) for g in games)
