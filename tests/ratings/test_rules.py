import json
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

from ratings.rules import eligibility
from ratings.rules.deadlines import last_day_to_register, list_dates, notice_days
from ratings.rules.findings import Finding, grouped
from ratings.rules.names import is_same_name
from ratings.rules.people import Arbiter, Licence
from ratings.rules.time_control import FideList, Period, TimeControl, TimeControlError, parse_time_control
from tests.outside import case_path, given_case, rating_cases
from tests.samples import codes

DAY = date(2027, 3, 15)


def control_of(given):
    return TimeControl(
        tuple(Period(60 * p["minutes"], p["increment_seconds"], p["moves"]) for p in given["periods"])
    )


@pytest.mark.parametrize("case", rating_cases("time_control"))
def test_the_list_that_a_game_counts_for(case):
    given, expected = given_case(case)
    control = control_of(given)
    assert control.minutes == expected["minutes_for_60_moves"]
    approved = given.get("qc_approved_fast_standard", False)
    assert control.list_for_game(*given["ratings"], approved=approved) == expected["rated_as"]


@pytest.mark.parametrize("case", rating_cases("playing_day"))
def test_twelve_hours_a_day(case):
    given, expected = given_case(case)
    findings = eligibility.check_playing_days(
        control_of(given), FideList.STANDARD, [DAY] * given["rounds_that_day"]
    )
    assert codes(findings) == ([] if expected["within_12_hours"] else ["too-many-hours-a-day"])


@pytest.mark.parametrize("case", rating_cases("registration"))
def test_notice(case):
    given, expected = given_case(case)
    days = notice_days(
        FideList(given["list"]),
        norms=given["offers_norms"],
        highest_rating=given["highest_rating"],
        highest_female_rating=given["highest_female_rating"] or 0,
    )
    assert days == expected["days"]
    assert last_day_to_register(date.fromisoformat(given["start"]), days).isoformat() == expected["last_day"]


@pytest.mark.parametrize(
    ("today", "code"), [(date(2027, 3, 12), "notice-due"), (date(2027, 3, 13), "notice-missed")]
)
def test_the_last_day_to_register_still_counts(today, code):
    assert codes(eligibility.check_notice(DAY, 3, today)) == [code]


@pytest.mark.parametrize(("fide_list", "limit"), [(FideList.RAPID, 15), (FideList.BLITZ, 30)])
def test_rounds_a_day(fide_list, limit):
    assert not list(eligibility.check_playing_days(None, fide_list, [DAY] * limit))
    assert codes(eligibility.check_playing_days(None, fide_list, [DAY] * (limit + 1))) == [
        "too-many-rounds-a-day"
    ]


@pytest.mark.parametrize(
    ("text", "periods"),
    [
        ("90+30", [Period(5400, 30)]),
        ("90 minutes + 30 seconds per move", [Period(5400, 30)]),
        ("40/90+30, 30+30", [Period(5400, 30, 40), Period(1800, 30)]),
        ("2.5", [Period(150)]),
    ],
)
def test_time_controls_as_people_type_them(text, periods):
    control = parse_time_control(text)
    assert list(control.periods) == periods
    assert parse_time_control(control.notation) == control


@pytest.mark.parametrize("text", ["fast", "0+2", "5400+30", "90, 30", "40/90", "0/90, 30", "1,1,1,1,1,1"])
def test_what_is_no_time_control(text):
    with pytest.raises(TimeControlError):
        parse_time_control(text)


def test_minutes_are_exact():
    assert parse_time_control("2.5+1").minutes == Decimal("3.5")


@pytest.mark.parametrize(
    ("arbiters", "expected"),
    [
        ([Arbiter("A", True, "NA", 1, Licence.ACTIVE)], []),
        ([Arbiter("A", False, "NA", 1, Licence.ACTIVE)], ["chief-arbiter-missing"]),
        ([Arbiter("A", True, "NA", 1, Licence.NONE)], ["arbiter-not-licensed"]),
        ([Arbiter("A", True)], ["arbiter-licence-unknown", "arbiter-id-missing"]),
    ],
)
def test_arbiters(arbiters, expected):
    assert codes(eligibility.check_arbiters(arbiters)) == expected


def test_a_norm_event_needs_more():
    national = [Arbiter("A", True, "NA", 1, Licence.ACTIVE)]
    findings = eligibility.check_norm_conditions(
        parse_time_control("60+30"), FideList.STANDARD, [DAY] * 3, national
    )
    assert codes(findings) == ["norms-time-control", "norms-rounds-a-day", "norms-chief-arbiter"]


def test_findings_survive_storage_and_group_by_kind():
    findings = [
        eligibility.ROUND_UNDATED(round=2),
        *eligibility.check_fide_ids([(1, "A 100%", None), (2, "B", None)]),
    ]
    stored = [Finding.from_json(finding.to_json()) for finding in findings]
    assert str(stored[1].message) == "Player 1, A 100%, has no FIDE ID."
    assert [codes(group) for group in grouped(stored)] == [["fide-id-missing"] * 2, ["round-date-missing"]]


@pytest.mark.parametrize("case", rating_cases("list_dates"))
def test_list_dates(case):
    given, expected = given_case(case)
    dates = list_dates(date.fromisoformat(given["end"]), official_fide_event=given["official_fide_event"])
    assert list(map(str, dates)) == [
        expected[key] for key in ("earliest_list", "target_list", "last_possible_list")
    ]


def test_an_official_event_may_end_on_the_eve_of_a_list():
    assert list_dates(date(2026, 12, 31), official_fide_event=True).earliest == date(2027, 1, 1)


def test_every_kind_of_reference_case_has_a_test():
    kinds = {case["kind"] for case in json.loads(case_path("rating-cases.json").read_text())["cases"]}
    tests = "".join(path.read_text() for path in Path(__file__).parent.glob("test_*.py"))
    assert {kind for kind in kinds if f'rating_cases("{kind}")' not in tests} == set()


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Müller, Jörg", "Mueller, Joerg", True),
        ("Łukasz Wróblewski", "Wroblewski, Lukasz Jan", True),
        ("O'Neill, P.", "ONeill, Patrick", True),
        ("Muller, Jorg", "Muller, Anna", False),
        ("Ivanov, Ivan", "Ivanov, Sergey", False),
        ("Kumar, Anil", "Sharma, Anil K", False),
        ("De Vries, Dennis", "De Vries, Anna", False),
        ("A, B", "Aalto, Bo", False),
    ],
)
def test_whether_two_names_are_one_person_s(one, other, same):
    assert is_same_name(one, other) is same
