"""An invitation outlasts signing up and confirming the address."""

import re

import pytest
from django.test import Client

from config.core.models import User
from config.core.roles import Role
from tests.builders import signed_in
from tests.servers import PASSWORD
from tournaments.arbiters.services import invite

EMAIL = "ivy@example.org"


@pytest.fixture
def event(cast, settings):
    settings.EMAIL_URL, settings.ACCOUNT_EMAIL_VERIFICATION = "locmem://", "mandatory"
    return cast.tournament().event


def sign_up(client, **more):
    client.post("/accounts/signup/", {"name": "Ivy", "email": EMAIL, "password1": PASSWORD, **more})


def confirm_and_sign_in(client, mail):
    client.post(re.search(r"/accounts/confirm-email/\S+", mail.body)[0])
    return client.post("/accounts/login/", {"login": EMAIL, "password": PASSWORD}, follow=True).text


@pytest.mark.parametrize(
    ("way", "elsewhere"),
    [
        ("button", True),
        pytest.param("menu", False, marks=pytest.mark.long),
        pytest.param("address", True, marks=pytest.mark.long),
    ],
)
def test_the_invitation_waits_on_the_home_page(cast, event, client, mailoutbox, way, elsewhere):
    email = EMAIL if way == "address" else ""
    url = invite(actor=cast.organiser, event=event, role=Role.ARBITER, email=email).get_absolute_url()
    if way == "menu":
        client.get(url)
    sign_up(client, **{"next": url} if way == "button" else {})
    client = Client() if elsewhere else client
    assert f'action="{url}"' in confirm_and_sign_in(client, mailoutbox[-1])
    client.post(url)
    assert event.memberships.get(user__email=EMAIL).role == "arbiter"
    assert "Accept the invitation" not in client.get("/").text


def test_an_address_that_was_never_confirmed_gets_no_invitation(cast, event):
    invitation = invite(actor=cast.organiser, event=event, role=Role.ARBITER, email=EMAIL)
    assert invitation.token not in signed_in(User.objects.create_user(EMAIL, "Someone")).get("/").text


def test_an_organiser_who_tries_the_link_is_not_invited_by_it(cast, event):
    client = signed_in(cast.organiser)
    client.get(invite(actor=cast.organiser, event=event, role=Role.ARBITER).get_absolute_url())
    assert "Accept the invitation" not in client.get("/").text
