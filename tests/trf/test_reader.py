import codecs
import unicodedata
from datetime import date
from decimal import Decimal

import pytest

from tests.samples import HEADERS, PLAYERS, changed, codes, found, player, read, text, trf
from tournaments.crosstable import Barred, Birth, Colour
from tournaments.results import Scoring
from trf.format.decoding import MAX_BYTES
from trf.format.snapshot import crosstable_of
from trf.format.validator import validate

NAME = "Møller-Šimić, Zoë"
WESTERN = text().replace("Šimić", "Šimic")
BY_BYTES = text().replace(NAME + "    ", NAME)


def scoring(*points):
    return Scoring(*map(Decimal, points))


def with_dates(start, end, rounds=""):
    return trf(headers=[*HEADERS[:3], f"042 {start}", f"052 {end}", HEADERS[5], "132" + " " * 88 + rounds])


def test_the_clean_file():
    verdict = validate(trf())
    first = verdict.document.players[0]
    assert verdict.findings == []
    assert (first.name, first.sex, first.title, first.rating) == (NAME, "w", "WGM", 1999)
    assert (first.federation, first.fide_id, first.birth) == ("BEL", 90000001, Birth(1990, 4, 23))
    assert (first.points, first.rank, first.cells) == (2.5, 1, [(3, "w", "1"), (5, "b", "1"), (2, "w", "=")])
    assert verdict.document.round_dates == [date(2026, 11, 14), date(2026, 11, 14), date(2026, 11, 15)]
    assert verdict.played_games == 5


SAVED_OTHERWISE = {
    "mark": (codecs.BOM_UTF8 + trf(), "encoding"),
    "utf-16": (text().encode("utf-16"), "encoding"),
    "utf-16 without a mark": (text().encode("utf-16-be"), "encoding"),
    "bytes": (BY_BYTES.encode(), "columns-realigned"),
    "bytes, saved again as utf-16": (BY_BYTES.encode("utf-16"), "columns-realigned"),
    "decomposed accents": (unicodedata.normalize("NFD", text()).encode(), "columns-realigned"),
    "lf": (trf().replace(b"\r\n", b"\n"), "line-ends"),
    "cr": (trf().replace(b"\r\n", b"\r").rstrip(), "line-ends"),
    "title": (b"Report for the rating officer\r\n\r\n" + trf(), "line-unknown"),
    "rulers": (
        trf("0123456789" * 9, "DDD SSSS sTTT NNNNN", "CCC SSSS", "# note", "### note"),
        "comments-skipped",
    ),
    "indented": (changed("001    3", "  001    3"), "columns-realigned"),
    "decimal comma": (changed(" 2.5 ", " 2,5 "), "old-spelling"),
    "letter case": (
        changed("wWGM", "Fwgm").replace(b"- H", b"- h").replace(b"3 w 1", b"3 W 1"),
        "old-spelling",
    ),
    "old title": (changed("wWGM", "w wg"), "old-spelling"),
    "dotted dates": (changed("2026/11/14", "14. 11. 2026"), "old-spelling"),
    "named month": (changed("2026/11/14", "Nov 14, 2026"), "old-spelling"),
    "iso with a time": (changed("2026/11/14", "2026-11-14T09:30:00"), "old-spelling"),
    "dotted birth": (changed("1990/04/23", "23.04.1990"), "old-spelling"),
    "late birth": (changed("1990/04/23  2.5", " 1990/04/23 2.5"), "columns-realigned"),
    "late round dates": (changed("132 ", "132  "), "columns-realigned"),
    "round dates day last": (
        changed("26/11/14  26/11/14  26/11/15", "26.14.11  26.14.11  26.15.11"),
        "old-spelling",
    ),
    "a line for each round date": (
        trf(headers=[*HEADERS[:6], "132 2026/11/14", "132 2026/11/14", "132 2026/11/15"]),
        "columns-realigned",
    ),
    "old byes": (
        trf().replace(b"- U", b"- +").replace(b"0000 - H", b"     - =").replace(b"0000 - Z", b"       -"),
        "bye-old-style",
    ),
    "a bye that only the total shows": (changed("0000 - H", "0000 -  "), "bye-from-total"),
}


@pytest.mark.parametrize("how", SAVED_OTHERWISE)
def test_a_file_saved_otherwise_reads_the_same_and_the_repair_is_reported(how):
    data, repair = SAVED_OTHERWISE[how]
    verdict = validate(data)
    assert verdict.document == read(trf())
    assert repair in codes(verdict.repairs)
    assert verdict.fit_for_rating


def test_padding_that_means_nothing():
    data = (
        text().replace("\r\n", " \t\r\n").replace("     3 w 1", "  0003 w 1").replace(" Ghent", "\xa0Ghent")
    )
    assert read(data.encode() + b"\x1a") == read(trf())


def test_windows_1252():
    assert read(WESTERN.encode("cp1252")) == read(WESTERN.encode())
    assert found(WESTERN.encode("cp1252"), "encoding-guessed")


def test_a_name_cut_in_the_middle_of_a_character():
    line = player(1, name="x" * 33).encode().replace(b"x" * 33, ("é" * 17).encode()[:33])
    assert found(line, "encoding-guessed")
    assert read(line).players[0].fide_id == 90000001
    first = validate(line, encoding="utf-8").document.players[0]
    assert (first.name, first.fide_id) == ("é" * 16, 90000001)


@pytest.mark.parametrize("extra_bytes", range(1, 17))
def test_counting_by_bytes_never_changes_an_id_on_a_sparse_line(extra_bytes):
    name = "é" * extra_bytes
    line = player(1, name=name, rating="", federation="", birth="").replace(name + " " * extra_bytes, name)
    first = read(line.encode()).players[0]
    assert (first.name, first.rating, first.fide_id, first.points, first.rank) == (name, None, 90000001, 0, 1)


def test_an_ambiguous_date_is_named_and_not_guessed():
    data = with_dates("03/04/2026", "05/04/2026")
    assert (read(data).start, read(data).undecided_dates["042"]) == (None, "03/04/2026")
    assert "2026-03-04 or 2026-04-03" in str(found(data, "date-ambiguous")[0].message)


@pytest.mark.parametrize(
    ("end", "rounds", "start"),
    [
        ("05/04/2026", "26/04/03  26/04/04  26/04/05", date(2026, 4, 3)),
        ("05/04/2026", "26/03/04  26/04/04  26/05/04", date(2026, 3, 4)),
        ("25/04/2026", "", date(2026, 4, 3)),
        ("03/25/2026", "", date(2026, 3, 4)),
    ],
)
def test_other_dates_in_the_file_decide_the_order(end, rounds, start):
    assert read(with_dates("03/04/2026", end, rounds)).start == start


@pytest.mark.parametrize(
    ("written", "birth", "finding"),
    [
        ("1997      ", Birth(1997), None),
        ("1997/00/00", Birth(1997), None),
        ("1980/  /  ", Birth(1980), "old-spelling"),
        ("    .  .  ", None, None),
        ("03/04/1990", Birth(1990), "date-ambiguous"),
        ("150670    ", None, "value-unreadable"),
        ("1990/02/30", None, "value-unreadable"),
    ],
)
def test_birth_dates(written, birth, finding):
    verdict = validate(changed("1990/04/23", written))
    assert verdict.document.players[0].birth == birth
    assert codes(verdict.repairs) == ([finding] if finding else [])


def test_two_unmarked_byes_that_the_total_cannot_tell_apart():
    data = trf(
        players=[
            player(1, "2 w 1", "2 b 1"),
            player(2, "1 b 0", "1 w 0"),
            player(3, "0000 -  ", "0000 -  ", points="0.5"),
        ]
    )
    assert [cell.result for cell in read(data).players[2].cells] == ["Z", "Z"]
    assert found(data, "bye-ambiguous")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["162  W 3.0    D 1.0    L 0.0"], scoring(3, 1, 0, 0, 3)),
        (["162  P 0,5"], scoring(1, "0.5", 0, 0, "0.5")),
        (["XXS W=3 D=1"], scoring(3, 1, 0, 0, 1)),
        (["XXS W=2", "xxs W=3 D=1 PAB=.5"], scoring(3, 1, 0, 0, "0.5")),
        (["BBW  3.0", "BBD  1.0"], scoring(3, 1, 0, 0, 3)),
        (["BBU  0.5"], scoring(1, "0.5", 0, 0, "0.5")),
    ],
)
def test_scoring_in_each_dialect(lines, expected):
    data = trf(*lines)
    assert read(data).scoring == expected
    assert not found(data, "setting-not-followed")


def test_scoring_by_colour_is_not_dropped_silently():
    assert "BW" in str(found(trf("XXS BW=1.5"), "setting-not-followed")[0].message)


def test_an_unstated_scoring_that_every_total_fits():
    data = trf(players=[player(1, "2 w 1", "2 b =", points="4.0"), player(2, "1 b 0", "1 w =", points="1.0")])
    assert read(data).scoring == scoring(3, 1, 0, 0, 3)
    assert found(data, "scoring-inferred")


def test_javafo_s_lines_mean_what_trf26_s_do():
    extra = ["XXA    1  1.0  0.5", "XXA    2  1.0  0.5"]
    javafo = crosstable_of(read(trf("XXR 5", "XXC rank black1", "XXZ 2 4", "XXP 1 4", *extra)))
    records = ["250       1.0 001 001 0001 0002", "250       0.5 002 002 0001 0002"]
    assert javafo == crosstable_of(
        read(trf("142 5", "152 B", "240 Z 004 0002 0004", "260 001 120 0001 0004", *records))
    )
    assert (javafo.planned_rounds, javafo.initial_colour, javafo.barred) == (
        5,
        Colour.BLACK,
        (Barred((1, 4)),),
    )
    assert [each.number for each in javafo.available(4)] == [1, 3, 5]
    assert [each.virtual_points for each in javafo.players[1:3]] == [(1, Decimal("0.5")), ()]


def test_a_zero_bye_in_every_round_left_is_a_withdrawal():
    table = crosstable_of(read(trf("142 5", "240 Z 004 0002 0004", "240 Z 005 0002")))
    assert [each.withdrawn_from for each in table.players] == [None, 4, None, None, None]


@pytest.mark.parametrize("line", ["299          -1.0  002 0001", "299        -1.0 002 0001"])
def test_a_penalty_explains_a_total(line):
    data = trf(line).replace(b" 2.5 ", b" 1.5 ", 1)
    assert read(data).records[0].values["points"] == -1
    assert not found(data, "points-total-differs")


def test_national_lines_need_a_federation_of_the_file():
    line = "    2" + " " * 40 + "1875 OVL     B-12345"
    document = read(trf("172 BEL FIDON", "BEL" + line, "FRA" + line))
    [national] = document.national_lines
    assert (national.number, national.values["rating"], national.values["id"]) == (2, "1875", "B-12345")


@pytest.mark.parametrize(
    ("data", "name", "words"),
    [
        (b"%PDF-1.7\n", "a.trf", "PDF"),
        (b"PK\x03\x04\x14\x00", "a.xlsx", "workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "a.xls", "workbook"),
        (b"\x93\xff\x89\x44" + b"\x00\x00\x00\x07" * 50, "open.TUNX", "is not a TRF but Swiss-Manager"),
        (b"\x93\xff\x89\x44" + b"\x00\x00\x00\x07" * 50, "open.trf", "binary file"),
        (b"012 |Open\r\n001 |1|m|Name", "a.tdf", "Vega"),
        (b'[Event "Open"]', "a.pgn", "PGN"),
        (b" \r\n", "a.trf", "empty"),
        (b"Dear officer,\r\nthe file follows.", "a.trf", "no player lines"),
    ],
)
def test_other_files_are_told_apart_from_a_broken_trf(data, name, words):
    verdict = validate(data, name)
    [finding] = verdict.findings
    assert verdict.document is None
    assert words in str(finding.message)


@pytest.mark.parametrize(
    ("old", "new", "code", "line", "columns"),
    [
        ("001    2", "001     ", "start-number-invalid", 9, (5, 8)),
        ("001    2", "001    1", "start-number-repeated", 9, (5, 8)),
        ("Player2, Pat ", "Player2, Pat  ", "columns-misaligned", 9, (53, 53)),
        ("3 w +", "3 w *", "result-code-unknown", 9, (102, 109)),
        ("3 w +", "3 x +", "round-cell-malformed", 9, (102, 109)),
        ("3 w +", "9 w +", "opponent-unknown", 9, (102, 109)),
        ("3 w +", "2 w +", "opponent-is-self", 9, (102, 109)),
    ],
)
def test_what_cannot_be_read_is_named_with_its_place(old, new, code, line, columns):
    verdict = validate(changed(old, new))
    assert verdict.document is None
    assert (code, line, columns) in [(each.code, each.line, each.columns) for each in verdict.findings]


@pytest.mark.parametrize(
    "make",
    [
        lambda: b" " * (MAX_BYTES + 1),
        lambda: b"x\n" * 100_001,
        lambda: b"012 " + b"x" * 60_000,
        lambda: trf(players=[PLAYERS[0]] * 10_001),
        lambda: trf(players=[player(1, *["0000 - Z"] * 121)]),
        lambda: trf(*["240 H 001" + "    1" * 9999] * 85),
    ],
)
def test_limits(make):
    assert codes(validate(make()).findings) == ["over-limit"]


def test_the_format_s_own_9999_players_are_read():
    assert (
        len(read(trf(players=[player(number, rating=1500) for number in range(1, 10_000)])).players) == 9999
    )


@pytest.mark.parametrize(
    ("start", "end", "rounds", "expected"),
    [
        ("14.11.26", "15.11.26", "14.11.26  14.11.26  15.11.26", ("2026-11-14", "2026-11-15", "2026-11-15")),
        ("14.11.26", "14.11.26", "14.11.26  14.11.26  14.11.26", ("None", "None", "None")),
        (
            "2012-02-06",
            "2012-09-06",
            "12/06/02  12/06/05  12/06/09",
            ("2012-06-02", "2012-06-09", "2012-06-09"),
        ),
        ("2012-09-06", "2012-16-06", "", ("2012-06-09", "2012-06-16", "None")),
        ("2012-02-06", "2012-09-06", "", ("2012-02-06", "2012-09-06", "None")),
        (
            "2026/11/14",
            "2026/11/15",
            "2026/11/142026/11/142026/11/15",
            ("2026-11-14", "2026-11-15", "2026-11-15"),
        ),
    ],
)
def test_short_years_and_days_before_months(start, end, rounds, expected):
    document = read(with_dates(start, end, rounds))
    assert tuple(map(str, (document.start, document.end, [None, *document.round_dates][-1]))) == expected


def test_one_odd_total_is_a_wrong_total_and_no_scoring():
    data = changed(" 1.0    5", " 0.0    5")
    assert read(data).scoring == Scoring()
    assert found(data, "points-total-differs")


def test_scoring_is_inferred_though_the_open_round_s_bye_is_not_in_the_total():
    lines = [player(1, "2 w 1", "3 b  ", points="3.0"), player(2, "1 b 0", "0000 - U", points="0.0")]
    assert read(trf(players=[*lines, player(3, "0000 - U", "1 w  ", points="3.0")])).scoring.win == 3
