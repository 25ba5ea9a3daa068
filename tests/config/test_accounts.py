import re

import pytest

from config.core.accounts import first_administrator_path
from config.core.models import User

PASSWORD = "knight takes lantern"


@pytest.fixture
def user(db):
    return User.objects.create_user("pat@example.org", "Pat", PASSWORD)


def signs_in(client, password, email="Pat@Example.org"):
    client.logout()
    client.post("/accounts/login/", {"login": email, "password": password})
    return "_auth_user_id" in client.session


def test_signing_up(client, db):
    client.post("/accounts/signup/", {"name": "Pat Pawn", "email": "pat@example.org", "password1": PASSWORD})
    user = User.objects.get()
    assert (user.name, user.is_superuser) == ("Pat Pawn", False)
    assert signs_in(client, PASSWORD)


def test_failed_sign_ins_are_limited(client, user):
    for _attempt in range(5):
        assert not signs_in(client, "wrong")
    assert not signs_in(client, PASSWORD)


def test_resetting_a_password(client, user, mailoutbox):
    client.post("/accounts/password/reset/", {"email": user.email})
    form_url = client.get(re.search(r"http://testserver(\S+)", mailoutbox[0].body)[1]).url
    client.post(form_url, {"password1": "a new long phrase", "password2": "a new long phrase"})
    assert not signs_in(client, PASSWORD)
    assert signs_in(client, "a new long phrase")


def test_the_administrator_s_link_works_once(client, db):
    path = first_administrator_path()
    data = {"name": "Ada", "email": "ada@example.org", "password": PASSWORD}
    assert client.post(path[:-3] + "xx/", data).status_code == 404
    assert "too common" in client.post(path, data | {"password": "password"}).text
    client.post(path, data)
    assert User.objects.get().is_superuser
    assert first_administrator_path() is None
    assert client.post(path, data | {"email": "eve@example.org"}).status_code == 404


def test_the_demo_s_sign_in_does_not_exist_on_real_data(client, db):
    User.objects.create_superuser("administrator@demo.invalid", "Lookalike")
    assert client.post("/demo/administrator/").status_code == 404
