"""What the pages of a round robin say about postponed games, leavers and its table."""

from datetime import timedelta

import pytest

from config.core.errors import Refused
from tests.builders import boards, section, signed_in, spaced
from tests.tournaments.test_round_robin_in_the_hall import card, get, words
from tests.tournaments.test_round_robin_play import all_published, draw, games
from tournaments.events.plans import Slot
from tournaments.models import Event
from tournaments.results import Result
from tournaments.rounds import services
from tournaments.rounds.postponing import set_day_played


def round_robin(cast, players, **settings):
    tournament = cast.tournament(players, system="round-robin", rounds=players - 1 + players % 2, **settings)
    Event.objects.update(is_public=True)
    return all_published(cast, tournament)


def page_for(user, url):
    return spaced(signed_in(user).get(url).text)


def test_a_postponed_game_is_marked_everywhere(cast):
    """Board 1 of round 1 is 1–4."""
    tournament = round_robin(cast, 4, tiebreaks=("SB",))
    first, second = games(tournament, 1)
    paths = (card(tournament, 1), "my-board/", "hall/print/boards/", "hall/print/names/")
    stamps = [get(tournament, path).wsgi_request.META["LIVE_STAMP"] for path in paths[:2]]
    set_day_played(actor=cast.arbiter, game=first, day=tournament.end_date)
    for path, stamp in zip(paths, stamps, strict=False):
        assert get(tournament, path).wsgi_request.META["LIVE_STAMP"] != stamp, path
    for path in paths:
        assert f"Postponed to {tournament.end_date.day} " in words(tournament, path), path
    assert "4<i>w</i><b>P</b>" in words(tournament, "crosstable/")
    assert "<span>4</span><i>w</i><b>P</b>" in words(tournament, "hall/print/crosstable/")

    draw(cast, [second, *games(tournament, 2), *games(tournament, 3)])
    assert "Rd 1, Player4, Pat: No result yet" in words(tournament, card(tournament, 1))
    overview = page_for(cast.arbiter, tournament.get_absolute_url())
    assert ("Round 1 of 3" in overview, "Only postponed or unfinished games" in overview) == (False, True)
    cast.score(first, Result.DRAW)
    assert "Postponed" not in words(tournament, card(tournament, 1))


@pytest.mark.parametrize("rating_list", ["unrated", "fide-standard"])
def test_a_leaver_is_warned_of_and_explained_once(cast, rating_list):
    """1 beats 6 in round 1, and leaves."""
    tournament = round_robin(cast, 6, rating_list=rating_list)
    for game in games(tournament, 1):
        cast.score(game, Result.WHITE_WINS)
    entry_url = tournament.entries.get(start_number=1).get_absolute_url()
    assert "they are removed from the standings" in page_for(cast.arbiter, entry_url)
    cast.absent(tournament, 1, withdrawn_from=2)

    standings = words(tournament, "standings/")
    assert ("Standings after round 1" in standings, "without a result" in standings) == (True, False)
    assert "after round 1?" in words(tournament, card(tournament, 2))
    assert get(tournament, "prizes/").context["after_round"] == 1
    own = words(tournament, card(tournament, 1))
    assert "Points: 0." in own
    for page in (standings, own):
        assert page.count("fewer than half") == 1
        assert ("still rated" in page) == (rating_list != "unrated")


def test_one_who_played_half_is_not_warned_of_and_forfeits_count_in_their_round(cast):
    """After two draws each, 1 leaves, and so forfeits against 3 in round 3."""
    tournament = round_robin(cast, 4)
    draw(cast, [*games(tournament, 1), *games(tournament, 2)])
    assert "struck out" not in page_for(
        cast.arbiter, tournament.entries.get(start_number=1).get_absolute_url()
    )
    cast.absent(tournament, 1, withdrawn_from=3)
    assert "Points: 1." in words(tournament, card(tournament, 3))
    draw(cast, games(tournament, 3))
    assert "Points: 2." in words(tournament, card(tournament, 3))


def test_all_rounds_are_published_at_once(cast):
    tournament, swiss = cast.tournament(4, system="round-robin"), cast.tournament(4)
    arbiter, url = signed_in(cast.arbiter), f"/tournaments/{tournament.pk}/rounds/1/"
    page = arbiter.get(url)
    assert "Publish all rounds" in page.text
    arbiter.post(f"{url}pair/", {"all": "", "seen_round": page.context["seen_round"]})
    # C.05 Annex 1, the table for four.
    assert [boards(tournament, n) for n in (1, 2, 3)] == [
        [(1, 4), (2, 3)],
        [(4, 3), (1, 2)],
        [(2, 4), (3, 1)],
    ]
    assert "Round 1: find my board" in words(tournament, "my-board/")
    assert "Publish all" not in page_for(cast.arbiter, f"/tournaments/{swiss.pk}/rounds/1/")
    for refused in (tournament, swiss):
        with pytest.raises(Refused):
            services.publish_all_rounds(actor=cast.arbiter, tournament=refused, number=1)


def test_a_round_robin_has_words_of_its_own(cast):
    tournament = round_robin(cast, 3)
    arbiter, url = signed_in(cast.arbiter), f"/tournaments/{tournament.pk}/rounds/1/by-hand/"
    page = arbiter.post(url, {"swap": games(tournament, 1)[0].pk, "reason": "They sat so."}, follow=True).text
    assert ("The colours are swapped." in page, "By the Berger table" in page) == (True, True)
    assert ("engine" in page, "bye" in page) == (False, False)
    assert "pairing-allocated bye" not in words(tournament, "")
    legend = words(tournament, "crosstable/")
    assert ("Byes:" in legend, "“free” is a round without an opponent" in legend) == (False, True)


def test_results_are_labelled_and_printed_with_halves(cast):
    tournament = round_robin(cast, 4)
    cast.score(games(tournament, 1)[0], Result.DRAW)
    assert "Your result: ½" in words(tournament, "my-board/")
    for path in ("print/standings/", "projector/standings/", "print/crosstable/", "print/boards/?round=2"):
        page = words(tournament, f"hall/{path}").replace("> ", ">").replace(" <", "<")
        assert (">½<" in page, ">0.5<" in page) == (True, False), path
    assert ",0.5" in get(tournament, "hall/download/standings.csv").text


def test_the_home_page_names_every_monthly_report_that_is_due(cast):
    start = section().start_date.replace(day=10)
    days = [start + timedelta(days=31 * month) for month in range(3)]
    dates = {"start_date": days[0], "end_date": days[-1], "schedule": tuple(map(Slot, days))}
    tournament = cast.tournament(4, system="round-robin", **dates)
    cast.approve(tournament, reason="It may go ahead.")
    cast.play(tournament, 1, 2)
    for user in (cast.arbiter, cast.organiser):
        home = page_for(user, "/")
        assert [f"Report of {day:%B}: Generate the report" in home for day in days] == [True, True, False]
