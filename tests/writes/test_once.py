"""A form that is sent twice acts once."""

import threading
from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from config.core.writes import once
from config.core.writes.once import Receipt
from tests.builders import signed_in
from tests.tournaments.test_entries import opened
from tests.writes.browsing import open_form
from tournaments.arbiters.assistant_links import switch_link
from tournaments.arbiters.models import AssistantLink
from tournaments.entries import services
from tournaments.entries.models import Signup
from tournaments.events import services as events
from tournaments.models import Event

NOOR = {
    "given_name": "Noor",
    "family_name": "Nieuw",
    "birth": "2012-05-17",
    "sex": "w",
    "email": "n@example.org",
}


def new_event(cast):
    day = str(timezone.localdate() + timedelta(days=40))
    form = open_form(signed_in(cast.organiser), "/events/new/", "city")
    form.values |= {"name": "Lantern Open", "city": "Ghent", "federation": cast.federation.pk}
    form.values |= {f"sections-0-{name}": day for name in ("start_date", "end_date")}
    form.values |= {"sections-0-time_control": "90+30"}
    return form


def test_a_double_click_makes_one_event(cast):
    form = new_event(cast)
    assert form.send().url == form.send().url
    assert Event.objects.count() == 1


def test_the_same_form_with_other_contents_is_another_write(cast):
    tournament = cast.tournament()
    form = open_form(signed_in(cast.organiser), f"/tournaments/{tournament.pk}/players/", "family_name")
    for name in ("Alpha", "Beta", "Alpha"):
        form.send({"family_name": name})
    assert [each.family_name for each in tournament.entries.all()] == ["Alpha", "Beta"]


def test_a_request_without_the_token_acts_each_time(cast):
    form = new_event(cast)
    del form.values[once.FIELD]
    assert form.send().url != form.send().url


def test_another_file_of_the_same_name_is_another_write(cast):
    urls = [reverse("event_file", args=[cast.tournament().event_id]) for _ in range(2)]
    files = [signed_in(cast.organiser).get(url).getvalue() for url in urls]
    form = open_form(signed_in(cast.arbiter), "/events/import/", "file")
    urls = [form.send({"file": SimpleUploadedFile("event", data)}).url for data in (*files, files[0])]
    assert urls[0] == urls[2] != urls[1]


def test_a_double_tap_on_enter_leads_to_the_private_link_both_times(cast):
    form = open_form(Client(), f"/events/{opened(cast).event_id}/enter/", "email")
    assert form.send(NOOR).url == form.send(NOOR).url == Signup.objects.get().get_absolute_url()


def test_a_refused_form_can_be_sent_again(cast):
    tournament = opened(cast, sex="m")
    form = open_form(Client(), f"/events/{tournament.event_id}/enter/", "email")
    assert "It is for men" in form.send(NOOR).text
    services.set_terms(actor=cast.organiser, tournament=tournament, terms={"sex": ""})
    assert form.send(NOOR).url == Signup.objects.get().get_absolute_url()


def test_a_refused_button_can_be_pressed_again(cast):
    tournament = cast.tournament(4, system="round-robin")
    form = open_form(signed_in(cast.organiser), f"/events/{tournament.event_id}/delete/", once.FIELD)
    form.action = f"/events/{tournament.event_id}/delete/"
    type(tournament).objects.update(registration="applied")
    form.send()
    assert Event.objects.exists()
    type(tournament).objects.update(registration="draft")
    form.send()
    assert not Event.objects.exists()


def test_a_late_repeat_says_that_nothing_was_done(cast, time_machine):
    form = new_event(cast)
    assert "sent this form before" not in form.client.get(form.send().url).text
    time_machine.move_to(timezone.now() + timedelta(minutes=5))
    assert "sent this form before" in form.client.get(form.send().url).text


def test_a_guest_whose_first_answer_was_lost_is_signed_in_by_the_second(cast):
    event = cast.tournament().event
    switch_link(actor=cast.organiser, event=event, is_on=True)
    form = open_form(Client(), AssistantLink.objects.get().get_absolute_url(), "name")
    form.send({"name": "Gus"})
    form.client = Client()  # Without the cookie that the first answer set.
    assert "Gus" in form.client.get(form.send({"name": "Gus"}).url, follow=True).text
    assert event.memberships.filter(user__is_guest=True).count() == 1


def test_a_new_api_token_is_shown_again_to_its_owner_alone_and_never_stored(cast):
    form = open_form(signed_in(cast.organiser), "/accounts/tokens/", "name")
    secret = form.send({"name": "Site"}).context["secret"]
    assert secret in form.send({"name": "Site"}).text
    assert cast.organiser.api_tokens.count() == 1
    form.client = signed_in(cast.arbiter)
    assert secret not in form.send({"name": "Site"}).text


def test_after_a_crash_the_user_is_told_and_decides(cast, monkeypatch, time_machine):
    form = new_event(cast)
    with monkeypatch.context() as patch:
        patch.setattr(Receipt, "settle", lambda *_arguments: None)
        form.send()
    time_machine.move_to(timezone.now() + timedelta(minutes=5))
    answer = form.send()
    assert (answer.status_code, Event.objects.count()) == (409, 1)
    assert "may or may not be saved" in answer.text
    assert form.send().status_code == 302


def test_a_repeat_waits_for_the_first_answer(transactional_db, cast, monkeypatch):
    form, answers, is_waiting = new_event(cast), [], threading.Event()
    create_event, sleep = events.create_event, once.time.sleep

    def repeat():
        answers.append(form.send())
        connection.close()

    second = threading.Thread(target=repeat)

    def slowly(**arguments):
        second.start()
        assert is_waiting.wait(30)
        return create_event(**arguments)

    monkeypatch.setattr(events, "create_event", slowly)
    monkeypatch.setattr(once.time, "sleep", lambda seconds: (is_waiting.set(), sleep(seconds)))
    first = form.send()
    second.join()
    assert [each.url for each in answers] == [first.url]
    assert Event.objects.count() == 1
