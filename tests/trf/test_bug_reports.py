"""Fifteen faults that were reported against other programs, each with a small input of our own."""

import pytest

from tests.builders import person
from tests.samples import HEADERS, PLAYERS, changed, codes, found, player, read, trf
from tournaments.crosstable import Crosstable, Player, System
from tournaments.results import Outcome, Result
from trf.format.document import Version
from trf.format.export import document_of
from trf.format.snapshot import crosstable_of
from trf.format.validator import validate
from trf.format.writer import Purpose, write_trf


def exported(table, version=Version.TRF26):
    document = document_of(table, version, Purpose.RATING, "Test")
    return write_trf(document, version).data.decode().split("\r\n")


def player_lines(lines):
    return [line for line in lines if line.startswith("001")]


def stored_lines(cast, tournament, version=Version.TRF26):
    return bytes(cast.report(tournament, version).data).decode().split("\r\n")


@pytest.mark.parametrize("letter", ["a", "ß", "é"])
@pytest.mark.parametrize("length", [32, 33, 34, 60])
def test_1_a_long_name_shifts_no_column(letter, length):
    [line] = player_lines(exported(Crosstable(1, (Player(1, letter * length, 2345),))))
    assert line[47:53] == " 2345 "


def test_2_the_pairing_bye_is_u_and_a_full_point_bye_f(cast):
    tournament = cast.tournament(6)
    cast.absent(tournament, 1, {1: Outcome.FULL_BYE})
    cast.play(tournament, 1)
    cells = [line[91:99] for line in player_lines(stored_lines(cast, tournament))]
    assert (cells[0], cells.count("0000 - U")) == ("0000 - F", 1)


def test_3_no_bye_code_stands_beside_an_opponent():
    [finding] = found(changed("2 b -", "2 b Z"), "bye-with-opponent")
    assert (finding.player, finding.round) == (3, 2)
    assert not any("bye" in outcome for result in Result for outcome in result.outcomes)


def test_4_nobody_has_a_round_too_many(cast):
    tournament = cast.tournament(4, rounds=2)
    cast.play(tournament, 1)
    cast.absent(tournament, 4, withdrawn_from=2)
    cast.play(tournament, 2)
    assert {len(line) for line in player_lines(stored_lines(cast, tournament))} == {89 + 10 * 2}
    assert read(trf(players=[*PLAYERS[:4], PLAYERS[4] + "  0000 - Z"])).paired_rounds == 3


def test_5_headers_used_for_other_things_are_read_but_unfit():
    headers = [
        "012 Arena",
        "022 https://example.org/team",
        "032 Example",
        "042 Dec 10, 2020",
        "102 https://example.org",
    ]
    verdict = validate(trf(headers=headers))
    assert str(verdict.document.start) == "2020-12-10"
    assert [
        f.line for f in verdict.findings if (f.code, f.severity) == ("header-wrong-content", "error")
    ] == [2, 3, 5]


def test_6_a_blank_rank_is_reported_never_inferred_and_never_written():
    data = trf(players=[line[:85] + "    " + line[89:] for line in PLAYERS])
    assert len(found(data, "rank-missing")) == 5
    assert {each.rank for each in read(data).players} == {None}
    assert [int(line[85:89]) for line in player_lines(exported(crosstable_of(read(data))))] == [1, 2, 5, 2, 4]


def test_7_the_order_of_the_lines_does_not_matter():
    shuffled = read(trf(players=PLAYERS[::-1]))
    assert shuffled == read(trf())
    assert [int(line[4:8]) for line in player_lines(exported(crosstable_of(shuffled)))] == [1, 2, 3, 4, 5]


def test_8_titles_take_three_columns_and_references_are_start_numbers(cast):
    tournament = cast.tournament(system=System.DUTCH_BAKU)
    for number in (4, 3, 2, 1):  # So that the rows' keys run against the start numbers.
        cast.enter(tournament, person(number, sex="w", title="WGM"))
    cast.play(tournament, 1)
    lines = stored_lines(cast, tournament)
    assert player_lines(lines)[0][:21] == "001    1 wWGM Player1"
    assert "250       1.0   1   1    1    2" in lines


def test_9_both_date_forms_record_192_and_an_odd_sex():
    lines = exported(crosstable_of(read(trf())))
    assert {"042 2026/11/14", HEADERS[6], "192 FIDE_DUTCH"} <= set(lines)
    verdict = validate(changed("042 2026/11/14", "042 26/11/14").replace(b"wWGM", b"uWGM"))
    assert verdict.fit_for_rating
    assert str(verdict.document.start) == "2026-11-14"
    assert codes(verdict.repairs) == ["value-unreadable", "old-spelling"]


@pytest.mark.parametrize("symbol", "AZ")
def test_10_absence_is_read_as_a_or_z_and_written_as_a(symbol):
    document = read(trf(f"162  W 3.0    D 2.0    {symbol} 1.0"))
    written = write_trf(document, Version.TRF26).data
    assert b"162  W 3.0    D 2.0    L 0.0    A 1.0    P 3.0\r\n" in written
    assert read(written).scoring.absence == 1


def test_11_a_late_entrant_s_first_game_is_in_its_own_round(cast):
    tournament = cast.tournament(5)
    cast.play(tournament, 1, 2)
    cast.enter(tournament, person(6))
    cast.play(tournament, 3)
    line = player_lines(stored_lines(cast, tournament))[5]
    assert line[91:109] == "0000 - Z  0000 - Z"
    assert line[116] in "wb"


@pytest.mark.parametrize("letter", "UH")
def test_12_a_round_of_byes_alone_has_not_been_paired(letter):
    document = read(trf("XXR 5", players=[PLAYERS[0] + f"  0000 - {letter}", *PLAYERS[1:]]))
    assert document.paired_rounds == 3
    assert [each.number for each in crosstable_of(document).available(4)] == [2, 3, 4, 5]


def test_13_a_half_filled_cell_is_named_and_none_is_written():
    data = trf(players=[player(1, "0000 w  "), player(2)])
    [finding] = found(data, "round-cell-half-filled")
    assert (finding.line, finding.columns) == (8, (92, 99))
    assert "0000 - H" in str(finding.remedy)
    assert {len(line) for line in player_lines(exported(crosstable_of(read(data))))} == {89}


def test_14_team_records_are_read_strictly():
    def team(number, match_points, game_points, *members):
        return (
            f"310 {number:3} {'Team':32} {'':12} {match_points:6.1f} {game_points:6.1f} {number:3} "
            + "".join(f" {member:4}" for member in members)
        )

    players = [player(1, "3 w ="), player(1000, "0000 - +"), player(3, "1 b =")]
    teams = [team(1, 2, 1.5, 1, 1000), team(2, 0, 0.5, 3)]
    assert read(trf(*teams, players=players)).teams[0].members == (1, 1000)
    assert not found(trf(*teams, players=players), "team-points-differ")
    assert len(found(trf(team(1, 1, 0.5, 1, 1000), teams[1], players=players), "team-points-differ")) == 2
    assert found(trf(*teams, teams[1], players=players), "team-number-repeated")
    assert found(trf(*teams, "320  1.0  2.0   1", "320  1.0  2.0   2", players=players), "record-repeated")


@pytest.mark.parametrize("rubbish", ['"90000003"', "0412", "K51234", "12/05/1970", "FM"])
def test_15_rubbish_in_the_fide_id_is_left_empty_and_stops_the_rating(rubbish):
    verdict = validate(changed("   90000003", f"{rubbish:>11}"))
    assert verdict.document.players[2].fide_id is None
    assert not verdict.contradictions
    assert [(f.code, f.severity, f.player) for f in verdict.findings] == [("fide-id-invalid", "error", 3)]
