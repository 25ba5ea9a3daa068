"""Each kind of mail goes through a real SMTP server, and its link opens for the person who gets it."""

import re
from urllib.parse import urlsplit

import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.urls import reverse

from config.core.models import Notice, User
from config.core.notices import send_queued_mail
from tests.builders import signed_in
from tests.servers import PASSWORD
from tests.smtp import mail_server_in
from tests.tournaments.test_entries import opened, sign_up
from tests.trf.desk import at, dockets, on
from tournaments.entries import signups
from tournaments.events import registration
from trf.desk.reminders import send_reminders
from trf.desk.services import decide_on_report

PAT, SITE = "pat@example.org", "https://chess.example.org"


@pytest.fixture
def office(db, settings):
    settings.SITE_URL = SITE
    with mail_server_in(settings) as office:
        yield office


def path_of(link):
    return link.removeprefix(SITE).removeprefix("http://testserver")


def test_the_links_that_confirm_an_address_and_reset_a_password(office, client):
    client.post("/accounts/signup/", {"name": "Pat", "email": PAT, "password1": PASSWORD})
    client.post(path_of(office.link_for(PAT)))
    assert EmailAddress.objects.get().verified

    client.post("/accounts/password/reset/", {"email": PAT})
    form = client.get(path_of(office.link_for(PAT))).url
    client.post(form, {"password1": "a new long phrase", "password2": "a new long phrase"})
    client.post("/accounts/login/", {"login": PAT, "password": "a new long phrase"})

    client.post("/accounts/email/", {"email": "new@example.org", "action_add": ""})
    client.post(path_of(office.link_for("new@example.org")))
    assert User.objects.get().email == "new@example.org"


def test_the_links_for_an_address_that_has_an_account_or_has_none(office, client):
    client.post("/accounts/password/reset/", {"email": PAT})
    assert path_of(office.link_for(PAT)) == "/accounts/signup/"
    User.objects.create_user(PAT, "Pat")
    client.post("/accounts/signup/", {"name": "Pat", "email": PAT, "password1": PASSWORD})
    assert path_of(office.link_for(PAT)) == "/accounts/password/reset/"


def test_the_links_of_invitations(cast, office):
    administrator, event = User.objects.create_superuser("ada@example.org", "Ada"), cast.tournament().event
    for sender, url, fields in (
        (cast.organiser, reverse("people", args=[event.pk]), {"role": "arbiter"}),
        (administrator, reverse("officers"), {"federation": cast.federation.pk}),
        (administrator, reverse("manage_invitations"), {"makes_administrator": "on"}),
    ):
        office.received.clear()
        signed_in(sender).post(url, fields | {"email": PAT})
        send_queued_mail()
        pat = User.objects.filter(email=PAT).first() or User.objects.create_user(PAT, "Pat")
        signed_in(pat).post(path_of(office.link_for(PAT)))
    pat.refresh_from_db()
    assert (event.memberships.get(user=pat).role, pat.offices.count(), pat.is_superuser) == (
        "arbiter",
        1,
        True,
    )


def test_an_entrant_s_private_link(cast, office):
    signup = sign_up(opened(cast), 1)
    signups.tell(signup, "News")
    send_queued_mail()
    link = office.link_for("p1@example.org")
    assert link.startswith(SITE)
    assert signup.person.name in Client().get(path_of(link)).text


@pytest.mark.long
def test_the_links_of_notices_from_the_application_to_the_report(cast, office, time_machine):
    time_machine.move_to(at("2027-01-04"))
    days = on("2027-03-13", "2027-03-13", "2027-03-14")
    sign_up(opened(cast, cancelled := cast.tournament(**days)), 1)
    cast.approve(cancelled)
    registration.cancel(actor=cast.organiser, tournament=cancelled, reason="No hall")
    tournament = cast.finished(**days)
    time_machine.move_to(at("2027-03-16"))
    dockets(tournament)
    send_reminders()
    decide_on_report(actor=cast.officer, report=cast.submit(tournament), accept=False, reason="Check it")
    decide_on_report(actor=cast.officer, report=cast.submit(tournament), accept=True)
    send_queued_mail()

    users = {user.email: user for user in User.objects.all()}
    mails = [mail for mail in office.received if mail["To"] in users]
    assert len(mails) == Notice.objects.count()
    assert len({mail["Subject"] for mail in mails}) >= 8
    for mail in mails:
        [link] = re.findall(r"https?://\S+", mail.get_content())
        page = signed_in(users[mail["To"]]).get(path_of(link), follow=True)
        assert (urlsplit(link).netloc, page.status_code) == ("chess.example.org", 200), mail["Subject"]
        assert "login" not in page.request["PATH_INFO"]
