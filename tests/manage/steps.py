"""What the tests of administration do through the pages."""

import re

from django.apps import apps
from django.test import Client

from tests.hostile.pages import Page

PASSWORD = "knight takes lantern"


def form_at(client, url, field):
    return Page(client.get(url).text, url).form_with(field)


def set_site(manager, **values):
    return manager.post("/manage/settings/", form_at(manager, "/manage/settings/", "name").values | values)


def do(manager, user, step, **values):
    return manager.post(f"/manage/accounts/{user.pk}/", {"do": step, **values}, follow=True)


def newest_link(response):
    return re.search(r'value="http://testserver(/[^"]*invitations/[^"]+)"', response.text)[1]


def sign_up(email, link="", client=None):
    values = {"name": "Newcomer", "email": email, "password1": PASSWORD, "next": link}
    return (client or Client()).post("/accounts/signup/", values)


def lists_with(name):
    paths = ("/", "/?q=lantern", "/api/v1/events", "/api/v1/events?q=lantern")
    return [name in Client().get(path).text for path in paths]


def tables_with(*words):
    """Every column of every table is searched, so that a new one is not forgotten."""
    return {
        model._meta.label
        for model in apps.get_models()
        for row in model._base_manager.values_list()
        if any(
            word in str(bytes(value) if isinstance(value, memoryview) else value)
            for value in row
            for word in words
        )
    }
