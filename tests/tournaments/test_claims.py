from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from config.core.errors import Refused
from config.core.models import User
from config.manage.own_account import delete_account
from ratings.federations.models import Federation
from ratings.ledger.models import Person
from ratings.ledger.people import merge_people, separate_people
from tests.builders import person, signed_in, spaced
from tests.tournaments.test_entries import opened, sign_up
from tournaments.claims.holding import held_by, holds, whole_record
from tournaments.claims.models import Claim
from tournaments.claims.services import claim_person, decide_claim
from tournaments.crosstable import Birth
from tournaments.entries.models import Signup
from tournaments.events.services import make_public
from tournaments.players.linking import link_entries


@pytest.fixture
def parent(db):
    return User.objects.create_user("parent@example.org", "Parent")


def duel(cast, *players, approved=False):
    """One game, and the records of its players."""
    tournament = cast.tournament(rounds=1, system="round-robin")
    for player in players:
        cast.enter(tournament, player)
    if approved:
        cast.approve(tournament)
    cast.play(tournament, 1)
    return [entry.person for entry in tournament.entries.order_by("pk")]


def confirmed(user, record, by):
    claim = claim_person(actor=user, person=record, relation="child")
    decide_claim(actor=by, claim=claim, confirm=True)
    return claim


def test_a_claim_from_the_request_to_its_revocation(cast, parent):
    record, _other = duel(cast, person(1), person(2), approved=True)
    own, organiser = signed_in(parent), signed_in(cast.organiser)
    assert "My players" not in own.get("/").text
    own.post(reverse("claim_person", args=[record.pk]), {"relation": "child", "note": "We met in Ghent."})
    claim = parent.claims.get()
    assert "My players" in own.get("/").text
    assert own.post("/my-players/", {"claim": claim.pk, "hide": ""}).status_code == 403
    told = User.objects.filter(notices__url="/claims/")
    assert set(told) == {cast.organiser, cast.officer}
    event = record.entries.get().tournament.event.get_absolute_url()
    assert "1 claim on a player waits" in organiser.get(event).text
    assert "1 claim on a player waits" in signed_in(cast.officer).get("/desk/").text
    assert "We met in Ghent." in organiser.get("/claims/").text
    assert "We met in Ghent." not in signed_in(cast.arbiter).get("/claims/").text
    assert signed_in(cast.arbiter).post("/claims/", {"claim": claim.pk, "confirm": ""}).status_code == 403
    assert "Give the reason" in organiser.post("/claims/", {"claim": claim.pk, "refuse": ""}).text

    organiser.post("/claims/", {"claim": claim.pk, "confirm": ""})
    assert list(held_by(parent)) == [record]
    assert parent.notices.get().url == "/my-players/"
    assert "Player1" in Client().get("/people/?q=player1+pat").text
    own.post("/my-players/", {"claim": claim.pk, "hide": ""})
    assert "Player1" not in Client().get("/people/?q=player1+pat").text

    signed_in(cast.arbiter).post("/claims/", {"claim": claim.pk, "revoke": "", "reason": "No."})
    assert holds(parent, record)
    signed_in(cast.officer).post("/claims/", {"claim": claim.pk, "revoke": "", "reason": "Another family."})
    assert not holds(parent, record)
    assert "Another family." in own.get("/my-players/").text

    own_claim = claim_person(actor=cast.officer, person=record, relation="self")
    with pytest.raises(PermissionDenied):
        decide_claim(actor=cast.officer, claim=own_claim, confirm=True)


def test_typing_someone_into_an_event_gives_no_say_over_them(cast, parent):
    member = cast.federation.people.create(name="Secret, Sam", national_id="77")
    hidden = cast.federation.people.create(name="Hidden, Hal", national_id="78")
    own = signed_in(parent)
    assert own.get(reverse("claim_person", args=[hidden.pk])).status_code == 404
    typed = duel(
        cast, person(1, family_name="Secret", given_name="S", fide_id=None, national_id="77"), person(2)
    )
    assert typed[0] == member
    benched = cast.tournament(4)  # Approved, but nobody has played.
    cast.approve(benched)
    for record in typed:
        claim = claim_person(actor=parent, person=record, relation="self")
        with pytest.raises(PermissionDenied):
            decide_claim(actor=cast.organiser, claim=claim, confirm=True)
    assert "parent@example.org" not in signed_in(cast.organiser).get("/claims/").text
    for url in ("/my-players/", reverse("claim_person", args=[member.pk])):
        assert "Secret, S<" in own.get(url).text
        assert "Sam" not in own.get(url).text


def test_an_organiser_alone_confirms_only_a_player_whom_nobody_else_knows(cast, parent):
    record, _other = duel(cast, person(1, fide_id=None), person(2))
    claim = confirmed(parent, record, cast.organiser)
    assert holds(parent, record)
    real = cast.federation.people.create(name="Player1, Pat", national_id="77")
    merge_people(actor=cast.officer, kept=real, duplicate=record)
    assert not holds(parent, real)
    with pytest.raises(PermissionDenied):
        decide_claim(actor=cast.organiser, claim=claim, confirm=True)
    decide_claim(actor=cast.officer, claim=claim, confirm=True)
    assert list(held_by(parent)) == [real]
    separate_people(actor=cast.officer, duplicate=record)
    assert list(held_by(parent)) == [record]
    assert not holds(parent, real)
    delete_account(actor=parent)
    assert not Claim.objects.exists()


def test_claims_are_limited_and_giving_up_resets_nothing(cast, parent):
    tournament = cast.tournament(2)
    make_public(actor=cast.organiser, event=tournament.event)
    record, own = tournament.entries.first().person, signed_in(parent)
    for _attempt in range(10):
        claim = claim_person(actor=parent, person=record, relation="self")
        with pytest.raises(Refused, match="already"):
            claim_person(actor=parent, person=record, relation="self")
        own.post("/my-players/", {"claim": claim.pk, "give_up": ""})
    with pytest.raises(Refused, match="10 claims in 24 hours"):
        claim_person(actor=parent, person=record, relation="self")
    yesterday = timezone.now() - timedelta(hours=25)
    parent.claims.update(made_at=yesterday)
    for number in range(20):
        other = Person.objects.create(federation=cast.federation, name=f"Child {number}")
        parent.claims.create(person=other, relation="child", made_at=yesterday)
    with pytest.raises(Refused, match="20 players"):
        claim_person(actor=parent, person=record, relation="self")


def test_one_tap_enters_each_child_on_the_public_terms(cast, parent):
    children = duel(cast, person(1, birth=Birth(2012, 5, 17)), person(2, rating=1500), approved=True)
    strong, young = (confirmed(parent, each, cast.officer) for each in children)
    cast.enter(cast.tournament(days_ahead=200), person(1, rating=1000))  # A stranger's word.
    minor, full = opened(cast, rating_to=1799), opened(cast, cast.tournament(days_ahead=90), capacity=1)
    sign_up(full, 9)
    own = signed_in(parent)

    def tap(tournament, claim, client=own):
        return client.post(reverse("enter_held", args=[tournament.pk, claim.pk]), {"tap": ""})

    page = spaced(own.get(minor.event.get_absolute_url()).text)
    assert (page.count('name="tap"'), page.count("It is for players rated")) == (1, 1)
    assert "It is for players rated" in tap(minor, strong).text
    assert tap(minor, young, signed_in(cast.officer)).status_code == 404
    assert tap(minor, young, Client()).url.startswith("/accounts/login/")
    assert not minor.signups.exists()

    link = tap(minor, young).url
    signup = minor.signups.get()
    assert (link, signup.state, signup.record) == (signup.get_absolute_url(), "pending", children[1])
    assert (signup.person.rating, signup.person.email) == (1500, "parent@example.org")
    assert link in own.get("/my-players/").text
    assert "entered already" in tap(minor, young).text

    tap(full, strong)
    waiting = full.signups.get(state=Signup.State.WAITING)
    assert waiting.person.birth == Birth(2012, 5, 17)


def test_typing_an_id_into_a_held_record_does_not_widen_the_claim(cast, parent):
    record, _other = duel(cast, person(1, fide_id=None), person(2))
    claim = confirmed(parent, record, cast.officer)
    abroad = Federation.objects.get(code="ISL").people.create(name="Player1, Pat", fide_id=90_000_077)
    record.entries.update(fide_id=abroad.fide_id)
    link_entries(record.entries.all())
    assert abroad.pk in whole_record(record)
    assert not holds(parent, abroad)
    decide_claim(actor=cast.officer, claim=claim, confirm=True)
    assert holds(parent, abroad)
