"""Who gets an account, an office or the administrator's role, and whose events reach the calendar."""

import re
from datetime import timedelta

import pytest
import time_machine
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import timezone

from config.core.models import Mail, SiteInvitation, User
from config.core.roles import Role
from config.manage.tasks import announce_waiting_accounts
from ratings.federations.models import OfficerInvitation
from tests.builders import section, signed_in
from tests.manage.steps import PASSWORD, do, form_at, lists_with, newest_link, set_site, sign_up
from tournaments.arbiters.services import invite
from tournaments.events.services import create_event, make_public

OFFICERS = "/federations/officers/"


def has_account(email):
    return User.objects.filter(email=email).exists()


def invite_officer(manager, cast, email=""):
    values = {"federation": cast.federation.pk, "email": email, "invite": ""}
    return newest_link(manager.post(OFFICERS, values, follow=True))


def invite_to_site(manager, **values):
    return newest_link(manager.post("/manage/invitations/", {"email": "", **values}, follow=True))


@pytest.fixture
def links(cast, manager):
    of_event = invite(actor=cast.organiser, event=cast.tournament().event, role=Role.ARBITER)
    return [of_event.get_absolute_url(), invite_officer(manager, cast), invite_to_site(manager)]


def test_closed_sign_up_admits_nobody(manager, links):
    assert "/accounts/signup/" in Client().get("/").text
    set_site(manager, sign_up="closed")
    for link in ("", *links):
        assert "Sign-up is closed" in sign_up("new@example.org", link).text
    assert not has_account("new@example.org")
    assert "/accounts/signup/" not in Client().get("/").text


def test_each_invitation_lets_one_person_sign_up(manager, links):
    set_site(manager, sign_up="invited")
    for link in ("", "/", "/invitations/made-up/", "http://[", links[1][:-3] + "/"):
        assert "Sign-up is by invitation" in sign_up("new@example.org", link).text
    for number, link in enumerate(links):
        visitor = Client()
        page = re.search(r'href="(/accounts/signup/\?next=[^"]+)"', visitor.get(link).text)[1]
        assert sign_up(f"{number}@example.org", form_at(visitor, page, "email").values["next"]).url == link
        sign_up("new@example.org", link)
    assert [has_account(f"{name}@example.org") for name in (0, 1, 2, "new")] == [True, True, True, False]


def test_an_unconfirmed_address_does_not_get_the_office(cast, manager, settings):
    sign_up("otto@example.org")
    squatter = User.objects.get(email="otto@example.org")
    settings.EMAIL_URL = "memorymail://"
    values = {"federation": cast.federation.pk, "email": "otto@example.org"}
    link = newest_link(manager.post(OFFICERS, values, follow=True))
    assert not squatter.offices.exists()
    assert not squatter.notices.exists()
    assert link in Mail.objects.get(address="otto@example.org").body
    holder = signed_in(cast.arbiter)
    holder.get(link)
    assert not cast.arbiter.offices.exists()
    assert holder.post(link).url == "/desk/"
    assert cast.arbiter.offices.get().federation == cast.federation
    assert signed_in(squatter).post(link, follow=True).status_code == 404
    assert not squatter.offices.exists()


def test_the_page_always_invites_and_a_program_still_appoints_a_confirmed_address(cast, manager):
    EmailAddress.objects.create(user=cast.arbiter, email=cast.arbiter.email, verified=True)
    invite_officer(manager, cast, cast.arbiter.email)
    assert not cast.arbiter.offices.exists()
    manager.post(OFFICERS, {"federation": cast.federation.pk, "email": "ARBITER@example.org"})
    assert cast.arbiter.offices.get().federation == cast.federation


def test_an_invitee_who_confirms_in_another_browser_keeps_the_invitation(cast, manager, settings, mailoutbox):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    link = invite_officer(manager, cast)
    sign_up("otto@example.org", link)
    phone, login = Client(), {"login": "otto@example.org", "password": PASSWORD}
    phone.post(re.search(r"http://testserver(\S+)", mailoutbox[0].body)[1])
    assert phone.post("/accounts/login/", login).url == link
    phone.post(link)
    assert User.objects.get(email="otto@example.org").offices.exists()
    assert Client().post("/accounts/login/", login).url == "/today/"


def test_an_invitation_ends_when_it_is_revoked_or_old_or_its_maker_is_removed(cast, ada, manager):
    def answers(links):
        return [Client().get(link).status_code for link in links]

    links = [invite_officer(manager, cast), invite_to_site(manager)]
    assert answers(links) == [200, 200]
    with time_machine.travel(timezone.now() + timedelta(days=31)):
        assert answers(links) == [404, 404]
    manager.post(f"{OFFICERS}invitations/{OfficerInvitation.objects.get().pk}/revoke/")
    manager.post(f"/manage/invitations/{SiteInvitation.objects.get().pk}/revoke/")
    assert answers(links) == [404, 404]

    signed_in(cast.arbiter).post(invite_to_site(manager, makes_administrator="on"))
    links = [invite_officer(manager, cast), invite_to_site(manager, makes_administrator="on")]
    do(signed_in(cast.arbiter), ada, "demote")
    assert answers(links) == [404, 404]
    assert manager.get("/manage/").status_code == 403


def test_a_removed_administrator_cannot_use_a_link_that_they_saw(cast, manager):
    bob = User.objects.create_superuser("bob@example.org", "Bob")
    links = [invite_officer(manager, cast), invite_to_site(manager, makes_administrator="on")]
    do(manager, bob, "demote")
    assert [signed_in(bob).post(link, follow=True).status_code for link in links] == [404, 404]


def published_by(cast, user, name):
    event = create_event(actor=user, plan=cast.plan(section(), name=name))
    make_public(actor=user, event=event)
    return event


def test_a_new_account_s_events_wait_for_approval(cast, ada, manager, public):
    published_by(cast, cast.assistant, "Lantern Before")
    assert lists_with("Lantern Before") == [True] * 4
    set_site(manager, needs_approval="on")
    event = published_by(cast, cast.arbiter, "Lantern Newcomer")
    assert (lists_with("Lantern Before"), lists_with(event.name)) == ([True] * 4, [False] * 4)
    assert Client().get(event.get_absolute_url()).status_code == 200
    assert "once an administrator has approved" in signed_in(cast.arbiter).get(event.get_absolute_url()).text
    announce_waiting_accounts()
    announce_waiting_accounts()
    assert list(manager.get(ada.notices.get().url).context["accounts"]) == [cast.arbiter]
    do(manager, cast.arbiter, "approve")
    assert lists_with(event.name) == [True] * 4
    do(manager, cast.arbiter, "disapprove")
    assert lists_with(event.name) == [False] * 4
    set_site(manager, needs_approval="")
    assert lists_with(event.name) == [True] * 4


def test_officers_and_an_administrator_s_invitees_need_no_approval(cast, manager):
    set_site(manager, needs_approval="on")
    signed_in(cast.arbiter).post(invite_to_site(manager))
    for user in (cast.officer, cast.arbiter):
        assert lists_with(published_by(cast, user, f"Lantern {user}").name) == [True] * 4
    assert not User.objects.get(pk=cast.arbiter.pk).is_superuser
