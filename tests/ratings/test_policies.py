"""The figures are those of the federations' own texts, and the dates are counted from them on a calendar."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from config.core.sheets.values import BadValue
from config.core.terms import from_texts
from ratings.rules.policy.checks import is_licence_number, needs_licence
from ratings.rules.policy.dates import notice_for, reporting_for
from ratings.rules.policy.fees import Payer, fee_for
from ratings.rules.policy.shipped import SHIPPED
from ratings.rules.policy.spans import read_span
from ratings.rules.policy.terms import EventClass, Outline, Policy
from ratings.rules.time_control import FideList, parse_time_control

OPEN = Outline(date(2027, 3, 13), date(2027, 3, 14), FideList.STANDARD, parse_time_control("90+30"))
RAPID = replace(OPEN, fide_list=FideList.RAPID, control=parse_time_control("15+10"))
NATIONAL = replace(RAPID, fide_list=None)


def shipped(code, edition=-1):
    return from_texts(Policy, list(SHIPPED[code].values())[edition], federation=code)


FRANCE = shipped("FRA")


@pytest.mark.parametrize(
    ("code", "event", "last_day"),
    [
        ("FRA", NATIONAL, "03-03"),
        ("FRA", OPEN, "02-26"),
        ("FRA", RAPID, "02-26"),
        ("FRA", replace(OPEN, highest_rating=2700, highest_female_rating=2500), "02-26"),
        ("FRA", replace(OPEN, highest_rating=2701), "02-13"),
        ("FRA", replace(RAPID, highest_female_rating=2501), "02-13"),
        ("FRA", replace(OPEN, norms=True, highest_rating=2701), "02-01"),
        ("GER", OPEN, "01-30"),
        ("NED", OPEN, "02-13"),
        ("ENG", OPEN, "03-04"),  # Saturday the 6th, less Friday and Thursday.
        ("ENG", replace(OPEN, norms=True), "02-09"),
        ("BEL", OPEN, "02-21"),
        ("BEL", replace(OPEN, norms=True), "01-27"),
        ("NOR", OPEN, "03-05"),
        ("NOR", replace(OPEN, norms=True), "02-06"),
        ("SWE", OPEN, "03-03"),
        ("TUR", replace(OPEN, event_class=EventClass.LOCAL), "02-13"),
        ("TUR", OPEN, "12-13"),
        ("TUR", replace(OPEN, event_class=EventClass.INTERNATIONAL), "11-13"),
    ],
)
def test_notice(code, event, last_day):
    assert f"{notice_for(shipped(code), event).federation:%m-%d}" == last_day


def test_fide_s_notice_holds_where_it_is_the_longer():
    assert notice_for(shipped("SWE"), replace(OPEN, norms=True)).apply_by == date(2027, 2, 11)
    assert notice_for(FRANCE, replace(OPEN, highest_rating=2701)).apply_by == date(2027, 2, 11)
    assert notice_for(shipped("ITA"), OPEN).apply_by == date(2027, 3, 10)


@pytest.mark.parametrize(
    ("policy", "day"), [(FRANCE, 21), (shipped("NED"), 28), (shipped("ITA"), 22), (Policy(), 21)]
)
def test_report_deadline(policy, day):
    assert reporting_for(policy, OPEN.end, is_for_fide=True).report_by == date(2027, 3, day)


def test_a_month_before_the_31st_is_the_last_day_of_a_shorter_one():
    assert read_span("1 month").before(date(2027, 3, 31)) == date(2027, 2, 28)
    with pytest.raises(BadValue):
        read_span("a fortnight")


FIELD = [*[Payer(Decimal(30))] * 38, *[Payer(Decimal(30), "IM")] * 2, *[Payer(Decimal(15))] * 20]


@pytest.mark.parametrize(
    ("event", "options", "total"),
    [
        (OPEN, {}, "115.80"),
        (OPEN, {"applied_late": True}, "130.80"),
        (replace(OPEN, norms=True), {}, "150.80"),
        (NATIONAL, {"applied_late": True}, "0.00"),
        (replace(OPEN, event_class=EventClass.FEDERAL), {}, "0.00"),
    ],
)
def test_french_fees(event, options, total):
    assert str(fee_for(FRANCE, event, FIELD, **options).total) == total


@pytest.mark.parametrize(
    ("mean", "each"), [(2229, 3), (2230, 6), (2379, 6), (2380, 12), (2600, 20), (2700, 30)]
)
def test_german_round_robins_pay_by_their_mean_rating(mean, each):
    players = [Payer(Decimal(0), rating=mean + step) for step in (-50, 0, 0, 50)]
    assert fee_for(shipped("GER"), replace(OPEN, is_round_robin=True), players).total == 4 * each


def test_german_rapid_is_free_until_2026_and_a_late_report_is_fined():
    assert [fee_for(shipped("GER", edition), RAPID, FIELD).total for edition in (0, 1)] == [0, 180]
    assert fee_for(shipped("GER"), OPEN, FIELD, late_reports=1).total == 240


@pytest.mark.parametrize(
    ("event", "licences", "grade"),
    [
        (OPEN, ("A",), "AFO1"),
        (replace(NATIONAL, control=parse_time_control("50+10")), ("A",), "AFO1"),
        (RAPID, ("A", "B"), "AFO1"),
        (replace(NATIONAL, is_round_robin=True), ("A", "B"), "AFC"),
        (replace(RAPID, is_round_robin=True), ("A", "B"), "AFO1"),
        (replace(NATIONAL, event_class=EventClass.SCHOOL), ("A", "B"), "AFJ"),
        (replace(OPEN, norms=True), ("A",), "AFE1"),
        (replace(RAPID, event_class=EventClass.CHAMPIONSHIP), ("A",), "AFE2"),
    ],
)
def test_french_licences_and_grades(event, licences, grade):
    assert (FRANCE.licences_for(event), FRANCE.grade_for(event)) == (licences, grade)


def test_who_needs_a_french_licence_and_what_its_number_is():
    needs = [needs_licence(FRANCE, *each) for each in (("FRA", 1), ("FID", 1), ("GER", None), ("GER", 1))]
    assert needs == [True, True, True, False]
    assert [is_licence_number(FRANCE, each) for each in ("K12345", "AB1234", "112345", "K1234")] == [
        True,
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(
    ("born", "category"),
    [
        (2019, "U8"),
        (2018, "U10"),
        (2017, "U10"),
        (2016, "U12"),
        (2007, "U20"),
        (2006, "Senior"),
        (1977, "Senior"),
        (1976, "S50"),
        (1962, "S50"),
        (1961, "S65"),
    ],
)
def test_french_age_categories_hold_from_september_to_august(born, category):
    assert {FRANCE.age_category(born, day) for day in (date(2026, 9, 1), date(2027, 8, 31))} == {category}
    assert FRANCE.age_category(2018, date(2026, 8, 31)) == "U8"
