"""Follows the links of each role in a pseudo-language, and finds text that no catalogue would translate."""

import html
import re
from zoneinfo import available_timezones

import pytest
from django.apps import apps
from django.test import Client
from django.urls import Resolver404, resolve
from django.utils.dates import MONTHS, MONTHS_3, WEEKDAYS, WEEKDAYS_ABBR

from config.core.languages import speaking
from config.core.models import User
from tests.builders import signed_in
from tests.config.test_permissions import ALLOWED, objects_of, url_of
from tests.languages import languages_in, unmarked_words
from tournaments.models import Event

NAMES = {
    "Touchmove",
    "Gacrux",
    "English",
    "Windows",
    *re.findall("[A-Za-z]+", " ".join(available_timezones())),
}
IN_ENGLISH = ("api:", "help")  # By the start of the route's name.
OF_THE_FILE = {"report": {"Individual", "Round", "Robin"}}  # It shows what its TRF says.
TYPED = ("name", "city", "venue", "title", "label", "text", "reason", "payer", "particulars")


def words_of_the_data():
    """Names and titles. Columns with choices hold codes, which must not reach a page."""
    texts = [
        str(value)
        for model in apps.get_models()
        for field in model._meta.fields
        if field.name.endswith(TYPED) and not field.choices
        if model._meta.app_label != "auth"
        for value in model._base_manager.values_list(field.name, flat=True)
    ]
    with speaking("tr"):
        texts += [
            str(each).title()
            for names in (MONTHS, MONTHS_3, WEEKDAYS, WEEKDAYS_ABBR)
            for each in names.values()
        ]
    return set(re.findall(r"\w+", " ".join(texts)))


def pages_of(client, seen, *starts):
    """One for each route."""
    waiting = ["/", *starts]
    while waiting:
        url = waiting.pop()
        try:
            route = resolve(re.split("[?#]", url)[0]).view_name
        except Resolver404:
            continue
        if route not in seen and not route.startswith(IN_ENGLISH):
            page = client.get(url, headers={"Accept-Language": "tr"}, follow=True)
            if page.status_code in (403, 404, 405):
                continue
            seen.add(route)
            if page.get("Content-Type", "").startswith("text/html"):
                yield route, page.text
                waiting += map(html.unescape, re.findall(r'<a [^>]*?href="(/[^"]*)"', page.text))
    seen.discard("home")


@pytest.mark.long
def test_all_text_is_marked_for_translation(cast, pseudo_languages):
    objects = objects_of(cast)
    Event.objects.update(is_public=True)
    administrator = User.objects.create_superuser("admin@example.org", "Administrator")
    known, seen, found = words_of_the_data() | NAMES, set(), {}
    # Links come first, since they lead to pages that have something to show.
    walks = [(signed_in(each), ()) for each in (cast.arbiter, cast.organiser, cast.officer, administrator)]
    walks += [(Client(), ()), (signed_in(administrator), [url_of(name, objects) for name in ALLOWED])]
    for client, starts in walks:
        for route, page in pages_of(client, seen, *starts):
            if languages_in(page) - {"tr"} or ("<html" in page and not languages_in(page)):
                found[route] = "(another language)"
            elif words := unmarked_words(page) - known - OF_THE_FILE.get(route, set()):
                found[route] = " ".join(sorted(words))
    assert seen >= {"change_log", "report"}
    assert len(seen) > 0.8 * len(ALLOWED)
    assert not found, "\n".join(f"{route}: {words}" for route, words in found.items())


def test_unmarked_text_is_noticed():
    page = '<p title="Hint">⟦tr·Round <b>⟦tr·one⟧</b>⟧ of FIDE <code>run</code> games</p>'
    assert unmarked_words(page) == {"Hint", "games"}
