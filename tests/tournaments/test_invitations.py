import re

import pytest
from django.utils import timezone

from config.core.errors import Refused
from config.core.models import User
from config.core.notices import Delivery
from config.core.roles import Role
from tests.builders import signed_in
from tournaments.access import access_to
from tournaments.arbiters import services


@pytest.fixture
def event(cast):
    return cast.tournament(event={"name": "Lantern & Lamp"}).event


@pytest.fixture
def guest(db):
    return User.objects.create_user("guest@example.org", "Guest")


def test_an_invitation_by_mail_works_once(cast, event, guest, settings, mailoutbox):
    settings.EMAIL_URL = "locmem://"
    signed_in(cast.organiser).post(f"/events/{event.pk}/people/", {"role": "arbiter", "email": guest.email})
    [mail] = mailoutbox
    link = re.search(r"http://testserver(\S+)", mail.body)[1]
    assert (mail.to, mail.subject) == ([guest.email], "[Touchmove] Invitation to Lantern & Lamp")
    assert "Lantern & Lamp" in mail.body

    assert signed_in(guest).get(link).status_code == 200
    assert Role.ARBITER not in access_to(event, guest).roles
    signed_in(guest).post(link)
    assert Role.ARBITER in access_to(event, guest).roles
    assert "no longer works" in signed_in(cast.officer).post(link, follow=True).text


def test_when_mail_fails_the_link_can_be_copied(cast, event, settings, monkeypatch):
    settings.EMAIL_URL = "locmem://"
    monkeypatch.setattr("tournaments.arbiters.views.send_now", lambda *_mail: Delivery.FAILED)
    data = {"role": "arbiter", "email": "guest@example.org"}
    page = signed_in(cast.organiser).post(f"/events/{event.pk}/people/", data, follow=True).text
    assert "No mail was sent" in page
    assert event.invitations.get().token in page


def test_revoked_and_expired_links_are_dead(cast, event, guest):
    revoked, expired = (
        services.invite(actor=cast.organiser, event=event, role=Role.ARBITER) for _link in range(2)
    )
    services.revoke(actor=cast.organiser, invitation=revoked)
    event.invitations.update(expires_at=timezone.now())
    for invitation in (revoked, expired):
        with pytest.raises(Refused):
            services.accept(actor=guest, token=invitation.token)


def test_nobody_is_invited_to_be_an_officer(cast, event):
    with pytest.raises(Refused):
        services.invite(actor=cast.organiser, event=event, role=Role.OFFICER)


def test_the_last_organiser_stays(cast, event):
    with pytest.raises(Refused, match="needs an organiser"):
        services.remove_member(actor=cast.organiser, membership=event.memberships.get(role=Role.ORGANISER))
