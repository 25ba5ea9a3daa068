"""The player's private page, requests for byes, and mail."""

import re
from datetime import time

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from config.core.errors import Refused
from config.core.models import Mail, User
from tests.builders import signed_in, spaced
from tests.subjects.claims import _held
from tests.tournaments.test_table_ranges import festival
from tournaments.entries.links import signup_for
from tournaments.entries.models import Signup
from tournaments.news import byes, mailings
from tournaments.news.models import ByeRequest
from tournaments.news.pairing_mail import mail_pairings
from tournaments.results import Outcome, Result
from tournaments.rounds import manual
from tournaments.rounds.services import publish_all_rounds, publish_round


@pytest.fixture
def with_mail(settings):
    settings.EMAIL_URL = "memorymail://"


def words(response):
    return spaced(re.sub("<[^>]+>", " ", response.text))


def link(cast, tournament, number=1):
    return signup_for(
        actor=cast.organiser, entry=tournament.entries.get(start_number=number)
    ).get_absolute_url()


def page(url):
    return words(Client().get(url))


def post(url, **data):
    return words(Client().post(f"{url}news/", data, follow=True))


def mailed():
    mail_pairings()
    mails = list(Mail.objects.order_by("address"))
    Mail.objects.all().delete()
    return mails


def test_a_player_entered_by_staff_sees_the_published_table_and_never_a_draft(cast):
    event, _a, b = festival(cast, 4, 2)
    b.rounds.update(time=time(14, 30))
    entry = b.entries.first()
    shown = signed_in(cast.organiser).get(reverse("entry_link", args=[event.pk, entry.pk]), follow=True)
    url = Signup.objects.get().get_absolute_url()
    assert url in shown.text
    assert link(cast, b) == url
    cast.pair(b, 1)
    assert "Next: round 1" in page(url)
    assert "Player32" not in page(url)
    stamp = {"X-Revision": re.search(r'"X-Revision": "(\w+)', Client().get(url).text)[1]}
    assert Client().get(f"{url}news/", headers=stamp).status_code == 204
    publish_round(actor=cast.arbiter, tournament=b, number=1)
    game = b.rounds.first().games.get()
    colour = "White" if game.white == entry else "Black"
    for text in (page(url), words(Client().get(f"{url}news/", headers=stamp))):
        assert re.search(f"Board 11 Round 1 · .* 14:30 {colour} · against Player32, Pat", text)
    cast.score(game, Result.DRAW)
    assert "Your result: ½" in page(url)
    assert "Next: round 2" in page(url)
    assert "Board 11" not in page(url)


def test_a_round_robin_shows_the_next_published_game_and_takes_no_requests(cast):
    tournament = cast.tournament(4, system="round-robin")
    publish_all_rounds(actor=cast.arbiter, tournament=tournament, number=1)
    cast.score(tournament.rounds.first().games.first(), Result.DRAW)
    url = link(cast, tournament)
    assert re.search("Round 2 .* White · against Player2", page(url))  # Berger: 1–4, and then 1–2.
    assert "Ask for a bye" not in page(url)
    assert "You can no longer ask" in post(url, round=3, kind="zero-bye")


def test_a_request_reaches_the_arbiter_and_the_answer_the_player(cast, with_mail):
    tournament = cast.tournament(6)
    cast.play(tournament, 1)
    tournament.entries.update(email="pat@example.org")
    url, arbiter = link(cast, tournament), signed_in(cast.arbiter)
    assert "Round 2: Half-point bye Waits for the arbiter" in post(url, round=2, kind="half-bye")
    assert "You have no half-point byes left" in post(url, round=3, kind="half-bye")
    assert "Choose the round" in post(url, round=3, kind="full-bye")
    assert "You can no longer ask" in post(url, round=1, kind="zero-bye")
    post(url, round=3, kind="zero-bye")
    assert cast.arbiter.notices.filter(key__startswith="byes:").count() == 2
    for where in (
        reverse("event_control", args=[tournament.event_id]),
        reverse("round", args=[tournament.pk, 2]),
    ):
        assert "Player1, Pat · Round 2: Half-point bye Grant Refuse" in words(arbiter.get(where))
    half, zero = ByeRequest.objects.all()
    assert not half.entry.byes.exists()
    Mail.objects.all().delete()
    for answer in ({"grant": half.pk}, {"refuse": zero.pk}, {"refuse": half.pk}):
        arbiter.post(reverse("answer_bye", args=[tournament.pk]), answer)
    assert list(half.entry.byes.values_list("round__number", "kind")) == [(2, "half-bye")]
    assert "Round 2: Half-point bye Granted Round 3: Zero-point bye Refused" in page(url)
    assert [each.address for each in mailed()] == ["pat@example.org"] * 2
    assert "already been refused" in post(url, round=3, kind="zero-bye")
    cast.absent(tournament, 1)
    assert "Cancelled after it was granted" in page(url)


def test_a_request_can_be_cancelled_by_its_maker_and_lapses_when_the_round_is_published(cast):
    tournament = cast.tournament(5)
    url, other = link(cast, tournament, 5), link(cast, tournament)
    cast.pair(tournament, 1)
    assert "Pairing-allocated bye" not in page(url)  # The draft gives it to the last player.
    post(url, round=1, kind="half-bye")
    post(url, round=2, kind="zero-bye")
    first, second = ByeRequest.objects.all()
    assert "no longer waiting" in post(other, cancel=second.pk)
    assert "Your request is cancelled" in post(url, cancel=second.pk)
    publish_round(actor=cast.arbiter, tournament=tournament, number=1)
    assert "Not granted before the round was published" in page(url)
    assert not byes.waiting_in([tournament])
    with pytest.raises(Refused, match="published"):
        byes.answer(actor=cast.arbiter, tournament=tournament, request_id=first.pk, is_granted=True)


def test_pairings_are_mailed_once_and_again_only_where_they_changed(cast, with_mail):
    tournament = cast.tournament(6)
    urls = [link(cast, tournament, number) for number in range(1, 7)]
    assert "is not an e-mail address" in post(urls[0], mail="on", email="nobody")
    for number, url in enumerate(urls, 1):
        post(url, mail="on", email=f"{number}@example.org")
    post(urls[5], mail="off")
    cast.pair(tournament, 1)
    assert mailed() == []
    publish_round(actor=cast.arbiter, tournament=tournament, number=1)
    mails = mailed()
    assert [each.address[0] for each in mails] == list("12345")
    assert "on board 1 against Player4, Pat" in mails[0].subject
    assert urls[0] in mails[0].body
    first, second, _third = tournament.rounds.first().games.all()
    cast.score(second, Result.DRAW)
    assert mailed() == []
    manual.swap_colours(manual.Change(cast.arbiter, tournament, 1, "Wrong colours"), first.pk)
    assert [(each.address[0], each.subject[:8]) for each in mailed()] == [
        ("1", "Changed."),
        ("4", "Changed."),
    ]
    post(urls[5], mail="on")
    assert [each.address[0] for each in mailed()] == ["6"]


def test_the_queries_for_pairing_mail_do_not_grow_with_the_players(cast, with_mail):
    counts = []
    for players in (4, 12):
        tournament = cast.tournament(players)
        for number in range(1, players + 1):
            link(cast, tournament, number)
        tournament.entries.update(email="pat@example.org")
        tournament.signups.update(wants_pairings=True)
        cast.publish(tournament, 1)
        with CaptureQueriesContext(connection) as queries:
            mail_pairings()
        counts.append(len(queries))
        assert len(mailed()) == players
    assert counts[0] == counts[1]


def test_an_account_has_the_page_and_the_mail_while_it_holds_the_player(cast, with_mail):
    tournament = cast.tournament(4)
    cast.publish(tournament, 1)
    tournament.entries.update(email="coach@example.org")
    entry, parent = tournament.entries.first(), User.objects.create_user("parent@example.org", "Parent")
    url, client = reverse("held_entry", args=[entry.pk]), signed_in(parent)
    assert client.get(url).status_code == client.post(url, {"mail": "on"}).status_code == 404
    claim = _held(parent, entry.person, cast.officer)
    assert url in client.get(reverse("my_players")).text
    shown = client.post(url, {"mail": "on"}, follow=True)
    assert "against Player3" in words(shown)
    assert "coach@" not in shown.text
    assert [each.address for each in mailed()] == ["parent@example.org"]
    assert "Waits for the arbiter" in client.post(url, {"round": 3, "kind": "half-bye"}, follow=True).text
    claim.delete()
    for game in tournament.rounds.first().games.all():
        cast.score(game, Result.DRAW)
    cast.publish(tournament, 2)
    assert "parent@example.org" not in [each.address for each in mailed()]


def test_the_pages_say_when_the_site_has_no_mail(cast):
    tournament = cast.tournament(2)
    url = link(cast, tournament)
    assert "This site cannot send mail" in page(url)
    assert "Mail me" not in page(url)
    post(url, mail="on", email="pat@example.org")
    assert not Signup.objects.get().wants_pairings
    assert "cannot send mail" in signed_in(cast.organiser).get(f"/events/{tournament.event_id}/mail/").text


def test_each_address_gets_a_message_once_and_within_the_limits(cast, with_mail, monkeypatch):
    event, a, b = festival(cast, 3, 2)
    a.entries.update(email="Family@example.org")
    a.entries.filter(start_number=3).update(email="gone@example.org", withdrawn_from=1)
    b.entries.update(email="family@example.org")
    b.entries.filter(start_number=2).update(email="b@example.org")

    def send(**data):
        sent = {"subject": "Parking", "message": "Use the north gate."} | data
        return signed_in(cast.organiser).post(f"/events/{event.pk}/mail/", sent, follow=True).text

    assert "sent to 2 addresses" in send()
    mails = mailed()
    assert sorted(each.address.lower() for each in mails) == ["b@example.org", "family@example.org"]
    assert all("north gate" in each.body and "@example" not in each.body for each in mails)
    assert "It was not sent again" in send()
    assert mailed() == []
    send(section=a.pk)
    assert [each.address for each in mailed()] == ["Family@example.org"]
    monkeypatch.setattr(mailings, "MAX_MAILS", 4)
    assert "An account can send 4 mails" in send(subject="Lunch")
    monkeypatch.setattr(mailings, "MAX_MESSAGES", 2)
    refused = send(message="Bring a pen.")
    assert "An event can send 2 messages in 24 hours. Post" in refused
    assert "Bring a pen." in refused
    assert mailed() == []


def test_a_player_with_a_bye_reads_that_they_have_no_game_and_what_they_score(cast):
    tournament = cast.tournament(7)
    cast.absent(tournament, 1, {1: Outcome.HALF_BYE})
    cast.absent(tournament, 2, {1: Outcome.ZERO_BYE})
    cast.publish(tournament, 1)
    for number, points in ((7, "1 point"), (1, "½ point"), (2, "0 points")):
        for url in (link(cast, tournament, number), f"/events/{tournament.event_id}/hall/?q=Player{number}"):
            assert f"You have no game in this round. You score {points}." in page(url)
    assert "no game" not in page(link(cast, tournament, 3))
