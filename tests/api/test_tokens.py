import re

import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client

from config.api.models import Token
from config.api.tokens import MAX_TOKENS, create_token
from config.core.models import User
from tests.builders import signed_in

PAGE = "/accounts/tokens/"


def status_with(secret):
    return Client(headers={"Authorization": f"Bearer {secret}"}).get("/api/v1/events").status_code


def test_a_token_is_shown_once_and_works_until_it_is_revoked(cast):
    client = signed_in(cast.arbiter)
    made = client.post(PAGE, {"name": "Live boards"})
    secret = re.search(r"touchmove_[\w-]{43}", made.text)[0]
    assert ("no-store" in made["Cache-Control"], "never used" in made.text) == (True, True)
    assert secret not in str([*Token.objects.values(), *client.session.items()])
    assert status_with(secret) == 200
    reloaded = client.post(PAGE, {"name": "Live boards"}).text
    assert ("last used on" in reloaded, "of that name" in reloaded, secret in reloaded) == (True, True, False)
    revoke = f"{PAGE}{Token.objects.get().pk}/revoke/"
    assert signed_in(cast.organiser).post(revoke).status_code == 404
    client.post(revoke)
    assert status_with(secret) == 401


def test_a_closed_account_s_token_is_refused(cast):
    secret = create_token(actor=cast.arbiter, name="Script")
    User.objects.update(is_active=False)
    assert status_with(secret) == 401


def test_a_guest_gets_no_token(db):
    guest = User.objects.create_user("gus@example.org", "Gus", is_guest=True)
    assert signed_in(guest).post(PAGE, {"name": "Script"}).status_code == 403
    with pytest.raises(PermissionDenied):
        create_token(actor=guest, name="Script")


def test_making_a_token_needs_the_password(db):
    client = signed_in(User.objects.create_user("pat@example.org", "Pat", "knight takes lantern"))
    asked = client.post(PAGE, {"name": "Script"}).url
    assert not Token.objects.exists()
    assert "Copy your new token" in client.post(asked, {"password": "knight takes lantern"}).text


def test_tokens_are_limited_in_number(cast):
    for number in range(MAX_TOKENS):
        create_token(actor=cast.arbiter, name=str(number))
    assert "Revoke one first" in signed_in(cast.arbiter).post(PAGE, {"name": "More"}).text
