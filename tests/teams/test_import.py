"""A team TRF becomes a stored event that can be carried on."""

import json
from dataclasses import replace
from datetime import date

import pytest
from django.urls import reverse

from config.core.jobs import run_queued_jobs
from config.core.models import Job
from tests.builders import form_data, signed_in, table_of
from tests.outside import case_path
from tests.samples import games_by_column
from tests.team_tables import points, team_event
from tests.teams.test_cases import EVENTS, cut_before, expected_of
from tests.teams.test_trf import SMALL, random_event, seats, shown, with_a_leaver, written
from tests.trf.test_import import previewed
from tournaments.data.teams import Match, Team
from tournaments.matches.rounds import pair_next_team_round
from tournaments.matches.standings import rank_teams
from tournaments.models import Event, Tournament
from tournaments.pairing.team_swiss import pair_team_swiss
from tournaments.transfer.coherence import faults_of_event
from trf.format.document import Version
from trf.reports.generation import whole_event
from trf.reports.models import Upload

THREE = team_event(3, [(1, 2, "1=0+"), (3, "U")], [(3, 1, "1-=="), (2, "U")], planned=3)
DAYS = {"sections-0-start_date": "2026-11-01", "sections-0-end_date": "2026-11-01"}
UNRATED = {"name": "Cup", "time_zone": "UTC", "sections-0-rating_list": "unrated"}


def imported(cast, data, **answers):
    client, preview = previewed(cast, data if isinstance(data, bytes) else data.encode())
    preview = client.get(preview.request["PATH_INFO"], answers) if answers else preview
    settings = form_data(preview.context["forms"]) | UNRATED
    settings |= {"sections-0-start_date": date(2009, 1, 1)} if "sections-0-start_date" not in settings else {}
    settings["sections-0-end_date"] = max(settings.get("sections-0-end_date", ""), "2027-01-01")
    answer = client.post(preview.wsgi_request.get_full_path(), settings)
    assert answer.status_code == 302, (
        answer.context["forms"].event.errors,
        answer.context["forms"].sections.errors,
    )
    section = Tournament.objects.last()
    assert not list(faults_of_event(section.event))
    return section


def rows_of(section):
    return [[p.team.number, *map(float, p.points)] for p in rank_teams(table_of(section)).places]


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(n, marks=pytest.mark.long) for n in range(3, 30))]
)
@pytest.mark.long
def test_an_exchange_file_gives_the_same_table_after_its_import(cast, seed):
    table = random_event(seed)
    table = replace(table, details=replace(table.details, start=date(2026, 11, 1)))
    section = imported(cast, written(table))
    stored = table_of(section)
    assert (shown(stored), seats(stored)) == (shown(table), seats(table))
    if table.paired_rounds < table.planned_rounds:
        assert pair_next_team_round(stored, pair_team_swiss) == pair_next_team_round(table, pair_team_swiss)
    assert shown(table_of(imported(cast, whole_event(section)))) == shown(table)


@pytest.mark.long
@pytest.mark.parametrize("system", ["dutch", "round-robin"])
def test_a_finished_event_keeps_its_withdrawn_team(cast, system):
    section = imported(cast, whole_event(imported(cast, written(with_a_leaver(system)))))
    assert (section.play, section.teams.get(withdrawn_from=2).number) == ("finished", 4)
    page = signed_in(cast.arbiter).get(reverse("standings", args=[section.pk]))
    assert page.text.count(">Withdrawn<") == 1


@pytest.mark.long
@pytest.mark.parametrize("name", EVENTS)
def test_each_reference_event_keeps_its_table(cast, name):
    section = imported(cast, case_path(f"teams/{name}").read_bytes())
    assert sorted(rows_of(section)) == sorted(expected_of(name)["table"]["rows"])
    assert section.play == "finished"


@pytest.mark.long
def test_the_next_round_is_paired_as_the_reference_has_it(cast):
    name = "generated-9-teams.trf"
    section = imported(cast, "\n".join(cut_before(case_path(f"teams/{name}").read_text(), 4)))
    run_queued_jobs()
    assert Job.objects.get().result == {"rounds": 3, "differing": []}
    cast.publish(section, 4)
    pairs = [[each.home, each.away] for each in table_of(section).teams.matches_in(4)]
    assert pairs == [pair for pair in expected_of(name)["pairings"]["rounds"][3] if pair[1]]


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "answers", "teams", "matches"),
    [
        ("swissmanager-crete-team-cup-2024-corrected", {"bye": "draw"}, 15, 49),
        ("swissmanager-crete-team-championship-2025", {}, 8, 16),
        ("icu-armstrong-cup-team-league-2011", {}, 12, 66),
        ("fide-tec-grandmommys-cup-team-trf25", {}, 50, None),
        ("sharly-team-trf26", {}, 5, 4),
    ],
)
def test_the_files_of_other_programs_keep_their_games(cast, name, answers, teams, matches):
    data = case_path(f"trf/{name}.trf").read_bytes()
    section = imported(cast, data, **answers)
    before, after = (
        [g for g in games_by_column(each) if g[-1] in "10="] for each in (data, whole_event(section))
    )
    assert sorted(after) == sorted(before) != []
    assert Team.objects.count() == teams
    assert matches in (None, Match.objects.count())


@pytest.mark.long
def test_swiss_manager_s_export_gives_the_official_table(cast):
    data = case_path("trf/swissmanager-crete-team-cup-2024.trf").read_bytes()
    official = json.loads(case_path("teams/expected.json").read_text())["teams"]["real-cup-15-teams-2024.trf"]
    assert sorted(rows_of(imported(cast, data, bye="draw"))) == sorted(official["table"]["rows"])


def test_nothing_is_imported_until_the_bye_is_known(cast):
    client, preview = previewed(cast, written(THREE, Version.TRF16).encode())
    assert "What does a team get for the bye?" in preview.text
    assert 'id="registration"' not in preview.text
    settings = form_data(preview.context["forms"]) | UNRATED | DAYS
    assert "Answer that question first" in client.post(preview.request["PATH_INFO"], settings).text
    assert (Event.objects.count(), Upload.objects.count()) == (0, 1)


@pytest.mark.parametrize(
    ("answers", "third"),
    [({"bye": "draw"}, (2, 4)), ({"bye": "nothing"}, (1, 2)), ({"bye": "win", "win": "3"}, (4, 6))],
)
def test_the_answers_score_the_bye(cast, answers, third):
    """Team 3 had the bye, and then drew 2-2."""
    assert [3, *third] in rows_of(imported(cast, written(THREE, Version.TRF16), **answers))


def test_a_team_file_is_not_imported_for_individuals(cast):
    client, preview = previewed(cast, written(SMALL).encode())
    settings = form_data(preview.context["forms"]) | UNRATED | DAYS | {"sections-0-competitors": ""}
    assert "This file has teams" in client.post(preview.request["PATH_INFO"], settings).text
    assert not Event.objects.exists()


def test_a_player_whom_no_team_lists_joins_the_squad_that_they_played_for(cast):
    text = written(team_event(2, [(1, 2, "1111")])).replace("   13   14   15", "   13   15")
    assert table_of(imported(cast, text)).teams.by_number[1].members() == [11, 12, 13, 15, 16, 14]


def test_teams_are_numbered_without_gaps_and_a_mixed_adjustment_is_kept(cast):
    text = written(team_event(2, [(1, 2, "1111")])).replace("310   2", "310   7")
    section = imported(cast, text + "299    -1.0   0.5    1    7\r\n")
    assert [(p.team.number, p.points) for p in rank_teams(table_of(section)).places] == [
        (1, points(2, 4)),
        (2, points(-1, 0.5)),
    ]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("310   2", "310   1", "Team number 1 is on line"),
        ("320  1.0", "320 0.25", "cannot store"),
        ("352 WBWB", "352 WBWB\r\n299 W  -1.0   2.0", "cannot store"),
    ],
)
def test_what_cannot_be_stored_is_refused_at_once(cast, old, new, words):
    assert words in previewed(cast, written(SMALL).replace(old, new).encode())[1].text
    assert not Upload.objects.exists()
