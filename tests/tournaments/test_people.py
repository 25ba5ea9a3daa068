"""The search for players, and their public records."""

from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from config.core.changelog import key_of
from ratings.charts import dated_chart
from ratings.federations.models import Federation
from ratings.ledger.models import Person
from ratings.ledger.recording import Played, Source, record_games
from ratings.ledger.services import create_list
from ratings.rules.deadlines import months_after
from tests.builders import person, signed_in, spaced
from tests.ratings.keeper import Keeper
from tests.trf.desk import at, on
from tournaments.changes import outdate
from tournaments.crosstable import Birth
from tournaments.data.rounds import Round
from tournaments.models import Event
from tournaments.people import search
from tournaments.people.tallies import Tally
from tournaments.people.tasks import store_final_tables
from tournaments.results import Outcome, Result
from trf.desk.services import decide_on_report
from trf.reports.models import Submission

NETTLE = person(1, family_name="O’Nettle", given_name="Zoë", rating=2000, k_factor=20)


def event(cast, *people, name="Lantern Weekend", is_public=True, **settings):
    tournament = cast.tournament(event={"name": name}, **settings)
    entries = [cast.enter(tournament, each) for each in people]
    Event.objects.filter(pk=tournament.event_id).update(is_public=is_public)
    for each in entries:
        each.refresh_from_db()
    return tournament, entries


def seat(tournament, number, *games, state="published"):
    """Each game is White's entry, Black's and the result."""
    tournament.rounds.filter(number=number).update(state=state)
    paired = tournament.rounds.get(number=number)
    for board, (white, black, result) in enumerate(games, 1):
        paired.games.create(board=board, white=white, black=black, result=result)
    outdate(tournament)
    return paired


def record(person_id, **query):
    return Client().get(f"/people/{person_id}/", query)


def points(person_id):
    tournaments = Client().get(f"/api/v1/people/{person_id}").json()["tournaments"]
    return [(each["name"], each["points"]) for each in tournaments]


def found(text):
    names = [each["name"] for each in Client().get("/api/v1/people", {"q": text}).json()["items"]]
    assert [each.name for each, _hints in Client().get("/people/", {"q": text}).context["people"]] == names
    return names


def test_the_search_ignores_order_accents_and_apostrophes(cast, monkeypatch):
    others = [person(n, family_name=name) for n, name in enumerate(("Oliver", "Collins", "Molina", "Li"), 2)]
    _tournament, [zoe, *_others] = event(cast, NETTLE, *others)
    for text in ("onettle", "zoe o'nettle", "NETTLE, Zoë"):
        assert found(text) == ["O’Nettle, Zoë"]
    assert found("zoe oliver") == found("%") == []
    assert found("li") == ["Li, Pat", "Collins, Pat", "Molina, Pat", "Oliver, Pat"]
    link = f'href="/people/{zoe.person_id}/"'
    assert link in Client().get("/?q=onettle").text

    monkeypatch.setattr(search, "MOST_FOUND", 2)
    assert found("li") == ["Li, Pat", "Collins, Pat"]
    assert Client().get("/api/v1/people?q=li").json()["has_more"]

    Person.objects.filter(pk=zoe.person_id).update(is_searchable=False)
    assert found("onettle") == []
    assert "noindex" in record(zoe.person_id).text
    Event.objects.update(is_listed=False)
    assert found("li") == []
    Person.objects.filter(pk=zoe.person_id).update(is_anonymised=True)
    assert record(zoe.person_id).status_code == 404


def test_only_what_is_public_shows(cast):
    keeper = Keeper(
        cast, create_list(actor=cast.officer, federation=cast.federation, name="Club", method_code="k-factor")
    )
    keeper.load("ID;Name;Rating\n7;Unpublished, Ursula;1543\n8;Unseen, Uma;1612")
    keeper.record("secret match", str(timezone.localdate() - timedelta(days=70)), (7, 8, 1))
    keeper.preview()
    ursula, uma = Person.objects.order_by("national_id")
    private = {"birth": Birth(1987, 6, 5), "email": "zoe@example.org", "phone": "0470123456"}
    zoe = person(1, family_name="Nettle", **private)
    tournament, [own, rival, guess] = event(cast, zoe, person(2), person(3, fide_id=None, national_id="7"))
    seat(tournament, 1, (own, rival, ""), state=Round.State.DRAFT)
    _draft, [again, only_there] = event(
        cast,
        person(1, family_name="Nettle", club="Secret Club"),
        person(4),
        name="Secret Cup",
        is_public=False,
        days_ahead=90,
    )
    hidden, pair = event(cast, zoe, person(5), name="Secret Blitz", days_ahead=80)
    seat(hidden, 1, (*pair, "1-0"))
    assert "Player5" in record(own.person_id).text
    Event.objects.filter(pk=hidden.event_id).update(hidden="administrator")
    assert (again.person_id, guess.person_id) == (own.person_id, ursula.pk)

    for client in (Client(), signed_in(cast.organiser)):
        page = client.get(f"/people/{own.person_id}/").text
        assert "Lantern Weekend" in page
        for secret in ("Secret", "1987", "zoe@", "0470123456", "Player2", "Player5"):
            assert secret not in page
    assert points(own.person_id) == [("Lantern Weekend", "0")]
    for nobody in (only_there.person_id, pair[1].person_id, uma.pk, 10**9):
        assert record(nobody).status_code == Client().get(f"/api/v1/people/{nobody}").status_code == 404
    assert found("player4") == found("player5") == found("unseen") == found("unpublished") == []
    # Typing an ID into an entry tells nothing about the register.
    page = record(ursula.pk).text
    assert "Player3" in page
    assert not any(secret in page for secret in ("Ursula", "1543", "Secret Match", "Uma"))

    keeper.publish()
    assert found("unseen") == ["Unseen, Uma"]
    assert points(uma.pk) == [("Secret Match", "0")]
    assert (
        record(uma.pk).context["ratings"][0].latest[1]
        == keeper.rating_list.published.get().rows.get(person=uma).rating
    )


def test_results_and_the_forecast_across_events_federations_and_merges(cast):
    rival, third = person(2, rating=2000), person(3, rating=2000)
    month = (months_after(timezone.localdate(), 3) - timezone.localdate()).days
    first, [zoe, two, three] = event(cast, NETTLE, rival, third, days_ahead=month, rounds=4)
    seat(first, 1, (zoe, two, "1-0"))
    seat(first, 2, (three, zoe, "-/+"))
    seat(first, 3, (two, three, "1-0")).byes.create(entry=zoe, kind=Outcome.HALF_BYE)
    second, [again, twin] = event(
        cast, NETTLE, person(2, fide_id=None, rating=2000), name="Abroad", days_ahead=month + 9
    )
    seat(second, 1, (twin, again, "1/2-1/2"))
    seat(second, 2, (again, twin, "1-0"))
    abroad = Person.objects.create(
        federation=Federation.objects.get(code="ISL"),
        name="Nettle",
        name_key="onettle",
        fide_id=NETTLE.fide_id,
    )
    second.entries.filter(pk=again.pk).update(person=abroad)
    Person.objects.filter(pk=twin.person_id).update(merged_into=two.person_id)

    assert found("onettle") == ["O’Nettle, Zoë"]
    assert record(twin.person_id).url == f"/people/{two.person_id}/"
    assert points(zoe.person_id) == points(abroad.pk) == [("Abroad", "1.5"), ("Lantern Weekend", "2.5")]
    page = record(zoe.person_id)
    assert (page.context["as_white"], page.context["as_black"]) == (Tally(2, 0, 0), Tally(0, 1, 0))
    assert [(each.person_id, each.tally) for each in page.context["opponents"]] == [
        (two.person_id, Tally(2, 1, 0))
    ]
    # Three games between equals: 20 × (2½ − 1½).
    [outlook] = page.context["outlooks"]
    assert (outlook.month, outlook.change.new_rating) == (months_after(timezone.localdate(), 4), 2020)
    assert "Forecast, not an official rating" in page.text
    assert "Half-point bye" in page.text
    assert "Player3" in page.text
    assert "Player3" not in record(zoe.person_id, against=two.person_id).text


def test_a_newcomer_s_games_are_pooled_in_a_fixed_number_of_queries(cast):
    counts = []
    for number, system in enumerate(("dutch", "round-robin", "dutch", "round-robin", "dutch")):
        tournament, [new, rated, _third] = event(
            cast,
            person(1, rating=None),
            person(2, rating=1800),
            person(3),
            system=system,
            days_ahead=60 + 4 * number,
        )
        seat(tournament, 1, (new, rated, "1/2-1/2"))
        with CaptureQueriesContext(connection) as queries:
            [outlook] = record(new.person_id).context["outlooks"]
        counts.append(len(queries))
        assert outlook.first.games_to_go == 4 - number
    assert outlook.first.published == 1800  # Half the points against 1800.
    assert counts[1] >= counts[2] >= counts[3] >= counts[4]


def test_points_follow_the_system(cast):
    """The win against someone who left a round robin early is struck out (C.05 6.6)."""
    tournament, [one, two, three, four] = event(cast, *map(person, (1, 2, 3, 4)), system="round-robin")
    seat(tournament, 1, (one, four, "1-0"), (two, three, "1-0"))
    seat(tournament, 2, (four, three, "-/+"), (one, two, "1/2-1/2"))
    seat(tournament, 3, (two, four, "+/-"), (three, one, "0-1"))
    assert points(one.person_id) == [("Lantern Weekend", "1.5")]
    assert "Struck out" in record(one.person_id).text

    type(tournament).objects.update(play="finished")
    store_final_tables()
    assert "Place 3 of 4" in record(three.person_id).text
    with CaptureQueriesContext(connection) as queries:
        assert points(one.person_id) == [("Lantern Weekend", "1.5")]
    assert not any("rounds_bye" in each["sql"] for each in queries)

    tournament.rounds.get(number=2).games.filter(white=one).update(result="1-0")
    outdate(tournament)
    assert "Place" not in record(three.person_id).text
    assert points(one.person_id) == [("Lantern Weekend", "2")]


def test_a_reported_game_shows_once(cast):
    played = cast.finished()
    decide_on_report(actor=cast.officer, report=cast.submit(played), accept=True)
    own = played.entries.get(fide_id=90_000_001).person
    assert own.federation.batches.filter(count=6).exists()
    assert record(own.pk).context["total"].games == 3

    uploaded, _entries = event(cast, name="Uploaded", system="elsewhere", days_ahead=70)
    day, players = (
        uploaded.end_date,
        [Person(name=own.name, fide_id=own.fide_id), Person(name="Guest, Gus", fide_id=90_000_077)],
    )
    win = Played(day, 0, 1, Decimal(1), Decimal(0), 2290, 2100)
    source = Source(key_of(uploaded.periods.get()), "Uploaded", "", "national", day)
    for code, games in (("fide-standard", [win] * 3), ("fide-standard", [win]), ("club", [win, win])):
        record_games(cast.officer, cast.federation, code, source, players, games)
    assert record(own.pk).context["total"].games == 5
    assert points(own.pk)[0] == ("Uploaded", "2")
    assert found("gus") == ["Guest, Gus"]

    Event.objects.filter(pk=uploaded.event_id).update(is_public=False)
    assert record(own.pk).context["total"].games == 3
    assert found("gus") == []


@pytest.mark.long
def test_norms_add_up_towards_a_title(cast):
    """Nine draws against 2290 are a WIM norm, if three opponents are WIM."""
    field = [
        person(
            n,
            rating=2290,
            sex="w",
            title="WIM" if n in (2, 3, 4) else "FM",
            federation=("GER", "FRA", "ESP")[n % 3],
        )
        for n in range(1, 11)
    ]
    tournament, [seeker, holder, *_rest] = event(cast, *field, rounds=9, system="round-robin", norms=True)
    for number in range(1, 10):
        if not tournament.rounds.get(number=number).is_published:
            cast.publish(tournament, number)
        for game in tournament.rounds.get(number=number).games.all():
            cast.score(game, Result.DRAW)
    assert "still being worked out" in record(seeker.person_id).text
    store_final_tables()
    page = spaced(record(seeker.person_id).text)
    assert "Norms towards the WIM title" in page
    assert "9 of 27 games" in page
    assert "performance of 2290" in page
    assert "Each full point above the score needed" in page
    assert record(holder.person_id).context["titles"] == []


def test_a_chart_spaces_ratings_by_their_days():
    chart = dated_chart([(date(2026, 1, 1), 1500), (date(2026, 1, 11), 1550), (date(2026, 4, 11), 1600)])
    (left, low, _first), (x, y, crowded), (right, high, last) = chart.points
    assert x - left == (right - left) // 10
    assert low - y == y - high
    assert (crowded, last) == ("", "04/26")


def test_the_forecast_names_the_list_that_a_report_can_still_reach(cast, time_machine):
    """April's list closes on 29 March, and June's is the third and last (B.02 7.1.3, 9.1)."""
    time_machine.move_to(at("2027-01-04"))
    tournament = cast.tournament(system="round-robin", **on("2027-03-05"))
    for number in (1, 2):
        cast.enter(tournament, person(number, rating=2000))
    cast.approve(tournament)
    [game] = cast.play(tournament, 1)
    Event.objects.update(is_public=True)

    def months(day):
        time_machine.move_to(at(day))
        return [each.month.month for each in record(game.white.person_id).context["outlooks"]]

    days = ("2027-03-29", "2027-03-30", "2027-04-10", "2027-05-29", "2027-05-30")
    assert list(map(months, days)) == [[4], [5], [5], [6], []]
    time_machine.move_to(at("2027-03-20"))
    decide_on_report(actor=cast.officer, report=cast.submit(tournament), accept=True)
    assert months("2027-03-30") == [5]
    Submission.objects.update(state="sent", sent_at=at("2027-03-29"))
    assert (months("2027-03-30"), months("2027-04-01")) == ([4], [])
    Submission.objects.update(state="rated", sent_at=at("2027-04-02"), rated_on_list=date(2027, 4, 1))
    assert months("2027-04-03") == []


def test_a_later_list_carries_on_from_the_earlier_forecast(cast):
    """Each win against an equal is 20 × ½, since both are worked out from the rating as entered."""
    for step in (3, 4):
        ahead = (months_after(timezone.localdate(), step) - timezone.localdate()).days
        tournament, [zoe, rival] = event(cast, NETTLE, person(2, rating=2000), days_ahead=ahead)
        seat(tournament, 1, (zoe, rival, "1-0"))
    page = record(zoe.person_id)
    changes = [(each.change.previous, each.change.new_rating) for each in page.context["outlooks"]]
    assert changes == [(2000, 2010), (2010, 2020)]
    assert page.text.count("carries on from the forecast") == 1
    assert page.text.index("<article") < page.text.index("the list of")
    assert 'class="chart"' not in page.text  # It would be flat.
    assert "No player matches." in Client().get("/?q=nobody").text
