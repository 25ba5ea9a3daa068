import time
from datetime import date

import pytest

from config.core import jet
from config.core.errors import Refused
from tests.samples import codes, read
from tests.tools import papi_fuzzer
from tests.trf.papi import CASES, INFO, expected, has_private_details, papi_case, row
from tournaments.crosstable import Birth, System
from tournaments.results import Outcome, Result
from trf.format.document import Version
from trf.format.papi.conversion import validate_for_storing
from trf.format.papi.reading import WANTED, document_from
from trf.format.snapshot import crosstable_of
from trf.format.validator import validate


def table_from(*rows, **info):
    document, findings = document_from(INFO | info, list(rows))
    assert document, [str(each.message) for each in findings]
    return crosstable_of(document)


@pytest.mark.parametrize("name", CASES)
def test_the_reference_files_give_their_values(name):
    document = read(papi_case(name))
    table = crosstable_of(document)
    assert expected(name) == {
        "name": document.name,
        "players": len(table.players),
        "rounds": table.planned_rounds,
        "paired_rounds": table.paired_rounds,
        "played_games": document.played_games,
        "points_for_win": table.scoring.win,
        "points": {each.name: table.points(each.number) for each in table.players},
    }
    assert (table.system == System.ROUND_ROBIN) == (name == "round-robin.papi")
    assert not has_private_details(repr(document).encode())


def test_every_code_of_a_round():
    table = table_from(
        row(1, "N 6 0", Nom="EXEMPT"),
        row(2, "B 3 3", "N 4 5", "F - 2", "F - 0"),
        row(3, "N 2 1", "F 1 6", "F - 0"),
        row(4, "B 5 4", "B 2 5"),
        row(5, "N 4 6", "B 6 0"),
        row(6, "B 1 6", "N 5 0"),
    )
    assert {(game.round, game.white, game.black, game.result) for game in table.games} == {
        (1, 1, 2, Result.WHITE_WINS),
        (1, 3, 4, Result.BLACK_BY_FORFEIT),
        (2, 3, 1, Result.DOUBLE_FORFEIT),
        (2, 4, 5, Result.PENDING),
    }
    assert {(bye.round, bye.player, bye.kind) for bye in table.byes} == {
        (1, 5, Outcome.PAIRING_BYE),
        (2, 2, Outcome.FULL_BYE),
        (3, 1, Outcome.HALF_BYE),
    }
    assert [each.withdrawn_from for each in table.players] == [None, 3, None, None, None]


def test_players_are_seeded_by_the_events_rating_then_title_then_name():
    table = table_from(
        row(2, Nom="ZOLA", Rapide=1800),
        row(3, Nom="ÉCLAIR", Rapide=1800, Elo=2500),
        row(4, Nom="TITRE", Rapide=1800, FideTitre="mf"),
        row(9, Nom="FORT", Rapide=1900, RapideFide="F", FideCode="'00123456 '", NeLe="1990-01-01"),
    )
    assert [each.name[:-5] for each in table.players] == ["FORT", "TITRE", "ÉCLAIR", "ZOLA"]
    first, second, *_others = table.players
    assert (first.rating, first.fide_id, first.birth) == (1900, 123456, Birth(1990))
    assert (second.rating, second.national_rating, second.letter, second.title) == (None, 1800, "N", "WIM")


@pytest.mark.parametrize(
    ("text", "meant"),
    [("G90 + 30", "90+30"), ("1h30 + 30s/cp", "90+30"), ("50 min + [10s]", "50+10"), ("12+3", "12+3")],
)
def test_french_time_controls(text, meant):
    assert table_from(row(2), Cadence=text).details.time_control.notation == meant


def test_what_cannot_be_right_is_left_out_and_named():
    rows = [row(2, "R - 0", "B 3 3", FideCode="12AB", Rapide=-5, NrFFE="?"), row(3, "R - 0", "N 2 1")]
    info = {"NbrRondes": "1", "DateDebut": "31/02/2026", "DateFin": "1/3/2026", "Pairing": "SAD"}
    document, findings = document_from(INFO | info | {"Dep1": "Kashdan", "Dep2": "Brésilien"}, rows)
    said = " ".join(str(each.message) for each in findings)
    for text in ("“12AB”", "“-5”", "“?”", "“31/02/2026”", "“SAD”", "“Kashdan”", "Round 2 has games"):
        assert text in said
    assert (document.start, document.end, document.paired_rounds) == (None, date(2026, 3, 1), 0)
    assert document.ranking_order == ["PTS", "BH/C1"]


def test_a_manual_order_decides_the_ranks_of_tied_players():
    rows = [row(2, "B 3 2", Fixe=1001), row(3, "N 2 2", Fixe=1002)]
    assert [line.rank for line in document_from(INFO | {"Dep1": "Manuel"}, rows)[0].players] == [2, 1]


@pytest.mark.parametrize(
    ("info", "rows", "says"),
    [
        ({"NbrRondes": "25"}, [row(2)], "NbrRondes of the Papi file cannot be “25”"),
        ({"Genre": "Molter"}, [row(2)], "“Molter”"),
        ({}, [row(1, Nom="EXEMPT")], "has no players"),
        ({}, [row(2), row(2, Nom="DOUBLE")], "DOUBLE, Pat has no number"),
        ({}, [row(2, "B 7 3")], "Round 1 of JOUEUR2, Pat is impossible"),
        ({}, [row(2, "B 2 3")], "opponent 2"),
        ({}, [row(2, "B 3 9"), row(3, "N 2 1")], "result 9"),
        ({}, [row(2, "R - 3")], "colour “R”"),
    ],
)
def test_a_file_that_does_not_say_what_happened_is_refused(info, rows, says):
    document, findings = document_from(INFO | info, rows)
    assert document is None
    assert says in str(findings[0].message)


def test_a_file_that_is_cut_off_is_refused():
    assert codes(validate(papi_case(CASES[0])[:50_000]).findings) == ["papi-unreadable"]


@pytest.mark.long
def test_a_file_that_hangs_the_library_is_stopped():
    data = bytearray(papi_case(CASES[0]))
    data[2 * 4096 + 4] = 2  # The catalogue's definition goes on in its own page.
    started = time.process_time()
    with pytest.raises(Refused, match="Access database"):
        jet.read_tables(bytes(data), WANTED, jet.Limits(seconds=3, megabytes=600, rows=100))
    assert time.process_time() - started < 1


def test_too_many_rows_are_refused():
    with pytest.raises(Refused, match="more than 100 rows"):
        jet.read_tables(papi_case(CASES[0]), WANTED, jet.Limits(seconds=10, megabytes=600, rows=100))


def test_an_upload_is_stored_as_a_trf_with_its_licence_numbers():
    verdict = validate_for_storing(papi_case("swiss-running.papi"), "rapide.papi")
    stored = read(verdict.converted)
    assert (stored.version, stored.played_games) == (Version.TRF26, 14)
    assert crosstable_of(stored).players[0].national_id == "Z00202"
    assert "papi-stored-as-trf" in codes(verdict.findings)


@pytest.mark.long
def test_a_short_fuzzing_run_finds_no_fault():
    assert papi_fuzzer.main(["--files", "3", "--values", "150"]) == 0
