import pytest

from tests.samples import HEADERS, PLAYERS, changed, codes, found, player, trf
from trf.format.validator import validate


def both(old, new, other_old, other_new):
    return changed(old, new).replace(other_old.encode(), other_new.encode(), 1)


ERRORS = [
    ("header-missing", changed("022 Ghent", "022")),
    ("header-missing", trf("192 FIDE_DUTCH", headers=HEADERS[:6])),
    ("header-wrong-content", changed("032 BEL", "032 Belgium")),
    ("fide-id-missing", changed("90000003", "       0")),
    ("fide-id-repeated", changed("90000003", "90000002")),
    ("fide-id-invalid", changed("90000003", "   N0003")),
    ("rank-missing", changed("2.5    1", "2.5     ")),
    ("game-on-one-line-only", changed("   1 b 0", "0000 - Z")),
    ("same-colour", changed("1 b 0", "1 w 0")),
    ("colour-missing", changed("1 b 0", "1 - 0")),
    ("results-disagree", changed("1 b 0", "1 b 1")),
    ("results-disagree", changed("2 b -", "2 b 0")),
    ("game-unfinished", both("3 w 1", "3 w  ", "1 b 0", "1 b  ")),
    ("game-unfinished", both("3 w 1", "3 w ?", "1 b 0", "1 b ?")),
    ("bye-with-opponent", changed("2 b -", "2 b Z")),
    ("end-before-start", changed("2026/11/15", "2026/11/13")),
    ("more-rounds-than-planned", trf("XXR 2")),
    ("player-line-wrong-code", trf(player(6).replace("001", "101", 1))),
    ("player-line-wrong-code", trf(player(6).replace("001", "012", 1))),
    ("player-in-two-teams", trf(f"013 {'Rooks':32}   1    2    3", f"013 {'Pawns':32}   3    4    5")),
    ("team-member-unknown", trf(f"013 {'Rooks':32}   1    2    3    4    5    6")),
    ("time-control-fits-no-list", trf("222 180")),
    ("time-control-fits-no-list", trf("222 W300-B240")),
    ("too-many-hours-a-day", trf("222 40/7200+30:3600+30")),
    ("marked-not-fit", trf("### NOT FIT FOR RATING")),
    ("no-games", trf(players=[player(1), player(2)])),
]
WARNINGS = [
    ("header-advised", trf(headers=HEADERS[:6])),
    ("code-unknown", changed("1998 BEL", "1998 DEU")),
    ("code-unknown", trf("192 MY_SYSTEM")),
    ("value-unreadable", changed("wWGM", "u 1N")),
    ("player-field-missing", changed("1990/04/23", " " * 10)),
    ("points-total-differs", changed(" 2.5 ", " 3.5 ")),
    ("count-differs", trf("062 6 (5)")),
    ("round-date-outside-event", changed("  26/11/15", "  26/11/16")),
    ("round-dates-out-of-order", changed("26/11/14  26/11/14  26/11/15", "26/11/15  26/11/14  26/11/15")),
    ("pairing-bye-repeated", trf(player(6, "0000 - U"))),
    ("start-number-gap", trf(player(8))),
    ("unusual-result", changed("3 w 1", "3 w 0")),
    ("forfeit-without-colours", both("3 w +", "3 - +", "2 b -", "2 - -")),
    (
        "pairing-repeated",
        trf("192 FIDE_DUTCH", players=[player(1, "2 w 1", "2 b 1"), player(2, "1 b 0", "1 w 0")]),
    ),
    ("rounds-still-to-play", trf("142 5")),
    ("record-repeated", trf("012 Another name")),
    ("records-disagree", trf("142 3", "XXR 4")),
    ("records-disagree", trf("240 H 001 0001")),
    ("record-unreadable", trf("260 one two")),
    ("record-names-stranger", trf("260 001 003 0001 0009")),
    ("time-control-too-fast-for-player", trf("222 3600")),
    ("time-control-fits-no-list", trf("122 3 min")),
    ("time-controls-disagree", trf("122 90 min + 30 s a move", "222 90+30")),
    ("born-after-event", changed("1990/04/23", "2032/04/23")),
    ("arbiter-id-missing", trf("112 Help, Hanna")),
]


@pytest.mark.parametrize(("code", "data"), ERRORS, ids=[code for code, _data in ERRORS])
def test_errors_make_a_readable_file_unfit(code, data):
    verdict = validate(data)
    assert verdict.document
    assert not verdict.fit_for_rating
    assert (code, "error") in [(finding.code, finding.severity) for finding in verdict.findings]
    assert all(str(finding.message) for finding in verdict.findings)


@pytest.mark.parametrize(("code", "data"), WARNINGS, ids=[code for code, _data in WARNINGS])
def test_warnings_leave_it_fit(code, data):
    verdict = validate(data)
    assert verdict.fit_for_rating
    assert (code, "warning") in [(finding.code, finding.severity) for finding in verdict.findings]
    assert all(str(finding.message) for finding in verdict.findings)


def test_all_findings_come_at_once_each_with_its_place():
    data = both("90000004", "        ", "1 b =", "1 b 1")
    places = [(f.code, f.line, f.columns, f.player, f.round) for f in validate(data).findings]
    assert places == [
        ("results-disagree", 8, (112, 119), 1, 3),
        ("points-total-differs", 9, (81, 84), 2, None),
        ("fide-id-missing", 11, (58, 68), 4, None),
    ]


def test_a_rematch_is_no_fault_in_a_round_robin():
    players = [player(1, "2 w 1", "2 b 1"), player(2, "1 b 0", "1 w 0")]
    assert not found(trf("192 BERGER_DOUBLEROUNDROBIN", players=players), "pairing-repeated")


def test_the_wrong_header_table_is_recognised():
    headers = [
        "012 Open",
        "022 Ghent",
        "032 2026/11/14",
        "042 2026/11/15",
        "052 Weigh, Wilma",
        "062 3",
        "082 standard",
    ]
    [finding] = found(trf(headers=headers), "wrong-header-table")
    assert (finding.severity, finding.line) == ("error", 3)
    assert "032 is the federation" in str(finding.remedy)


def test_the_sample_needs_each_of_its_mandatory_headers():
    for index in (0, 1, 2, 5):
        assert codes(
            validate(trf(headers=HEADERS[:index] + HEADERS[index + 1 :], players=PLAYERS)).findings
        ) == ["header-missing"]
