"""The ways to a player's record and on from it, and who is left when its events go."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from config.core.models import Site, User
from config.manage.own_account import delete_account
from ratings.ledger.models import Person
from ratings.ledger.services import create_list
from tests.builders import person, signed_in, spaced
from tests.config.test_permissions import published_list
from tests.ratings.keeper import Keeper
from tests.tournaments.test_claims import confirmed, duel
from tests.tournaments.test_entries import opened, sign_up
from tests.tournaments.test_people import event, record
from tests.tournaments.test_round_robin_play import all_published, games
from tournaments.claims.services import claim_person, give_up, revoke_claim
from tournaments.entries import services as entries
from tournaments.events.services import delete_event
from tournaments.models import Event
from tournaments.results import Result


@pytest.fixture
def parent(db):
    return User.objects.create_user("parent@example.org", "Parent")


def test_a_tournament_s_pages_lead_to_the_record(cast):
    first, _second = duel(cast, person(1), person(2))
    entry, arbiter = first.entries.get(), signed_in(cast.arbiter)
    keys = [entry.tournament_id, entry.pk]
    link, card = reverse("entry_record", args=keys), reverse("player_card", args=keys)
    for url in (
        card,
        reverse("standings", args=keys[:1]),
        reverse("rating_card", args=keys),
        entry.get_absolute_url(),
    ):
        assert f'href="{link}"' in arbiter.get(url).text, url
    assert Client().get(link).url == f"/people/{first.pk}/"

    Person.objects.filter(pk=first.pk).update(is_anonymised=True)
    assert "has no public record" in Client().get(link, follow=True).text
    Event.objects.update(is_public=False)
    assert link not in arbiter.get(card).text
    assert not Client().get(link).get("Location", "").startswith("/people/")


def test_only_a_holder_sees_an_event_outside_the_calendar(cast, parent):
    first, _second = duel(cast, person(1), person(2))
    url, name = f"/people/{first.pk}/", Event.objects.get().name
    assert name in Client().get(url).text
    confirmed(parent, first, cast.officer)
    Event.objects.update(is_listed=False)
    assert name not in Client().get(url).text
    assert Client().get(f"/api/v1/people/{first.pk}").json()["tournaments"] == []
    assert name in signed_in(parent).get(url).text


def test_the_federation_s_pages_lead_to_records_that_exist(cast):
    published_list(cast)
    listed, unlisted = Person.objects.get(name="Alpha, Ann"), cast.federation.people.create(name="New, Nora")
    officer, link = signed_in(cast.officer), f'href="/people/{listed.pk}/"'
    the_list = reverse("rating_list", args=[cast.federation.rating_lists.get().code]) + "?by=name"
    own, other = (reverse("rated_person", args=[cast.federation.pk, each.pk]) for each in (listed, unlisted))
    assert link in Client().get(the_list).text
    assert link in officer.get(own).text
    assert "Public record" not in officer.get(other).text
    Person.objects.filter(pk=listed.pk).update(is_anonymised=True)
    assert link not in Client().get(the_list).text


@pytest.mark.parametrize("is_from_report", [False, True])
def test_the_record_leads_to_a_claim_and_then_to_a_wrong_game(cast, parent, is_from_report):
    if is_from_report:
        club = create_list(
            actor=cast.officer, federation=cast.federation, name="Club", method_code="k-factor"
        )
        keeper = Keeper(cast, club)
        keeper.load("ID;Name;Rating\n7;Alpha, Ann;1543\n8;Bravo, Bo;1612")
        keeper.record("match", str(timezone.localdate() - timedelta(days=70)), (7, 8, 1))
        keeper.publish()
        player = Person.objects.get(name="Alpha, Ann")
    else:
        player, _opponent = duel(cast, person(1), person(2))
    own, url = signed_in(parent), f"/people/{player.pk}/"
    for client in (Client(), own):
        page = client.get(url).text
        assert (f'href="{url}claim/"' in page, "This game is wrong" in page) == (True, False)
    confirmed(parent, player, cast.officer)
    reports = re.findall(r'href="(/people/[^"]+/report/)"', own.get(url).text)
    assert {("rated-games" in each, own.get(each).status_code) for each in reports} == {(is_from_report, 200)}
    assert "This game is wrong" not in signed_in(cast.arbiter).get(url).text


def test_an_account_that_waits_for_approval_writes_on_nobody_s_record(cast):
    _tournament, [entry] = event(cast, person(1))
    Site.objects.update_or_create(defaults={"needs_approval": True})
    assert record(entry.person_id).status_code == 404
    User.objects.filter(pk=cast.organiser.pk).update(is_approved=True)
    assert "Lantern Weekend" in record(entry.person_id).text


def test_erasing_an_event_leaves_only_those_who_are_needed(cast, parent):
    names = ("Plain", "Claimed", "Shy", "Shy with an ID", "Elsewhere", "Given up", "Revoked", "Account")
    players = [
        person(n, family_name=name, given_name="", **({} if n in (4, 5) else {"fide_id": None}))
        for n, name in enumerate(names, 1)
    ]
    tournament, entered = event(cast, *players)
    event(cast, players[4])
    people = {each.family_name: each.person for each in entered}
    Person.objects.filter(name__startswith="Shy").update(is_searchable=False)
    claim_person(actor=parent, person=people["Claimed"], relation="self")
    given_up, revoked, _kept = (confirmed(parent, people[name], cast.officer) for name in names[5:])

    def left():
        return set(Person.objects.values_list("name", flat=True))

    delete_event(actor=cast.organiser, event=tournament.event)
    assert left() == set(names[3:])
    give_up(actor=parent, claim=given_up)
    revoke_claim(actor=cast.officer, claim=revoked, reason="A mistake")
    assert left() == {"Shy with an ID", "Elsewhere", "Account"}
    delete_account(actor=parent)
    assert left() == {"Shy with an ID", "Elsewhere"}


def test_a_player_is_warned_before_they_strike_themselves_out(cast):
    """Of three games, two are at least half (C.05 6.6)."""
    tournament = opened(cast, cast.tournament(3, system="round-robin", rounds=3))
    signup = sign_up(tournament, 9)
    entries.confirm(actor=cast.organiser, event=tournament.event, signup_ids=[signup.pk])

    def is_warned():
        return "you are struck out" in spaced(Client().get(signup.get_absolute_url()).text)

    assert not is_warned()
    all_published(cast, tournament)
    for number, expected in ((1, True), (2, False)):
        for game in games(tournament, number):
            cast.score(game, Result.DRAW)
        assert is_warned() == expected
