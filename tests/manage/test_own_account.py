import re

import pytest
from django.test import Client

from config.api.tokens import create_token
from config.core.models import LogEntry, User
from config.core.roles import Role
from config.manage.own_account import delete_account
from tests.builders import signed_in
from tests.manage.steps import PASSWORD, form_at, lists_with, set_site, sign_up, tables_with
from tests.samples import trf
from tests.tournaments.test_races import at_once
from tournaments.arbiters.services import invite
from tournaments.entries.admission import open_sections
from tournaments.events.services import make_public
from tournaments.models import Event
from trf.reports.importing import keep_for_import
from trf.reports.models import Submission

DELETE = "/accounts/delete/"


def delete(user):
    return signed_in(user).post(DELETE, {"address": user.email}, follow=True)


def test_changing_one_s_name(cast):
    client = signed_in(cast.arbiter)
    assert "required" in client.post("/accounts/profile/", {"name": " "}).text
    page = client.post("/accounts/profile/", {"name": "Anna Bishop"}, follow=True).text
    assert 'class="own-name">Anna Bishop<' in page
    assert LogEntry.objects.first().changes == [["Name", "Arbiter", "Anna Bishop"]]


def test_a_deleted_account_leaves_no_name_or_address(cast, settings):
    client = Client()
    sign_up("zelda@example.org", client=client)
    settings.EMAIL_URL = "memorymail://"
    cast.organiser = user = User.objects.get(email="zelda@example.org")
    client.post("/accounts/profile/", {"name": "Zelda Zugzwang"})
    invite(actor=user, event=cast.tournament().event, role=Role.ARBITER)
    create_token(actor=user, name="Script")
    keep_for_import(actor=user, data=trf(), filename="zelda.trf")
    other_browser = signed_in(user)
    right = {"address": "Zelda@example.org", "password": PASSWORD}
    assert "not the address" in client.post(DELETE, right | {"address": "other@example.org"}).text
    assert "password is wrong" in client.post(DELETE, right | {"password": "guess"}).text
    assert "Your account is deleted" in client.post(DELETE, right, follow=True).text
    assert other_browser.get("/notices/").status_code == 302
    assert tables_with("Zelda", "zelda", user.password, user.calendar_token) <= {"sessions.Session"}
    assert not user.api_tokens.exists()
    sign_up("zelda@example.org")
    assert User.objects.get(email="zelda@example.org").pk != user.pk


def test_the_log_and_accepted_reports_survive(cast, ada, manager):
    tournament = cast.finished()
    report = cast.submit(tournament)
    Submission.objects.update(state="accepted", decided_by=cast.officer)
    entries = set(LogEntry.objects.values_list("pk", flat=True))
    for user in (cast.arbiter, cast.organiser, cast.officer):
        assert "Your account is deleted" in delete(user).text
    assert entries < set(LogEntry.objects.values_list("pk", flat=True))
    assert bytes(Submission.objects.get(state="accepted").report.data) == bytes(report.data)
    assert manager.get(report.get_absolute_url()).status_code == 200
    assert f"Deleted account {cast.arbiter.pk}" in manager.get(f"/events/{tournament.event_id}/log/").text
    assert not cast.federation.has_officers
    assert ada.notices.count() == 2


def test_only_events_that_nobody_else_sees_go_with_the_account(cast, ada, public):
    alone, shared, joint = (
        cast.tournament(event={"name": name}).event for name in ("Solo", "Shared", "Joint")
    )
    alone.memberships.exclude(role=Role.ORGANISER).delete()
    joint.memberships.create(user=cast.arbiter, role=Role.ORGANISER)
    lost, stays = signed_in(cast.organiser).get(DELETE).text.split("What stays")
    assert ("Solo" in lost, "Shared" in stays, "Lantern" in stays, "Joint" in lost + stays) == (1, 1, 1, 0)
    delete(cast.organiser)
    assert set(Event.objects.all()) == {public.event, shared, joint}
    assert open_sections(public.event) == []
    assert {each.url for each in ada.notices.all()} == {
        f"/events/{e.pk}/people/" for e in (public.event, shared)
    }


def test_deleting_an_account_is_no_way_into_the_calendar(cast, manager):
    set_site(manager, needs_approval="on")
    make_public(actor=cast.organiser, event=cast.tournament().event)
    delete(cast.organiser)
    assert lists_with("Lantern Weekend") == [False] * 4


def test_the_last_administrator_stays(ada):
    bob = User.objects.create_superuser("bob@example.org", "Bob")
    User.objects.create_user("suspended@example.org", "Sue", is_superuser=True, is_active=False)
    assert "Your account is deleted" in delete(bob).text
    assert "You are the only administrator" in delete(ada).text
    assert User.objects.get(is_superuser=True, is_active=True) == ada


def test_two_administrators_cannot_both_leave_at_once(transactional_db, ada):
    bob = User.objects.create_superuser("bob@example.org", "Bob")
    at_once(lambda: delete_account(actor=ada), lambda: delete_account(actor=bob))
    assert User.objects.filter(is_superuser=True, is_active=True).count() == 1


@pytest.mark.parametrize("revoke", ["on", ""])
@pytest.mark.parametrize("is_reset", [True, False])
def test_a_new_password_offers_to_revoke_tokens_and_the_calendar_link(db, mailoutbox, is_reset, revoke):
    user = User.objects.create_user("pat@example.org", "Pat", PASSWORD)
    bearer = {"Authorization": f"Bearer {create_token(actor=user, name='Script')}"}
    client, url = signed_in(user), "/accounts/password/change/"
    if is_reset:
        client = Client()
        client.post("/accounts/password/reset/", {"email": user.email})
        url = client.get(re.search(r"http://testserver(\S+)", mailoutbox[0].body)[1]).url
    assert ("revoke" in form_at(client, url, "revoke").values) == is_reset
    new = "a new long phrase"
    client.post(url, {"oldpassword": PASSWORD, "password1": new, "password2": new, "revoke": revoke})
    assert User.objects.get().check_password(new)
    api = Client().get("/api/v1/events", headers=bearer)
    feed = Client().get(f"/desk/calendar/{user.calendar_token}.ics")
    assert (api.status_code, feed.status_code) == ((401, 404) if revoke else (200, 200))
