"""Files from many programs, with the counts that their manifest gives."""

import json

import pytest

from tests.outside import CASES, case_path, listed, trf_case
from tests.samples import codes, found, read
from trf.format.conversion import convert_trf
from trf.format.document import Version
from trf.format.validator import validate
from trf.format.writer import Purpose, write_trf

FILES = listed(
    lambda: [
        pytest.param(entry, id=entry["file"])
        for entry in json.loads((CASES / "trf/manifest.json").read_text())["files"]
        if entry["file"] != "chesspairing-team-off-spec-trf26.trf"
    ]
)


def counts(verdict):
    document = verdict.document
    return [len(document.players), document.paired_rounds, verdict.played_games, len(document.teams)]


@pytest.mark.parametrize("entry", FILES)
def test_counts_as_read_and_after_conversion(entry):
    verdict = validate((case_path("trf") / entry["file"]).read_bytes())
    expected = [
        entry["expected"][key] for key in ("players", "rounds_with_pairings", "played_games", "teams")
    ]
    assert counts(verdict) == expected
    assert all(str(finding.message) and str(finding.remedy) for finding in verdict.findings)
    for version in Version:
        converted = validate(convert_trf(verdict, version).data)
        assert counts(converted) == expected
        assert [player.cells for player in converted.document.players] == [
            p.cells for p in verdict.document.players
        ]
    once = write_trf(verdict.document, Version.TRF26, Purpose.EXCHANGE).data
    assert write_trf(read(once), Version.TRF26, Purpose.EXCHANGE).data == once


@pytest.mark.parametrize(
    ("name", "code", "severity", "player", "in_round"),
    [
        ("invalid-both-same-colour", "same-colour", "error", 2, 5),
        ("invalid-results-disagree", "results-disagree", "error", 2, 5),
        ("invalid-points-total", "points-total-differs", "warning", 2, None),
        ("invalid-record-code", "player-line-wrong-code", "error", 7, None),
        ("invalid-game-on-one-line-only", "game-on-one-line-only", "error", 2, 5),
        ("invalid-start-number-gap", "start-number-gap", "warning", 8, None),
        ("invalid-more-results-than-rounds", "more-rounds-than-planned", "error", None, None),
    ],
)
def test_each_invalid_file_gives_the_finding_of_its_note(name, code, severity, player, in_round):
    [finding] = found(trf_case(name), code)
    assert (finding.severity, finding.player, finding.round) == (severity, player, in_round)
    assert finding.line


def test_a_result_that_no_format_has_is_refused():
    verdict = validate(trf_case("chesspairing-team-off-spec-trf26"))
    assert verdict.document is None
    assert "result-code-unknown" in codes(verdict.findings)


def test_columns_in_bytes_and_in_characters_read_the_same():
    by_bytes, by_characters = (validate(trf_case(f"utf8-{kind}-columns")) for kind in ("byte", "character"))
    assert by_bytes.fit_for_rating
    assert by_bytes.document == by_characters.document
    assert [player.fide_id for player in by_bytes.document.players] == list(range(91000001, 91000009))


@pytest.mark.parametrize(
    ("name", "start", "end"),
    [
        ("vega-san-viator-2018", "2018-04-08", "2018-06-10"),
        ("icu-armstrong-cup-team-league-2011", "2010-09-13", "2011-03-13"),
        ("icu-bunratty-major-2011", "2011-02-25", "2011-02-27"),
        ("fide-example-karl-mala-2005-original", "2005-07-28", "2005-07-31"),
        ("lichess-2020-bullet-112-players", "2020-05-10", "2020-05-10"),
    ],
)
def test_dates(name, start, end):
    document = read(trf_case(name))
    assert (str(document.start), str(document.end)) == (start, end)


def test_fide_s_team_example_keeps_every_record_through_trf26():
    document = read(trf_case("fide-tec-grandmommys-cup-team-trf25"))
    assert {record.code for record in document.records} == {"250", "260", "300", "320", "330"}
    assert document.national_lines
    assert read(write_trf(document, Version.TRF26).data) == document
