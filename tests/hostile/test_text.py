"""Hostile text in every field, against every page, download and mail.

With TEST_THOROUGH=1 it also sends each odd value in each field of each form, which takes minutes.
"""

import os
import re
from collections import Counter

import pytest
from django.apps import apps
from django.db import connection, models, transaction
from django.test import Client
from django.urls import resolve

from config.core.notices import send_queued_mail
from tests.config.test_permissions import URLS, url_of
from tests.hostile.checks import BY_ENDING, BY_TYPE, check_answer, check_mail
from tests.hostile.exempt import EXEMPT
from tests.hostile.filling import Filling
from tests.hostile.pages import Page
from tests.hostile.text import HOSTILE, WITH_NUL
from tournaments.hall.sheets import SHEETS

THOROUGH = bool(os.environ.get("TEST_THOROUGH"))
ODD_VALUES = (HOSTILE, WITH_NUL, "", "-1", "²", "9" * 30, "9" * 5000, "0001-01-01", "9999-12-31")

WALKED = {name: parameters for name, parameters in URLS.items() if name != "setup"}  # It works only once.

# What the views read from the query, besides the fields of the forms that they show.
QUERY_KEYS = ("q", "page", "signups", "day", "list", "id", "member", "reason", "from", "month", "with", "as")
QUERY_KEYS += ("round", "section", "sport", "federation", "by", "next", "club")
DOWNLOADS = {
    "prizes": ("as=csv", "as=xlsx"),
    "fees": ("month={month}", "as=csv&month={month}", "as=xlsx&month={month}"),
    "download_report": ("as=trf16",),
    "month_of_reports": ("month={target}", "zip&month={target}"),
    "rating_list": ("as=csv", "as=xlsx"),
    "search_list": ("q=zq",),
    "search_players": ("q=zq",),
    "find_board": ("q=zq",),
    "enter": ("q=zq", "new"),
}


def unfilled_columns():
    return {
        f"{model._meta.label}.{column.name}"
        for model in apps.get_models()
        for column in model._meta.concrete_fields
        if isinstance(column, models.CharField | models.TextField | models.JSONField) and not column.choices
        if not any(
            "<z" in str(value).lower() or "=zq" in str(value)
            for value in model._base_manager.values_list(column.name, flat=True)
        )
    }


def addresses(filling):
    for name, parameters in WALKED.items():
        objects = filling.objects | {"token": filling.tokens.get(name)}
        url = url_of(name, objects)
        yield url
        yield from (f"{url}?{query.format(**filling.months)}" for query in DOWNLOADS.get(name, ()))
        for kind in SHEETS if "kind" in parameters else [None]:
            for ending in ("csv", "xlsx"):
                yield url_of(name, objects | {"kind": kind, "ending": ending})
    yield from filling.other_pages


class Walk:
    def __init__(self, filling):
        self.filling, self.seen, self.faults, self.sent = filling, Counter(), [], set()

    def ask(self, client, method, url, values=None, **options):
        """Whatever it changes is undone."""
        with transaction.atomic():
            try:
                response = getattr(client, method)(url, values, **options)
                self.seen[check_answer(response)] += 1
            except Exception as error:
                response = None
                odd = {
                    key: value[:12] for key, value in (values or {}).items() if value in ODD_VALUES and value
                }
                self.faults.append(f"{method} {url} {list(odd.items())[:3]}: {error!r:.150}")
            transaction.set_rollback(True)
        return response

    def visit(self, url):
        response = self.ask(self.filling.client, "get", url)
        if response and response.status_code == 404:
            self.faults.append(f"{url} is not there")
        if response and response["Content-Type"].startswith("text/html"):
            for form in Page(response.text, url).forms:
                self.send(form)

    def send(self, form):
        for action, added in form.buttons:
            key = (resolve(action.partition("?")[0].partition("#")[0]).view_name, *added, *sorted(form.names))
            if key in self.sent or key[0] == "account_logout":
                continue
            self.sent.add(key)
            values = form.values | added
            changes = [form.texts] if form.texts else []
            changes += [dict.fromkeys((*form.names, *added), WITH_NUL)]
            if THOROUGH:
                changes += [{name: odd} for name in (*form.names, *added) for odd in ODD_VALUES]
            for change in changes:
                self.ask(self.filling.client, form.method, action, values | change)

    def query(self, url):
        changes = [dict.fromkeys(QUERY_KEYS, WITH_NUL)]
        changes += [{key: odd} for key in QUERY_KEYS for odd in ODD_VALUES] if THOROUGH else []
        for change in changes:
            self.ask(self.filling.client, "get", url, change)


def as_strict_as_postgresql(execute, sql, parameters, many, context):
    for value in () if many else parameters or ():
        assert not (isinstance(value, str) and re.search(r"\0|(?<!\\)\\u0000", value)), f"NUL in {sql[:80]}"
    return execute(sql, parameters, many, context)


@pytest.fixture
def filling(cast, settings):
    settings.EMAIL_URL = "memorymail://"
    with connection.execute_wrapper(as_strict_as_postgresql):
        yield Filling(cast)


@pytest.mark.long
def test_hostile_text_stays_text(filling, mailoutbox):
    """One test, since the filling takes seconds."""
    unfilled = unfilled_columns()

    walk = Walk(filling)
    for url in dict.fromkeys(addresses(filling)):
        walk.visit(url)
    for name in WALKED:
        walk.query(url_of(name, filling.objects | {"token": filling.tokens.get(name)}))
    for url in filling.api_addresses:
        assert walk.ask(Client(), "get", url, headers=filling.bearer).status_code == 200
    assert not walk.faults, "\n".join(walk.faults)
    assert unfilled == EXEMPT
    assert set(walk.seen) == {False, *BY_ENDING, *BY_TYPE}, "Each kind of answer must have held the text"

    send_queued_mail()
    assert Counter(map(check_mail, mailoutbox))[True] >= 3
