from datetime import date

import pytest
from django.test import Client

from tests.builders import signed_in
from tournaments.models import Tournament

QUERY = {
    "federation": "FRA",
    "start": "2027-03-13",
    "end": "2027-03-14",
    "time_control": "90+30",
    "norms": "false",
}
pytestmark = pytest.mark.usefixtures("db")


def ask(**changes):
    return Client().get("/api/v1/eligibility", QUERY | changes)


def test_the_documented_answer():
    expected = {"list": "standard", "minutes": 120, "apply_by": "2027-02-26", "target_list": "2027-04-01"}
    answer = ask(players=60, entry_fee="24").json()
    assert answer.items() >= (expected | {"last_list": "2027-06-01", "report_by": "2027-03-21"}).items()
    assert (answer["fee"]["total"], answer["policy_confirmed"]) == ("115.80", False)
    assert "AFO1" in answer["arbiter"]
    assert any("Papi" in finding["message"] for finding in answer["findings"])


def test_without_a_list_the_dates_are_null_and_without_a_policy_the_notice_is_fide_s():
    answer = ask(time_control="3+0").json()
    assert [answer[key] for key in ("list", "apply_by", "target_list", "last_list")] == [None] * 4
    assert [ask(federation="ISL", norms=norms).json()["apply_by"] for norms in ("false", "true")] == [
        "2027-03-10",
        "2027-02-11",
    ]


@pytest.mark.parametrize(
    "bad", [{"federation": "XYZ"}, {"end": "2027-03-12"}, {"start": "soon"}, {"time_control": "fast"}]
)
def test_bad_input_names_its_parameter(bad):
    response = ask(**bad)
    assert (response.status_code, response.json()["detail"].split(":")[0]) == (400, *bad)


def test_one_click_makes_the_draft(cast):
    assert "Friday 26 February 2027" in Client().get("/planner/", QUERY).text
    response = signed_in(cast.organiser).post(
        "/planner/draft/", {"time_zone": "Europe/Paris"}, query_params=QUERY
    )
    draft = Tournament.objects.get()
    assert response.url == f"/events/{draft.event_id}/settings/"
    assert (draft.event.federation.code, draft.event.time_zone, draft.end_date) == (
        "FRA",
        "Europe/Paris",
        date(2027, 3, 14),
    )
    assert (draft.rating_lists, draft.time_control.notation, draft.registration) == (
        ["fide-standard"],
        "90+30",
        "draft",
    )
