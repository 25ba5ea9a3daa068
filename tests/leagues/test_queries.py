"""A larger league takes no more queries, and a page reads a division's games once."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.builders import signed_in
from tests.leagues.season import NAMES, League, division_plan
from tournaments.changes import outdate
from tournaments.data.round_queries import games_of_each
from tournaments.events.registration import apply
from trf.desk.models import Docket

pytestmark = pytest.mark.long


def league_of(cast, size):
    plans = (division_plan(f"D{level}", level, days_ahead=-1) for level in range(1, size + 1))
    league = League(cast, *plans, teams=(), has_fixtures=False)
    for at, division in enumerate(league.divisions):
        for name in NAMES[2 * at : 2 * at + 2]:
            league.add(name, division)
    league.publish()
    return league


def after_a_change(client, league, route, key):
    url = reverse(route, args=[key])
    client.get(url)
    outdate(league.division)
    with CaptureQueriesContext(connection) as queries:
        assert client.get(url).status_code == 200
    return [each["sql"] for each in queries]


def test_more_divisions_and_players_add_no_queries(cast):
    client, routes = signed_in(cast.organiser), ("event", "entries", "payments", "event_calendar")
    small, large = (
        {route: len(after_a_change(client, league, route, league.event.pk)) for route in routes}
        for league in (league_of(cast, 1), league_of(cast, 3))
    )
    assert large == small


def test_the_overview_of_a_division_takes_one_snapshot(cast):
    league = league_of(cast, 1)
    queries = after_a_change(signed_in(cast.arbiter), league, "tournament", league.division.pk)
    assert sum('"nobody_came"' in each for each in queries) == 1


def test_the_overview_works_out_the_facts_and_the_application_once(cast):
    league = league_of(cast, 1)
    apply(actor=cast.organiser, tournament=league.division)
    queries = after_a_change(signed_in(cast.arbiter), league, "tournament", league.division.pk)
    assert Docket.objects.filter(duty_code="decide").count() > 1  # One for each month.
    assert sum('"has_arbiter"' in each for each in queries) == 1
    checks = sum('FROM "federations_registeredarbiter"' in each for each in queries)
    assert checks == 2  # For the report to come, and for the officer's decision.


def test_the_kept_matches_follow_a_card(transactional_db, cast, django_assert_num_queries):
    league = league_of(cast, 2)

    def waiting():
        tables = games_of_each(league.divisions)
        return [sum(game.result.is_open for game in tables[each.pk].games) for each in league.divisions]

    assert waiting() == [2, 2]  # Two teams meet twice.
    with django_assert_num_queries(2):  # The revisions, and the mark of the last restore.
        assert waiting() == [2, 2]
    league.enter()
    assert waiting() == [1, 2]
