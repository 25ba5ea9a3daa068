from dataclasses import replace

import pytest

from tests.samples import HEADERS, PLAYERS, codes, player, read, read_by_gacrux, text, trf
from trf.format.conversion import convert_trf
from trf.format.document import Version
from trf.format.snapshot import crosstable_of
from trf.format.validator import validate
from trf.format.writer import Purpose, write_trf

RUNNING = trf(
    *("142 5", "152 B", "162  W 1.0    D 0.5    P 0.5", "192 FIDE_DUTCH", "240 H 004 0002"),
    *("250       1.0 001 004 0001 0002", "260 001 005 0001 0004"),
).replace(b" 1.0    5", b" 0.5    5")


def lines_of(document, version=Version.TRF26, purpose=Purpose.RATING):
    return write_trf(document, version, purpose).data.decode("ascii").split("\r\n")


def test_a_report_is_the_sample_laid_out_by_hand():
    headers = [*HEADERS[:5], "062 5", "072 5", *HEADERS[5:]]
    expected = text(headers=headers).replace("Møller-Šimić, Zoë", "Moller-Simic, Zoe").encode("ascii")
    written = write_trf(read(trf()), Version.TRF16)
    assert written.data == expected
    assert [(finding.code, finding.player) for finding in written.findings] == [("text-rewritten", 1)]


@pytest.mark.parametrize(
    "name",
    ["A\r\n001    9", "A\nB", "A\tB\x00C", "A\u2028B\x85C", "щ" * 33, "王" * 40, "🙂" * 9, "", " " * 40],
)
def test_no_text_adds_a_line_or_shifts_a_column(name):
    document = read(trf())
    plain = lines_of(document)
    document.players[0].name, document.name, document.deputies = name, f"x{name}", []
    lines = lines_of(document)
    assert len(lines) == len(plain)
    assert lines[9][47:] == PLAYERS[0][47:]
    assert all(line.isprintable() for line in lines)


@pytest.mark.parametrize("version", Version)
def test_an_exchange_file_lets_another_program_carry_on(version):
    before = crosstable_of(read(RUNNING))
    after = crosstable_of(read(write_trf(read(RUNNING), version, Purpose.EXCHANGE).data))
    assert [replace(each, name="") for each in after.players] == [
        replace(each, name="") for each in before.players
    ]
    assert (after.games, after.byes, after.scoring) == (before.games, before.byes, before.scoring)
    assert (after.planned_rounds, after.initial_colour, after.barred[0].players) == (5, "b", (1, 4))


@pytest.mark.parametrize("version", Version)
@pytest.mark.parametrize("purpose", Purpose)
def test_gacrux_reads_what_we_write(version, purpose):
    tournament = read_by_gacrux(write_trf(read(RUNNING), version, purpose).data)
    assert len(tournament["competitors"]) == 5
    assert sum(game["rated"] for game in tournament["gameList"]) == 5


def test_trf16_has_no_later_record_and_says_what_it_left_out():
    written = write_trf(read(RUNNING), Version.TRF16)
    assert max(line[:3] for line in written.data.decode().split("\r\n")) == "132"
    left_out = " ".join(str(finding.message) for finding in written.findings if finding.code == "left-out")
    assert all(code in left_out for code in ("142", "152", "162", "192", "240", "250", "260"))


def test_a_finished_report_gets_no_engine_lines_and_a_running_event_does():
    assert b"XX" not in convert_trf(validate(trf("XXR 3")), Version.TRF16).data
    assert b"XXR 5\r\n" in convert_trf(validate(trf("XXR 5")), Version.TRF16).data


def test_conversion_invents_nothing():
    data = (
        trf()
        .replace(b"90000003", b" " * 8)
        .replace(b"2026/11/14", b"03/04/2026")
        .replace(b"052 2026/11/15", b"052")
    )
    data = data.replace(HEADERS[6].encode(), b"")
    converted = validate(convert_trf(validate(data), Version.TRF16).data)
    assert converted.document.players[2].fide_id is None
    assert "date-ambiguous" in codes(converted.findings)


def test_conversion_never_hides_an_error():
    lost = validate(trf(player(6).replace("001", "002", 1)))
    assert not validate(convert_trf(lost, Version.TRF26).data).fit_for_rating


def test_teams_without_ranks_stay_fit_and_what_trf26_lacks_is_reported():
    teams = validate(trf(f"013 {'Rooks':32}   1    2", f"013 {'Pawns':32}   3    4    5"))
    assert validate(convert_trf(teams, Version.TRF26).data).fit_for_rating
    undated = convert_trf(validate(trf("XXC black1", headers=HEADERS[:6])), Version.TRF26)
    assert not undated.is_fit
    assert "header-missing" in codes(undated.findings)
