"""Games that are played on another day, and colours that turn out wrong after later rounds."""

from datetime import date, timedelta

import pytest
from django.utils import timezone

from tests.builders import boards, signed_in, spaced, table_of
from tournaments.events.plans import Slot
from tournaments.periods import part_of
from tournaments.results import Result
from trf.format.snapshot import crosstable_of
from trf.format.validator import validate


@pytest.mark.parametrize("state", [Result.PENDING, Result.ADJOURNED])
def test_a_game_of_a_short_event_is_postponed_and_listed(cast, client, state):
    tournament = cast.tournament(4)
    game, arbiter, base = (
        cast.publish(tournament, 1)[0],
        signed_in(cast.arbiter),
        tournament.get_absolute_url(),
    )
    cast.score(game, state)
    assert 'name="day"' in arbiter.get(f"{base}games/{game.pk}/").text
    page = arbiter.post(f"{base}games/{game.pk}/day/", {"day": tournament.end_date}, follow=True)
    assert page.context["open_games"] == [game]
    day = tournament.end_date
    assert f"Postponed to {day.day} {day:%b}" in spaced(client.get(f"{base}rounds/1/").text)


def test_a_postponed_game_is_reported_with_the_month_in_which_it_is_played(cast):
    year = timezone.localdate().year + 2
    days = [date(year, month, 10) for month in (1, 2, 3)]
    tournament = cast.tournament(
        4, system="round-robin", start_date=days[0], end_date=days[2], schedule=tuple(map(Slot, days))
    )
    late, other = cast.publish(tournament, 1)
    url = f"{tournament.get_absolute_url()}games/{late.pk}/day/"
    signed_in(cast.arbiter).post(url, {"day": days[1] + timedelta(days=3)})
    for game in (late, other):
        cast.score(game, Result.DRAW)
    parts = [part_of(tournament, table_of(tournament), period) for period in tournament.periods.all()]
    assert [[game.board for game in part.games] for part in parts] == [[2], [1], []]


@pytest.mark.long
def test_colours_found_wrong_two_rounds_late_are_corrected_for_rating_only(cast):
    tournament = cast.tournament(8)
    cast.approve(tournament)
    game = cast.play(tournament, 1)[0]
    cast.play(tournament, 2, 3)
    paired = [boards(tournament, number) for number in (1, 2, 3)]
    client, url = signed_in(cast.arbiter), f"{tournament.get_absolute_url()}rounds/1/by-hand/"
    sent = {"swap": game.pk, "reason": "The scoresheets", "seen_round": client.get(url).context["seen_round"]}
    assert client.post(url, sent).status_code == 302
    assert "nothing was done" in client.post(url, sent).text  # A colleague's page must not swap them back.

    assert [boards(tournament, number) for number in (1, 2, 3)] == paired
    report = cast.report(tournament)
    reported = crosstable_of(validate(bytes(report.data)).document)
    assert report.is_fit
    assert reported.encounter(1, 1)[:3] == ("win", 5, "b")
    assert table_of(tournament).encounter(1, 1)[:3] == ("win", 5, "w")
