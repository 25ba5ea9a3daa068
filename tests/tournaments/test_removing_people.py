"""Someone who is removed keeps no role, and no link that leads back in."""

import pytest

from config.core.models import User
from config.core.roles import Role
from tests.builders import person, signed_in
from tournaments.arbiters.assistant_links import join_by_link, switch_link
from tournaments.arbiters.models import AssistantLink
from tournaments.arbiters.services import invite
from tournaments.entries.links import show_link
from tournaments.entries.models import Signup


@pytest.fixture
def event(cast):
    return cast.tournament().event


@pytest.fixture
def partner(event):
    user = User.objects.create_user("partner@example.org", "Partner")
    for role in (Role.ORGANISER, Role.ARBITER):
        event.memberships.create(user=user, role=role)
    return user


@pytest.fixture
def link(cast, event):
    switch_link(actor=cast.organiser, event=event, is_on=True)
    return AssistantLink.objects.get()


def roles_of(user):
    return set(user.memberships.values_list("role", flat=True))


def remove(actor, user, role, **fields):
    membership = user.memberships.get(role=role)
    url = f"/events/{membership.event_id}/people/{membership.pk}/remove/"
    return signed_in(actor).post(url, fields, follow=True).text


def test_a_removed_organiser_has_no_way_back(cast, event, partner, link):
    read, own = (invite(actor=each, event=event, role=Role.ARBITER) for each in (cast.organiser, partner))
    page = remove(cast.organiser, partner, Role.ORGANISER)
    for known in (read, own, link):
        signed_in(partner).post(known.get_absolute_url())
    assert roles_of(partner) == set()
    assert "Send them again" in page
    assert event.invitations.get().token in page


def test_a_removed_arbiter_cannot_rejoin_but_the_assistants_stay(cast, event, link):
    guest = join_by_link(token=link.token, user=None, name="Gus")
    unread = invite(actor=cast.organiser, event=event, role=Role.ARBITER)
    page = remove(cast.organiser, cast.arbiter, Role.ARBITER)
    signed_in(cast.arbiter).post(link.get_absolute_url())
    assert (roles_of(cast.arbiter), roles_of(guest)) == (set(), {"assistant"})
    assert "Remove any that you do not know" in page
    assert event.invitations.get().token == unread.token
    assert join_by_link(token=AssistantLink.objects.get().token, user=None, name="Gil")


def test_a_removed_guest_cannot_scan_the_same_code_again(cast, link, client):
    remove(cast.organiser, join_by_link(token=link.token, user=None, name="Gus"), Role.ASSISTANT)
    assert client.post(link.get_absolute_url(), {"name": "Gus again"}).status_code == 404


@pytest.mark.parametrize("how", ["mailed", "get", "post"])
def test_an_invitation_that_reached_them_ends_too(cast, event, how):
    email = cast.arbiter.email.upper() if how == "mailed" else ""
    url = invite(actor=cast.organiser, event=event, role=Role.ARBITER, email=email).get_absolute_url()
    client = signed_in(cast.arbiter)
    if how != "mailed":
        getattr(client, how)(url)
    remove(cast.organiser, cast.arbiter, Role.ARBITER)
    assert "Accept the invitation" not in client.get("/").text
    client.post(url)
    assert roles_of(cast.arbiter) == set()


def test_the_private_links_that_they_opened_end_and_no_others(cast, event, client):
    seen, unseen = (
        Signup.objects.create(tournament=event.tournaments.get(), state="pending", person=person(number))
        for number in (1, 2)
    )
    show_link(actor=cast.arbiter, signup=seen)
    assert "the old ones were seen: Player1, Pat." in remove(cast.organiser, cast.arbiter, Role.ARBITER)
    assert [client.get(each.get_absolute_url()).status_code for each in (seen, unseen)] == [404, 200]


def test_ending_one_role_ends_only_the_links_that_it_showed(cast, event, partner, link):
    read = invite(actor=cast.organiser, event=event, role=Role.ORGANISER)
    remove(cast.organiser, partner, Role.ORGANISER, only_this_role="")
    signed_in(partner).post(read.get_absolute_url())
    assert roles_of(partner) == {"arbiter"}
    assert AssistantLink.objects.get().token == link.token


def test_an_organiser_gives_up_their_own_roles_one_at_a_time(partner):
    remove(partner, partner, Role.ARBITER)
    assert roles_of(partner) == {"organiser"}


def test_the_last_organiser_is_not_removed_through_another_role(cast, event):
    event.memberships.create(user=cast.organiser, role=Role.ARBITER)
    administrator = User.objects.create_superuser("ada@example.org", "Ada")
    assert "needs an organiser" in remove(administrator, cast.organiser, Role.ARBITER)
    assert roles_of(cast.organiser) == {"organiser", "arbiter"}
