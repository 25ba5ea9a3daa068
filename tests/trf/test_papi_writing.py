import json
from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest
from anyascii import anyascii
from hypothesis import assume, given, settings

from config.cli import main
from ratings.rules.time_control import FideList
from tests.outside import case_path
from tests.samples import codes, trf
from tests.trf.papi import (
    CASES,
    expected,
    exported,
    has_private_details,
    mdbtools,
    players_in,
    settings_in,
    summary_of,
)
from tests.trf.test_properties import crosstables
from tournaments.crosstable import Birth, Bye, Crosstable, Details, Game, Player
from tournaments.results import Outcome, Result, Scoring
from trf.format.papi import schema
from trf.format.papi.reading import document_from
from trf.format.papi.rows import Extras, Rows
from trf.format.papi.writing import difference_in, obstacles, write_papi
from trf.format.snapshot import crosstable_of

RAPID = Extras(FideList.RAPID)
TABLE = Crosstable(
    planned_rounds=2,
    players=(
        Player(1, "Lœuvrard, Zoé", 1850, "FM", "w", "FRA", 90_000_001, national_id="k12345", letter="N"),
        Player(2, "Petit, Tom", federation="FRA", birth=Birth(2019), national_id="K12346"),
        Player(3, "Nguyễn-Żółć de la Tour-Maubourg, 李 😀", birth=Birth(1976, 12, 31)),
        Player(4, "Quatre, Ana"),
    ),
    games=(Game(1, 1, 2, Result.DRAW), Game(1, 4, 3, Result.DRAW)),
    tiebreaks=("BH/C1", "PS", "SB"),
    details=Details("Rapide", start=date(2026, 9, 1)),
)


def in_ascii(summary):
    """A TRF has no accents."""
    return json.loads(anyascii(json.dumps(summary, ensure_ascii=False)).lower())


def cells(row, number=1):
    return tuple(row[name] for name in schema.round_columns(number))


@pytest.mark.long
@pytest.mark.parametrize("name", CASES)
def test_the_reference_files_keep_their_values_through_conversion_both_ways(name, tmp_path):
    source, text, back, direct = case_path(f"papi/{name}"), *(tmp_path / each for each in "abc")
    for read, form, written in ((source, "trf26", text), (text, "papi", back), (source, "papi", direct)):
        assert main(["convert", str(read), "--to", form, "-o", str(written)]) == 0
    assert summary_of(direct) == expected(name)
    assert in_ascii(summary_of(back)) == in_ascii(expected(name))
    assert not has_private_details(direct.read_bytes())
    kept = ("NrFFE", "Sexe", "NeLe", "Cat", "Federation", "Club", "Ligue", "FideTitre", "AffType")
    kept += ("Elo", "Rapide", "Blitz", "Fide", "RapideFide", "BlitzFide")
    ours = players_in(direct)
    for who, theirs in players_in(source).items():
        columns = [each for each in (*kept, "RefFFE") if theirs[each] and len(theirs[each]) != 9]
        assert {each: ours[who][each] for each in columns} == {each: theirs[each] for each in columns}
    assert settings_in(direct).keys() == settings_in(source).keys()
    assert exported(direct, "RES") == exported(source, "RES")
    layouts = (sorted(mdbtools("mdb-schema", each, "postgres").splitlines()) for each in (direct, source))
    assert next(layouts) == next(layouts)


@pytest.mark.long
def test_mdbtools_reads_any_name_and_a_changed_file_is_noticed(tmp_path):
    written, path = write_papi(TABLE, RAPID), tmp_path / "rapide.papi"
    path.write_bytes(written.data)
    assert players_in(path)["NGUYỄN-ŻÓŁĆ DE LA TO, 李 :grinning:"]["NeLe"] == "1976-12-31"
    assert codes(written.findings).count("papi-text-rewritten") == 2
    other = replace(TABLE, games=(Game(1, 2, 1, Result.DRAW), TABLE.games[1]))
    assert difference_in(written.data, other, Rows(TABLE, RAPID)) == "the games"
    assert difference_in(written.data, other, Rows(other, RAPID)) == "the players"


def test_categories_and_estimates_follow_the_season():
    _exempt, rated, child, senior, unknown = Rows(TABLE, RAPID).players
    assert (rated["NrFFE"], rated["Rapide"], rated["RapideFide"], rated["FideTitre"]) == (
        "K12345",
        1850,
        "N",
        "f",
    )
    assert (child["Cat"], child["Elo"], child["Rapide"], child["RapideFide"]) == ("Ppo", 1299, 799, "E")
    assert (senior["Cat"], unknown["Cat"], unknown["Elo"], unknown["Rapide"]) == ("Sep", None, 1399, 1199)
    august = replace(TABLE, details=Details(start=date(2026, 8, 31)))
    assert Rows(august, RAPID).players[3]["Cat"] == "Sen"


def test_the_ffes_reference_goes_only_with_its_licence_number():
    known = {"RefFFE": 777, "NrFFE": "K12345", "AffType": "A"}
    rows = Rows(TABLE, Extras(columns={1: known, 2: known | {"RefFFE": 778}}))
    assert [(each["RefFFE"], each["AffType"]) for each in rows.players[1:3]] == [(777, "A"), (800000003, "N")]
    assert "papi-reference-missing" in codes(rows.findings)


@pytest.mark.parametrize(
    ("changes", "written"),
    [
        ({}, ["Brésilien", "Cumulatif", "Manuel"]),
        ({"planned_rounds": 8}, ["Manuel", "", ""]),
        ({"tiebreaks": ("DE", "BH")}, ["Manuel", "", ""]),
        ({"games": (TABLE.games[0], Game(1, 4, 3, Result.WHITE_BY_FORFEIT))}, ["Manuel", "", ""]),
    ],
)
def test_papi_gets_only_the_tiebreaks_that_agree_with_ours(changes, written):
    assert [Rows(replace(TABLE, **changes), RAPID).info[f"Dep{place}"] for place in "123"] == written


def test_the_manual_order_is_that_of_the_standings():
    table = replace(TABLE, games=(Game(1, 1, 2, Result.BLACK_WINS), TABLE.games[1]))
    assert [each["Fixe"] for each in Rows(table, RAPID).players[1:]] == [1001, 1004, 1003, 1002]


@pytest.mark.parametrize(
    ("worth", "player", "exempt"),
    [("1", ("B", 1, 6), ("N", 4, 0)), ("0.5", ("F", None, 2), None), ("0", ("F", None, 0), None)],
)
def test_the_pairing_bye_is_written_by_its_worth(worth, player, exempt):
    byes, scoring = (Bye(1, 3, Outcome.PAIRING_BYE),), Scoring(pairing_bye=Decimal(worth))
    rows = Rows(replace(TABLE, games=TABLE.games[:1], byes=byes, scoring=scoring), RAPID).players
    assert cells(rows[3]) == player
    assert tuple(map(rows[0].get, schema.round_columns(1))) == (exempt or ("R", None, 0))


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"planned_rounds": 25}, "1 to 24 rounds, and this tournament has 25"),
        ({"games": (Game(1, 1, 2, Result.HALF_ZERO),)}, "Lœuvrard, Zoé – Petit, Tom in round 1: ½–0"),
        ({"games": (Game(1, 1, 2, Result.BOTH_LOSE),)}, "0–0"),
        ({"games": (Game(1, 1, 2, Result.ADJOURNED),)}, "round 1 is adjourned. Enter its result"),
        ({"games": (Game(1, 1, 2, Result.DRAW_UNRATED),)}, "less than one move"),
        ({"scoring": Scoring(*map(Decimal, (3, 2, 1, 0, 3)))}, "scoring 3 / 2 / 1 / 0 / 3"),
        ({"details": Details(is_team_event=True)}, "team event"),
        ({"details": Details(is_draughts=True)}, "only chess"),
        ({"players": (*TABLE.players, Player(5, "Sosie", national_id="K12345"))}, "Zoé and Sosie both have"),
    ],
)
def test_what_papi_cannot_hold_is_named(changes, says):
    (obstacle,) = obstacles(replace(TABLE, **changes))
    assert says in str(obstacle)


def test_the_command_refuses_and_writes_nothing(tmp_path, capsys):
    source, out = tmp_path / "long.trf", tmp_path / "long.papi"
    source.write_bytes(trf("142 30"))
    assert main(["convert", str(source), "--to", "papi", "-o", str(out)]) == 2
    assert main(["convert", str(source), "--to", "papi"]) == 2
    said = capsys.readouterr().err
    assert ("this tournament has 30" in said, "add -o" in said, out.exists()) == (True, True, False)


@pytest.mark.long
@settings(max_examples=40)
@given(crosstables())
def test_rows_read_back_to_the_same_points_and_repeat_no_unique_value(table):
    usual = (Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS, Result.PENDING)
    games = (
        each if each.result in usual or each.result.is_forfeit else replace(each, result=Result.DRAW)
        for each in table.games
    )
    table = replace(table, games=tuple(games))
    assume(not any(obstacles(table)))
    rows = Rows(table, RAPID)
    for column in schema.UNIQUE_COLUMNS:
        values = [each[column] for each in rows.players if each.get(column) is not None]
        assert len(values) == len(set(values))
    document, _findings = document_from(rows.info, rows.players)
    back = crosstable_of(document)
    assert {ref: back.points(number) for number, ref in document.refs.items()} == {
        ref: table.points(number) for number, ref in rows.refs.items()
    }


@pytest.mark.long
def test_an_index_page_is_not_written_anew_for_each_player(monkeypatch):
    from pyopenvba.access import _btree

    pages, write = [], _btree.serialize_index_page
    monkeypatch.setattr(_btree, "serialize_index_page", lambda *a, **k: pages.append(1) or write(*a, **k))
    counts = []
    for size in (4, 40):
        pages.clear()
        write_papi(replace(TABLE, players=tuple(Player(n, f"P{n}, A") for n in range(1, size + 1))), RAPID)
        counts.append(len(pages))
    assert counts[0] == counts[1]  # Each index fits on one page.
