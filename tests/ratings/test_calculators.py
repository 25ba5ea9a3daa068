import pytest

from tests.builders import spaced

pytestmark = pytest.mark.usefixtures("db")

EXAMPLE = {
    "rating": 2200,
    "k": 20,
    "list": "standard",
    "games": "2080 1\n2150,1\n\n2180\t1\n2120 ½\n2050 0,5\n0 1\n2300 +",
}


def test_the_rating_calculator_shows_fide_s_figure_and_the_logistic_one(client):
    page = client.get("/calculators/", EXAMPLE).text
    for words in (
        "2200 → 2219",
        "20 × (4 − 3.07) = +18.60",
        "logistic estimate: 2218",
        "opponent is unrated",
    ):
        assert words in page


@pytest.mark.parametrize("line", ["2080", "208 1", "2080 2", "strong 1"])
def test_a_bad_line_is_named(client, line):
    assert "Line 2 should be" in client.get("/calculators/", EXAMPLE | {"games": f"2000 1\n{line}"}).text


def test_the_first_rating_calculator_pools_events(client):
    games = "2026-03\n1900 0\n1850 0\n2026-06\n1600 1\n1650 0.5\n1700 0\n2026-11\n1750 0\n1700 0"
    page = client.get("/calculators/first-rating/", {"games": games}).text
    assert "First rating 1612" in page
    assert "first event is disregarded" in page
    assert (
        "2 more games" in client.get("/calculators/first-rating/", {"games": "1600 1\n1650 0\n1700 0"}).text
    )


@pytest.mark.parametrize(
    ("control", "words"),
    [
        ("8+3", "at most 15"),
        ("90+30", "at most 3. It allows norms"),
        ("3+0", "Not rated"),
        ("x", "not a time control"),
    ],
)
def test_the_time_control_calculator(client, control, words):
    assert words in spaced(client.get("/calculators/time-control/", {"time_control": control}).text)
