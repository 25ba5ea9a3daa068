"""Delivery and retries, against a real SMTP server."""

import socket
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from config.core.models import Mail, User
from config.core.notices import MAX_ATTEMPTS, RETRY_AFTER, queue_mail, send_queued_mail
from tests.servers import PASSWORD
from tests.smtp import mail_server_in

PAT = "pat@example.org"


@pytest.fixture
def office(db, settings):
    with mail_server_in(settings) as office:
        yield office


def send_after(delay):
    with time_machine.travel(timezone.now() + delay):
        send_queued_mail()


def sign_up(client):
    data = {"name": "Pat", "email": PAT, "password1": PASSWORD}
    return client.post("/accounts/signup/", data, follow=True).text


def test_a_mail_arrives_once_as_it_was_written(office):
    queue_mail(PAT, "Zoë’s entry", "Łódź\n.\nis confirmed.")
    send_queued_mail()
    send_after(RETRY_AFTER)
    [mail] = office.received
    assert (mail["To"], mail["Subject"]) == (PAT, "[Touchmove] Zoë’s entry")
    assert mail.get_content().splitlines() == ["Łódź", ".", "is confirmed."]


@pytest.mark.parametrize("step", ["MAIL", "RCPT", "DATA"])
@pytest.mark.parametrize("code", [421, 450, 451, 452])
def test_a_temporary_refusal_is_tried_again(office, step, code):
    office.refusals[step] = f"{code} Try again later"
    queue_mail(PAT, "News", "Text")
    send_queued_mail()
    office.refusals.clear()
    send_queued_mail()
    assert office.recipients == []
    send_after(RETRY_AFTER)
    assert (office.recipients, Mail.objects.count()) == ([PAT], 0)


@pytest.mark.parametrize(("step", "kept"), [("RCPT", 0), ("DATA", 0), ("MAIL", 1)])
def test_a_final_refusal_ends_it_unless_the_fault_is_in_our_settings(office, step, kept):
    office.refusals[step] = "550 No"
    queue_mail(PAT, "News", "Text")
    send_queued_mail()
    assert Mail.objects.count() == kept


def test_one_full_mailbox_holds_up_nobody_else(office):
    office.refusals[PAT] = "452 Mailbox full"
    for address in (PAT, "sam@example.org"):
        queue_mail(address, "News", "Text")
    send_queued_mail()
    assert (office.recipients, Mail.objects.get().address) == (["sam@example.org"], PAT)


def test_a_mail_outlasts_a_server_that_is_down(office, settings):
    queue_mail(PAT, "News", "Text")
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        settings.EMAIL_PORT = not_listening.getsockname()[1]
        send_queued_mail()
    settings.EMAIL_PORT = office.port
    send_after(RETRY_AFTER)
    assert office.recipients == [PAT]


def test_a_mail_is_given_up_after_a_day(office):
    office.refusals["RCPT"] = "450 Not now"
    queue_mail(PAT, "News", "Text")
    Mail.objects.update(attempts=MAX_ATTEMPTS - 2)
    send_queued_mail()
    assert Mail.objects.exists()
    send_after(RETRY_AFTER)
    assert not Mail.objects.exists()


def test_a_clock_that_goes_back_holds_up_no_mail(office):
    queue_mail(PAT, "News", "Text")
    send_after(-timedelta(days=30))
    assert office.recipients == [PAT]


def test_a_sign_up_mail_that_was_sent_says_so(office):
    page = sign_up(Client())
    assert ("email sent to" in page, "could not be sent" in page, office.recipients) == (True, False, [PAT])


@pytest.mark.parametrize(("code", "words", "later"), [(450, "will keep trying", [PAT]), (550, "refused", [])])
@pytest.mark.parametrize("is_reset", [False, True])
def test_an_account_s_mail_that_failed_is_not_called_sent(office, code, words, later, is_reset):
    office.refusals["RCPT"] = f"{code} No"
    client = Client()
    if is_reset:
        User.objects.create_user(PAT, "Pat", PASSWORD)
        page = client.post("/accounts/password/reset/", {"email": PAT}, follow=True).text
    else:
        page = sign_up(client)
    assert (page.count("could not be sent"), words in page) == (1, True)
    assert "sent" not in page.replace("could not be sent", "").split("<main")[1]
    office.refusals.clear()
    send_after(RETRY_AFTER)
    assert office.recipients == later
    for mail in office.received:
        assert mail["Subject"].count("[Touchmove]") == 1
        assert client.get(office.link_for(PAT), follow=True).status_code == 200
