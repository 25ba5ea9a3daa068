"""Pages say what was read, what was done and why."""

from decimal import Decimal

import pytest
from django.test import Client

from config.core.decoding import accented_names
from config.core.models import LogEntry, Site, User
from config.demo.people import address_of
from config.manage.own_account import why_not_deletable
from config.manage.queries import search_events
from config.manage.site_settings import change_site
from tests.builders import signed_in
from tournaments.events.registration import cancel
from tournaments.models import Event


def preview(cast, tournament, sheet):
    return signed_in(cast.organiser).post(f"/events/{tournament.event_id}/entries/import/", {"pasted": sheet})


def test_less_than_the_fee_is_not_paid_and_an_unreadable_cell_is_neither(cast):
    tournament = cast.tournament(entry_fee=Decimal(30), youth_fee=Decimal(15))
    expected = dict.fromkeys(["€5", "paid 29,50", "5 on 12/3"], False)
    expected |= dict.fromkeys(["30", "€15", "1", "12/3", "3 March", "yes"], True) | {"10 of 30": None}
    rows = [f"Vos{letter}, Ida;{cell}" for letter, cell in zip("abcdefghij", expected, strict=True)]
    answer = preview(cast, tournament, "\n".join(["Name;Paid", *rows]))
    assert [row.is_paid for row in answer.context["planned"]] == list(expected.values())
    assert answer.text.count("is less than the entry fee of 30.00") == 3


@pytest.mark.parametrize(
    ("born", "asks"), [("03/04/2009", True), ("2009-04-03", False), ("21/07/2009", False)]
)
def test_the_order_of_dates_is_asked_only_if_it_matters(cast, born, asks):
    assert (
        "Order of day and month" in preview(cast, cast.tournament(), f"Name;Born\nVos, Ida;{born}").text
    ) is asks


def test_the_sample_of_names_leaves_out_sex_and_title():
    lines = ["001    1 m GM Wałęsa, Jan", "001    2 wWIM Bąk, Ewa", "001    3 m  f de Łoś, Al"]
    names = accented_names("\n".join(lines).encode("cp1250"))
    assert [name.decode("cp1250") for name in names] == ["Wałęsa, Jan", "Bąk, Ewa", "de Łoś, Al"]


def test_the_entries_page_marks_a_cancelled_section_and_says_what_was_done(cast):
    tournament, client = cast.tournament(2), signed_in(cast.organiser)
    url, paid = f"/events/{tournament.event_id}/entries/", tournament.entries.first().pk
    answer = client.post(url, {"action": "paid", "entry": paid}, follow=True)
    assert "Entries marked as paid: 1." in answer.text
    assert "Cancelled" not in answer.text
    cancel(actor=cast.organiser, tournament=tournament, reason="The hall is flooded")
    assert "Cancelled" in client.get(url).text


def test_other_line_ends_are_no_change(db):
    ada = User.objects.create_superuser("ada@example.org", "Ada")
    change_site(actor=ada, privacy_notice="One\r\nTwo")
    change_site(actor=ada, privacy_notice="One\nTwo", name="Rook")
    assert [change[0] for change in LogEntry.objects.order_by("pk").last().changes] == ["Name"]


@pytest.mark.parametrize("sign_up", Site.SignUp.values)
def test_sign_in_sends_people_to_sign_up_only_where_they_can(db, sign_up):
    change_site(actor=User.objects.create_superuser("ada@example.org", "Ada"), sign_up=sign_up)
    assert ("sign up</a> first" in Client().get("/accounts/login/").text) == (sign_up == "open")


def test_an_event_is_found_by_its_fide_code(cast):
    coded, _other = cast.tournament(), cast.tournament()
    coded.periods.update(fide_event_code="412345")
    assert list(search_events(Event.objects.all(), "412345")) == [coded.event]


def test_the_demo_keeps_only_its_own_accounts(cast, settings):
    settings.DEMO = True
    assert why_not_deletable(User.objects.create_user(address_of("arbiter"), "Arthur"))
    assert why_not_deletable(cast.organiser) is None
