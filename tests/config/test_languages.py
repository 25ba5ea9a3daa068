"""Everyone gets their own language, and nobody another's."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from decimal import Decimal

import pytest
from django.template import Context, Template
from django.test import Client
from django.urls import reverse
from django.utils import translation
from django.utils.translation import trans_real

from config.core.collation import alphabetical
from config.core.crowd import Crowd
from config.core.languages import speaking
from config.core.models import Mail, MailLanguage, User
from config.core.notices import notify, queue_mail
from config.core.pages import matches
from config.core.template_loader import Loader
from config.core.text import Text, _, dated, numeral
from tests.builders import person, signed_in
from tests.languages import CODES, languages_in
from tournaments.entries.models import EntryTerms
from tournaments.entries.signups import sign_up, tell
from tournaments.models import Event

pytestmark = pytest.mark.usefixtures("pseudo_languages")


def browser(language):
    return Client(headers={"Accept-Language": language})


def language_of(response):
    [said] = languages_in(response.text) or ["en-gb"]
    assert f'<html lang="{said}">' in response.text
    return said


@pytest.fixture
def playing(cast):
    tournament = cast.tournament(5, tiebreaks=("BH",))
    cast.play(tournament, 1)
    Event.objects.update(is_public=True)
    return tournament


def test_each_thread_keeps_its_own_language():
    with translation.override("nl"), ThreadPoolExecutor(1) as pool:
        assert (translation.get_language(), pool.submit(translation.get_language).result()) == ("nl", "en-gb")
        assert isinstance(trans_real._active, threading.local)
        assert trans_real._active.value.to_language() == "nl"


@pytest.mark.parametrize(
    ("wishes", "language"),
    [("nl-BE,fr;q=0.8", "nl"), ("de,tr;q=0.5", "tr"), ("en-US,da;q=0.9", "en-gb"), ("fr;q=0,;;", "en-gb")],
)
def test_the_browser_decides_at_first(db, wishes, language):
    page = browser(wishes).get("/about/")
    assert language_of(page) == language
    assert {"Accept-Language", "Cookie"} <= set(page["Vary"].split(", "))
    assert translation.get_language() == "en-gb"


def test_the_switcher_beats_the_browser_and_the_account_beats_both(cast):
    client = browser("nl")
    assert "not yet checked by native speakers" in client.get("/language/").text
    assert client.post("/language/", {"language": "xx"}).status_code == 200
    assert client.post("/language/", {"language": "fr", "next": "/about/"}).url == "/about/"
    assert language_of(client.get("/about/")) == "fr"
    User.objects.filter(pk=cast.arbiter.pk).update(language="tr")
    client.force_login(cast.arbiter)
    assert language_of(client.get("/about/")) == language_of(client.get("/nowhere/")) == "tr"
    assert client.post("/language/", {"language": "", "next": "https://example.org/"}).url == "/"
    assert language_of(client.get("/about/")) == "nl"


@pytest.mark.long
def test_a_crowd_shares_pages_only_within_a_language(playing, monkeypatch, settings):
    settings.CROWD_RATE = 0.01
    crowd = Crowd(lambda: 0)
    for module in ("tournaments.live_pages", "config.core.templatetags.crowd"):
        monkeypatch.setattr(f"{module}.crowd", crowd)
    for _visit in range(100):
        crowd.visit()
    paths = ("standings/", "crosstable/", "rounds/1/", "my-board/?q=pat", "hall/projector/boards/")
    cards = f"cards/{playing.entries.first().pk}/"
    for url in [f"/tournaments/{playing.pk}/{each}" for each in (*paths, cards)]:
        for language in ("nl", "en-gb", "fr", "nl"):
            page = browser(language).get(url)
            assert language_of(page) == language, url
        stamp = re.search(r'"X-Revision": "([^"]+)', page.text)[1]
        for seen, unchanged in (({"X-Revision": stamp}, 204), ({"If-None-Match": page["ETag"]}, 304)):
            same = browser("nl").get(url, headers=seen)
            assert (same.status_code, "Accept-Language" in same["Vary"]) == (unchanged, True)
            assert language_of(browser("fr").get(url, headers=seen)) == "fr"


@pytest.mark.long
def test_an_event_chooses_the_language_of_its_projector_and_printouts(cast, playing):
    base, visitor = f"/tournaments/{playing.pk}/", browser("fr")
    stamp = re.search(r'"X-Revision": "([^"]+)', visitor.get(f"{base}hall/projector/boards/").text)[1]
    signed_in(cast.organiser).post(reverse("edit_page", args=[playing.event_id]), {"language": "da"})
    assert language_of(visitor.get(f"{base}hall/projector/boards/", headers={"X-Revision": stamp})) == "da"
    User.objects.filter(pk=cast.arbiter.pk).update(language="fr")
    for path in ("print/standings/", "slips/", "poster/", "round/", "badges/", "diplomas/"):
        around, _mark, paper = signed_in(cast.arbiter).get(f"{base}hall/{path}").text.partition(' lang="da">')
        assert (languages_in(around), "⟦fr·Print⟧" in around) == ({"fr"}, True), path
        printed = re.split('</main>|<img class="qr"', paper)[0]
        assert languages_in(printed) == {"da"}, path
    assert language_of(visitor.get(f"{base}standings/")) == "fr"


def test_fides_forms_can_be_printed_in_english(cast, playing):
    User.objects.filter(pk=cast.arbiter.pk).update(language="tr")
    client, url = signed_in(cast.arbiter), reverse("summary", args=[playing.pk])
    assert 'href="?english"' in client.get(url).text
    around, form, _footer = re.split("</?article", client.get(f"{url}?english").text)
    assert (languages_in(around), languages_in(form)) == ({"tr"}, set())


def test_a_printed_list_of_players_follows_the_events_alphabet(cast):
    tournament, names = cast.tournament(0), ["Cuma", "Çelik", "Işık", "İnan", "Suna", "Şahin"]
    for number, name in enumerate(reversed(names), 1):
        cast.enter(tournament, person(number, family_name=name))
    Event.objects.update(is_public=True, language="tr")
    for kind in ("name", "club"):
        page = browser("en").get(f"/tournaments/{tournament.pk}/hall/print/players-by-{kind}/").text
        assert re.findall("|".join(names), page) == names


def test_mail_is_in_the_recipients_language(cast, settings):
    settings.EMAIL_URL = "memorymail://"
    tournament = cast.tournament()
    Event.objects.update(is_public=True)
    EntryTerms.objects.update_or_create(tournament=tournament, defaults={"is_open": True})
    User.objects.filter(pk=cast.officer.pk).update(language="fr")
    with speaking("da"):
        tournament.event.refresh_from_db()
        signup = sign_up(tournament=tournament, person=person(1, email="Pat@example.org"))
    Mail.objects.all().delete()
    with speaking("tr"):
        tell(signup, _("News"), _("Details"))
        notify([cast.officer, cast.arbiter], _("News"), "/")
        queue_mail("new@example.org", _("News"), _("More"), otherwise="nl")
    assert {each.address.lower(): languages_in(each.subject + each.body) for each in Mail.objects.all()} == {
        "pat@example.org": {"da"},
        "officer@example.org": {"fr"},
        "arbiter@example.org": set(),
        "new@example.org": {"nl"},
    }
    browser("en").get(signup.get_absolute_url())  # As a program that scans mail would.
    assert MailLanguage.objects.get(address="pat@example.org").language == "da"
    browser("nl").post(signup.get_absolute_url())
    assert MailLanguage.objects.get(address="pat@example.org").language == "nl"


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en-gb", "7 March 2026 2026-03-07 1,234.5 2.5"),
        ("nl", "7 maart 2026 07-03-2026 1.234,5 2,5"),
        ("fr", "7 mars 2026 07/03/2026 1\xa0234,5 2,5"),
        ("da", "7. marts 2026 07.03.2026 1.234,5 2,5"),
        ("tr", "7 Mart 2026 07.03.2026 1.234,5 2,5"),
    ],
)
def test_stored_dates_and_numbers_follow_the_reader(language, written):
    day = date(2026, 3, 7)
    with speaking(CODES[0]):
        values = {"a": dated(day, "long_day"), "b": day, "c": numeral(1234.5, ","), "d": Decimal("2.5")}
        stored = Text("%(a)s %(b)s %(c)s %(d)s", values).to_json()
    with speaking(language):
        assert written in str(Text.from_json(stored))


def test_numbers_in_attributes_keep_their_point(tmp_path):
    source = """<a href="?x={{ n }}" data-p='{{ n|figure|default:"'" }}' title="{{ n }}">"""
    source += "{{ n }} {{ n|score }}</a>"
    (tmp_path / "page.html").write_text(source)
    page = Loader(Template("").engine, [tmp_path]).get_template("page.html")
    with speaking("nl"):
        shown = page.render(Context({"n": Decimal("2.25")}))
    assert shown == """<a href="?x=2.25" data-p='2.25' title="2,25">2,25 2,25</a>"""


@pytest.mark.parametrize(
    ("language", "names"),
    [
        (
            "tr",
            ["Cura", "Çakır", "Hakan", "Ilgaz", "ırmak", "Işık", "İnan", "ipek", "Oz", "Öcal", "Şen", "Tan"],
        ),
        ("da", ["Abel", "Über", "Zahle", "Ærø", "Ørsted", "Aagaard", "Åkær"]),
        ("fr", ["Ebert", "Écuyer", "Eden", "Öcal", "Oz"]),
    ],
)
def test_names_are_in_the_order_of_the_readers_alphabet(language, names):
    with speaking(language):
        assert sorted(set(names), key=alphabetical) == names


@pytest.mark.parametrize("typed", ["ışık inan", "IŞIK İNAN", "isik inan", "ISIK INAN", "İnan".lower()])
def test_a_search_finds_turkish_names_however_they_are_typed(typed):
    assert matches(typed, "Işık, İnan")
