import base64
import hmac
import re
import time

import pytest
from django.test import Client

from config.cli import main
from config.core.models import User

PASSWORD = "knight takes lantern"
PAGES = "/accounts/two-factor/"


def code_of(secret):
    """RFC 6238, worked out apart from the library that checks it."""
    digest = hmac.digest(base64.b32decode(secret), (int(time.time()) // 30).to_bytes(8), "sha1")
    start = digest[-1] % 16
    return f"{int.from_bytes(digest[start : start + 4]) % 2**31 % 10**6:06}"


def signs_in(*codes):
    client = Client()
    client.post("/accounts/login/", {"login": "pat@example.org", "password": PASSWORD})
    for code in codes:
        client.post(f"{PAGES}authenticate/", {"code": code})
    return "_auth_user_id" in client.session


@pytest.fixture
def secret(client, db):
    """Without a mail server, so that the address was never confirmed."""
    client.post("/accounts/signup/", {"name": "Pat", "email": "pat@example.org", "password1": PASSWORD})
    assert PAGES in client.get("/accounts/email/").text
    page = client.post(client.get(f"{PAGES}totp/activate/").url, {"password": PASSWORD}, follow=True).text
    secret = re.search(r'id="authenticator_secret" value="(\w+)"', page)[1]
    assert client.post(f"{PAGES}totp/activate/", {"code": code_of(secret)}).url == f"{PAGES}recovery-codes/"
    return secret


def test_signing_in_needs_a_code_that_works_once(secret):
    code = code_of(secret)
    assert [signs_in(), signs_in("wrong"), signs_in(code), signs_in(code)] == [False, False, True, False]


def test_guessing_codes_is_limited(secret):
    assert not signs_in(*["wrong"] * 10, code_of(secret))


def test_a_recovery_code_works_once(client, secret):
    code = re.search(r"readonly>\s*(\d{8})", client.get(f"{PAGES}recovery-codes/").text)[1]
    assert [signs_in(code), signs_in(code)] == [True, False]


def test_the_administrator_resets_someone_who_lost_their_device(secret, capsys, monkeypatch):
    monkeypatch.setattr("config.commands.accounts.start_django", lambda: None)  # It runs already.
    assert main(["reset-two-factor", "Pat@example.org"]) == 0
    assert signs_in()
    assert "has reset your two-factor" in str(User.objects.get().notices.get().text)
    assert [main(["reset-two-factor", f"{name}@example.org"]) for name in ("pat", "nobody")] == [2, 2]
    assert re.search(r"(?s)does not use two-factor.*No account", capsys.readouterr().err)


def test_the_account_s_pages_keep_to_the_content_security_policy(client, secret):
    client.post("/accounts/email/", {"email": "new@example.org", "action_add": ""})
    paths = ("/accounts/email/", PAGES, f"{PAGES}recovery-codes/", "/accounts/tokens/", "/api/v1/docs")
    pages = "".join(client.get(path).text for path in paths)
    assert "new@example.org is not confirmed yet" in pages
    assert (
        re.findall(r'style=|<style|<script(?![^>]*(?:src="/|application/json))|(?:src|href)="http', pages)
        == []
    )
