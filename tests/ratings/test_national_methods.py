"""The figures are the worked cases of the FFE's and KNDB's rules, or are worked out beside the test."""

from datetime import date, timedelta
from decimal import Decimal

import pytest

from config.core.sheets.values import BadValue
from config.core.terms import from_texts
from ratings.rules.national import ffe_rapid
from ratings.rules.national.bands import k_for, read_bands
from ratings.rules.national.method import Event, Facts, Game, Listing, Period, State, Why
from ratings.rules.national.methods import METHODS
from ratings.rules.policy.terms import EventClass, Outline
from ratings.rules.time_control import parse_time_control

DAY, PLAYED = date(2027, 6, 30), date(2027, 6, 5)
SEVEN = range(1400, 1701, 50)


def terms_for(code, **texts):
    return from_texts(METHODS[code].terms, texts)


def rated(code, own, opponents, scores, *, event_class="championship", facts=None, day=PLAYED, **texts):
    """The result of player 0, who meets the others in turn. Scores are out of 1."""
    states = {0: own if isinstance(own, State) else State(own, games=50)}
    states |= {number: State(rating, games=50) for number, rating in enumerate(opponents, 1)}
    games = [Game(day, 0, n, Decimal(str(s)), 1 - Decimal(str(s))) for n, s in enumerate(scores, 1)]
    period = Period(max(DAY, day), [Event(1, EventClass(event_class), games)], states, facts or {})
    return METHODS[code].rate(period, terms_for(code, **texts))[0]


def wins(count, games):
    return [1] * count + [0] * (games - count)


def event_codes(code, control, ratings=(), event_class="national"):
    event = Outline(PLAYED, PLAYED, None, parse_time_control(control), EventClass(event_class))
    return [finding.code for finding in METHODS[code].check_event(event, ratings, terms_for(code))]


@pytest.mark.parametrize(
    ("own", "opponents", "won", "new"),
    [
        (None, range(1100, 1401, 50), 4, 1300),
        (1500, SEVEN, 5, 1710),
        (1500, (1450, 1500, 1550, 1600), 3, 1620),
        (1500, SEVEN, 2, 1450),
    ],
)
def test_the_ffe_s_worked_cases(own, opponents, won, new):
    assert rated("ffe-rapid", own, opponents, wins(won, len(opponents))).state[:2] == (new, "N")


@pytest.mark.parametrize(
    ("old", "performance", "games", "new"), [(1970, 2253, 7, 2090), (1270, 1128, 6, 1230)]
)
def test_the_published_cases_of_the_old_slow_rating(old, performance, games, new):
    assert ffe_rapid.to_nearest_ten(ffe_rapid.blend(old, Decimal(performance), games, 16)) == new


@pytest.mark.parametrize(
    ("opponent", "score", "counts"),
    [
        (1180, 1, True),
        (1179, 1, False),
        (1179, 0.5, True),
        (1820, 0, True),
        (1821, 0, False),
        (1821, 1, True),
    ],
)
def test_beyond_320_points_only_the_expected_result_is_dropped(opponent, score, counts):
    assert bool(rated("ffe-rapid", 1500, [opponent], [score]).counted) is counts


def test_an_officer_can_drop_upsets_too():
    assert rated("ffe-rapid", 1500, [1821], [1], keeps_upsets="").lines[0].why_not is Why.INCOMPATIBLE


def test_a_performance_is_raised_to_800():
    assert rated("ffe-rapid", 900, [900] * 7, wins(0, 7)).state.rating == 850


@pytest.mark.parametrize(("day", "rating"), [(date(2028, 8, 31), 1230), (date(2028, 9, 1), None)])
def test_six_games_wait_for_a_seventh_until_the_next_season_ends(day, rating):
    waiting = rated("ffe-rapid", State(), [1200] * 6, wins(3, 6)).state
    assert waiting[:2] == (None, "E")
    assert rated("ffe-rapid", waiting, [1400], [0.5], day=day).state.rating == rating  # (6 × 1200 + 1400) / 7


@pytest.mark.parametrize(
    ("born", "estimate"), [(2017, 799), (2016, 999), (2013, 999), (2012, 1199), (0, 1199)]
)
def test_an_opponent_without_a_rating_counts_at_the_estimate_for_their_age(born, estimate):
    meeting = ("ffe-rapid", 1000, [None], [0.5])
    assert rated(*meeting, facts={1: Facts(born)}).counted[0].opponent_rating == estimate
    assert not rated(*meeting, facts={1: Facts(born)}, counts_estimates="").counted


def test_fide_s_ratings_go_first():
    assert rated("ffe-rapid", 1500, [1500], [1], facts={0: Facts(fide_rapid=1634)}).state[:2] == (1634, "F")
    assert rated("ffe-rapid", None, SEVEN, wins(2, 7), facts={0: Facts(fide_standard=1500)}).state[:2] == (
        1450,
        "N",
    )


@pytest.mark.parametrize(
    ("control", "fits"), [("10+0", False), ("10+1", True), ("50+9", True), ("50+10", False)]
)
def test_ffe_rapid_s_time_control(control, fits):
    assert event_codes("ffe-rapid", control) == ([] if fits else ["ffe-time-control"])


@pytest.mark.parametrize(("earlier_games", "k", "new"), [(125, "5", 1208), (124, "7.5", 1212)])
def test_the_kndb_s_worked_case(earlier_games, k, new):
    result = rated("kndb", State(1200, games=earlier_games), [1100, 1200, 1350, 1000], [1, 1, 0, 1])
    assert [str(line.expected) for line in result.lines] == ["1.28", "1.00", "0.60", "1.52"]
    assert (result.k, result.state.rating, result.state.games) == (Decimal(k), new, earlier_games + 4)
    assert str(result.working[0]).startswith(f"1200 + {k} × (6 − 4.40) = {new}")


@pytest.mark.parametrize(
    ("control", "fits"),
    [
        ("80+60", True),
        ("50/90, 30", True),
        ("50/90, 29", False),
        ("50/89, 60", False),
        ("60+60", True),
        ("59+60", False),
    ],
)
def test_draughts_needs_90_minutes_for_50_moves_and_120_for_the_game(control, fits):
    assert event_codes("kndb", control) == ([] if fits else ["kndb-time-control"])


@pytest.mark.parametrize(
    ("with_rating", "event_class", "counts"),
    [(10, "national", False), (11, "national", True), (10, "provincial", True), (10, "international", True)],
)
def test_a_national_tournament_counts_if_more_than_half_are_rated(with_rating, event_class, counts):
    field = [1200] * with_rating + [None] * (20 - with_rating)
    first = rated("kndb", field[0], field[1:], wins(19, 19), event_class=event_class).lines[0]
    assert first.why_not is (None if counts else Why.FIELD_UNRATED)
    assert event_codes("kndb", "80+60", field, event_class) == ([] if counts else ["kndb-field-unrated"])


def test_an_international_event_gives_no_games_towards_a_first_rating():
    assert len(rated("kndb", State(), [1200, 1200], [1, 1], event_class="national").counted) == 2
    assert not rated("kndb", State(), [1200, 1200], [1, 1], event_class="international").counted


@pytest.mark.parametrize("who", [0, 1])
@pytest.mark.parametrize(
    ("facts", "why"),
    [
        (Facts(member_until=PLAYED.toordinal()), None),
        (Facts(member_until=PLAYED.toordinal() - 1), Why.NOT_MEMBERS),
        (Facts(is_expatriate=True), Why.EXPATRIATE),
    ],
)
def test_both_must_be_members_who_do_not_live_abroad(who, facts, why):
    assert rated("kndb", 1200, [1200], [1], facts={who: facts}).lines[0].why_not is why


def test_the_tenth_game_gives_a_first_rating():
    nine = rated("kndb", State(), [1000] * 9, wins(6, 9)).state
    assert nine.rating is None
    assert rated("kndb", nine, [1100], [1]).state.rating == 1010 + 149  # Table B at 70%


@pytest.mark.parametrize(
    ("games", "days_ago", "listing"),
    [
        (9, [1] * 9, Listing.NONE),
        (10, [1] * 10, Listing.ALPHABETICAL),
        (24, [1] * 24, Listing.ALPHABETICAL),
        (25, [1] * 6, Listing.RANKED),
        (25, [1] * 5, Listing.ALPHABETICAL),
        (25, [729] + [1] * 5, Listing.RANKED),
        (25, [730] + [1] * 5, Listing.ALPHABETICAL),
    ],
)
def test_each_listing_threshold_from_both_sides(games, days_ago, listing):
    state = State(1200, games=games, recent=tuple(DAY.toordinal() - each for each in days_ago))
    assert METHODS["kndb"].listing(state, Facts(), DAY, terms_for("kndb")) is listing
    assert METHODS["kndb"].listing(state, Facts(is_expatriate=True), DAY, terms_for("kndb")) is Listing.NONE


@pytest.mark.parametrize(("last_game", "rating"), [(date(2022, 6, 30), 1200), (date(2022, 6, 29), None)])
def test_a_rating_lapses_after_five_years(last_game, rating):
    assert (
        rated("kndb", State(1200, games=40, recent=(last_game.toordinal(),)), [], []).state.rating == rating
    )


def test_the_yearly_list_includes_its_own_day_and_an_interim_one_does_not():
    kndb = METHODS["kndb"]
    days = kndb.list_days(2027, terms_for("kndb"))
    assert {str(day): is_interim for day, is_interim in days.items()} == {
        "2027-01-01": True,
        "2027-04-01": True,
        "2027-06-30": False,
        "2027-10-01": True,
    }
    assert kndb.last_day_counted(DAY, is_interim=False) == DAY
    assert kndb.last_day_counted(DAY, is_interim=True) == DAY - timedelta(days=1)


def test_gains_can_stop_at_the_performance_plus_30():
    # Forty draws with 1220 would give 1200 + 100 × 40 × (1 − 0.94) = 1440.
    games = ("kndb", 1200, [1220] * 40, [0.5] * 40)
    assert rated(*games, bands="100").state.rating == 1440
    assert rated(*games, bands="100", gain_limit="30").state.rating == 1250


def test_a_club_list_caps_the_gap_and_rounds_once():
    result = rated("k-factor", 2000, [1400, 2000, 2000], [1, 0.5, 0.5], bands="25")
    assert (result.change, result.state.rating) == (Decimal(2), 2002)  # 25 × (1 − 0.92)


def test_a_child_can_start_from_a_rating_for_their_age():
    start = {"start_by_age": "0: 600, 14: 800, 19: 0", "bands": "40"}
    ratings = [
        rated("k-factor", State(), [600], [1], facts={0: Facts(born)}, **start).state.rating
        for born in (2014, 2008)
    ]
    assert ratings == [620, None]


def test_bands_have_strict_and_inclusive_ends():
    bands = read_bands("games < 30: 40\nAge <= 18, rating < 2300: 32,5\n\n20")
    cases = [(29, 40, 1500), (30, 18, 2299), (30, 18, 2300), (30, 19, 1500), (30, None, 1500)]
    assert [k_for(bands, games=g, age=a, rating=r) for g, a, r in cases] == [40, Decimal("32.5"), 20, 20, 20]


@pytest.mark.parametrize(
    ("text", "message"), [("games < 30: 40", "End with"), ("20\nelo < 5: 10", "Line 2"), ("0", "Line 1")]
)
def test_a_bad_band_is_named(text, message):
    with pytest.raises(BadValue, match=message):
        read_bands(text)
