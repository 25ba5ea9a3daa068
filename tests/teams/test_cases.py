"""The commands on published and reference team events."""

import json
from decimal import Decimal

import pytest

from config.cli import main
from tests.outside import CASES, case_path, listed
from tests.samples import trf


def expected_of(name):
    return json.loads(case_path("teams/expected.json").read_text())["teams"][name]


EVENTS = listed(lambda: json.loads((CASES / "teams/expected.json").read_text())["teams"])


@pytest.fixture
def run(capsys):
    def call(*arguments, code=0):
        assert main([*map(str, arguments), "--json"]) == code
        out, err = capsys.readouterr()
        return err if code == 2 else json.loads(out)

    return call


def rows_of(answer):
    return [[row["number"], float(row["match_points"]), float(row["game_points"])] for row in answer["teams"]]


@pytest.mark.parametrize("name", EVENTS)
def test_the_table_and_every_tiebreak(run, name):
    case, path = expected_of(name), case_path(f"teams/{name}")
    rows = rows_of(run("standings", path, "--teams"))
    assert (rows if case["table"]["order"] else sorted(rows)) == case["table"]["rows"]
    answer = run("standings", path, "--teams", "--tiebreaks", ",".join(case["tiebreaks"]))
    values = {str(row["number"]): row["tiebreaks"] for row in answer["teams"]}
    for column, (code, wanted) in enumerate(case["tiebreaks"].items()):
        found = {team: float(values[team][column]) for team in wanted["values"]}
        assert found == pytest.approx(wanted["values"], abs=wanted.get("tolerance", 0) + 1e-9), code
    for order, wanted in case.get("places", {}).items():
        answer = run("standings", path, "--teams", "--tiebreaks", order)
        assert {str(row["number"]): row["rank"] for row in answer["teams"]} == wanted["values"], order


def cut_before(text, number):
    """As the file was when that round was about to be paired. Its totals are left out."""
    for line in text.splitlines():
        if line.startswith("001"):
            yield f"{line[:80]}    {line[84 : 79 + 10 * number]}"
        elif line.startswith("320"):
            yield line[: 9 + 4 * number]
        elif (
            line[:3] not in ("300", "330")
            or int(line.replace("+", " ").replace("-", " ").split()[1]) < number
        ):
            yield line


@pytest.mark.parametrize("teams", [9, 12, 14])
def test_every_round_is_paired_as_the_reference_has_it(run, tmp_path, teams):
    name = f"generated-{teams}-teams.trf"
    rounds, path = expected_of(name)["pairings"]["rounds"], case_path(f"teams/{name}")
    assert [each["agrees"] for each in run("pairings", path, "--check")["rounds"]] == [True] * len(rounds)
    for number, pairs in enumerate(rounds, 1):
        (cut := tmp_path / "cut.trf").write_text("\n".join(cut_before(path.read_text(), number)))
        answer = run("pairings", cut, "--next")
        assert answer["round"] == number
        assert answer["boards"] + ([[answer["bye"], 0]] if answer["bye"] else []) == pairs


def test_swiss_manager_s_own_export_gives_the_official_table(run):
    """It has no byes, boards or line-ups, and shows wins against empty boards only in the totals."""
    official = expected_of("real-cup-15-teams-2024.trf")["table"]["rows"]
    path = case_path("trf/swissmanager-crete-team-cup-2024.trf")
    assert (
        rows_of(run("standings", path, "--teams", "--unpaired-bye", "--tiebreaks", "GPTS,EGGSB")) == official
    )


def test_an_old_league_file_is_seen_to_be_a_round_robin(run, capsys):
    path = case_path("trf/icu-armstrong-cup-team-league-2011.trf")
    rows = run("standings", path, "--teams")["teams"]
    assert sum(Decimal(row["match_points"]) for row in rows) == 2 * 66
    assert sum(Decimal(row["game_points"]) for row in rows) == 8 * 66
    main(["standings", str(path), "--teams"])
    assert "round-robin-recognised" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("change", "options", "words"),
    [
        (("", ""), [], "Give --teams"),
        (("", ""), ["--teams", "--tiebreaks", "ARO"], "ARO is not a tie-break for teams"),
        (("310   2", "310   1"), ["--teams"], "Team number 1 is on line"),
        (("310   2", "310   x"), ["--teams"], "team-line-unreadable"),
    ],
)
def test_bad_input_is_refused_in_words(run, tmp_path, change, options, words):
    (path := tmp_path / "a.trf").write_text(
        case_path("teams/generated-9-teams.trf").read_text().replace(*change)
    )
    assert words in run("standings", path, *options, code=2)


def test_a_file_without_teams_has_no_team_table(run, tmp_path):
    (path := tmp_path / "a.trf").write_bytes(trf())
    assert "has no teams" in run("standings", path, "--teams", code=2)
