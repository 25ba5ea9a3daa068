"""The organiser's questions, automatic confirmation, and the form of an account that holds the player."""

import pytest
from django.test import Client
from django.urls import reverse

from config.core.models import User
from ratings.federations.models import Federation
from tests.builders import person, signed_in
from tests.tournaments.test_claims import confirmed, duel
from tests.tournaments.test_entries import opened, sign_up, states
from tournaments.entries import questions, signups
from tournaments.entries.models import Answer, Signup
from tournaments.events.plans import UNRATED
from tournaments.standings.categories import age_range


def ask_about_lunch(cast, event):
    lunch = {"label": "Lunch?", "kind": "choice", "options": ["Soup", "Salad"], "asked": "required"}
    return f"answer_{questions.save_question(actor=cast.organiser, event=event, **lunch).pk}"


@pytest.fixture
def holder(cast):
    """Gives the client of an account that holds this player, its claim, and the record."""

    def hold(**changes):
        record, _other = duel(cast, person(1, **changes), person(2), approved=True)
        user = User.objects.create_user("parent@example.org", "Parent")
        return signed_in(user), confirmed(user, record, cast.officer), record

    return hold


def test_the_form_asks_what_the_organiser_chose(cast):
    section = opened(cast, cast.tournament(rating_list=UNRATED), age="9-13")
    event = section.event
    choices = {"sex": "off", "federation": "off", "birth": "off", "club": "required"}
    questions.set_standard_questions(actor=cast.organiser, event=event, choices=choices)
    lunch, url = ask_about_lunch(cast, event), reverse("enter", args=[event.pk])
    typed = {"section": section.pk, "given_name": "Ann", "family_name": "Abel", "email": "a@example.org"}
    assert set(Client().post(url, typed).context["form"].errors) == {"birth", "club", lunch}
    typed |= {"birth": section.start_date.year - 13, "club": "Rooks"}
    assert set(Client().post(url, typed | {lunch: "Cake"}).context["form"].errors) == {lunch}
    assert Client().post(url, typed | {lunch: "Soup"}).status_code == 302
    answers = signed_in(cast.organiser).get(reverse("entry_answers", args=[event.pk]))
    assert answers.context["totals"][0][1] == [("Soup", 1)]


def test_automatic_confirmation_keeps_the_queue(cast):
    section = opened(cast, capacity=1, confirms_automatically=True)
    first, _second, _third = (sign_up(section, number) for number in (1, 2, 3))
    assert states() == ["confirmed", "waiting", "waiting"]
    signups.withdraw(signup=first)
    assert states() == ["withdrawn", "confirmed", "waiting"]
    assert section.entries.get().family_name == "Player2"


@pytest.mark.parametrize(
    ("group", "ages"), [("U11", (0, 11)), ("13-17", (13, 17)), ("17-13", None), ("U", None)]
)
def test_an_age_group_is_any_range(group, ages):
    assert age_range(group) == ages


def test_a_tap_leads_to_the_questions_with_the_number_filled_in(cast, holder):
    own, claim, record = holder(national_id="4711")
    section = opened(cast)
    lunch, url = ask_about_lunch(cast, section.event), reverse("enter_held", args=[section.pk, claim.pk])
    page = own.post(url, {"tap": ""})
    assert ("Lunch?" in page.text, 'value="4711"' in page.text, Signup.objects.count()) == (True, True, 0)
    type(record).objects.filter(pk=record.pk).update(national_id="")  # Now only the entry has it.
    assert 'value="4711"' in own.get(url).text
    own.post(url, {"section": section.pk, "email": "a@example.org", "national_id": "4711", lunch: "Salad"})
    assert (Answer.objects.get().text, Signup.objects.get().person.national_id) == ("Salad", "4711")

    abroad = opened(cast, cast.tournament(event={"federation": Federation.objects.get(code="ISL")}))
    assert "4711" not in own.get(reverse("enter_held", args=[abroad.pk, claim.pk])).text


def test_a_new_fide_id_opens_the_section(cast, holder):
    own, claim, _record = holder(fide_id=None)
    iceland = {"federation": Federation.objects.get(code="ISL")}
    first, second = (opened(cast, cast.tournament(days_ahead=days, event=iceland)) for days in (90, 120))
    url = reverse("enter_held", args=[first.pk, claim.pk])
    page = own.post(url, {"tap": ""}).text
    assert ("Only your own federation" in page, 'name="fide_id"' in page) == (True, True)
    assert " disabled" not in page
    own.post(url, {"section": first.pk, "email": "a@example.org", "fide_id": "90000555"})
    own.post(reverse("enter_held", args=[second.pk, claim.pk]), {"tap": ""})
    assert [each.person.fide_id for each in Signup.objects.all()] == [90_000_555] * 2


def test_a_barred_player_gets_the_reason_and_no_form(cast, holder):
    own, claim, _record = holder()
    section = opened(cast, age="U11")
    url = reverse("enter_held", args=[section.pk, claim.pk])
    for page in (own.get(url), own.post(url, {"tap": ""}), own.post(url, {"email": "a@example.org"})):
        assert "It is for the age group U11." in page.text
        assert ("Choose a section" in page.text, "Back to the event" in page.text) == (False, True)


def test_a_section_s_page_leads_to_the_form_while_it_is_open(cast):
    section = opened(cast)
    assert "Enter this event" in Client().get(section.get_absolute_url()).text
    opened(cast, section, is_open=False)
    assert "Enter this event" not in Client().get(section.get_absolute_url()).text
