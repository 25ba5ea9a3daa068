import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client

from config.api.tokens import create_token
from config.core.models import User
from config.core.roles import Role
from config.manage import moderation
from config.manage.own_account import delete_account
from tests.builders import person, signed_in
from tests.manage.steps import PASSWORD, do, lists_with
from tournaments.arbiters.assistant_links import switch_link
from tournaments.arbiters.models import AssistantLink
from tournaments.arbiters.services import invite
from tournaments.entries.signups import sign_up
from tournaments.models import Event


def test_it_ends_sessions_for_good_and_stops_tokens_and_calendar_links(cast, manager, public):
    user = cast.organiser
    user.set_password(PASSWORD)
    user.save()
    open_now, asleep = signed_in(user), signed_in(user)
    bearer = {"Authorization": f"Bearer {create_token(actor=user, name='Script')}"}

    def answers():
        feed = Client().get(f"/desk/calendar/{user.calendar_token}.ics")
        browser = Client()
        browser.post("/accounts/login/", {"login": user.email, "password": PASSWORD})
        api = Client().get("/api/v1/events", headers=bearer)
        return feed.status_code, api.status_code, browser.get("/notices/").status_code

    assert answers() == (200, 200, 200)
    do(manager, user, "suspend", reason="Advertising")
    assert answers() == (404, 401, 302)
    assert open_now.get("/notices/").status_code == 302
    refusal = Client().post("/accounts/login/", {"login": user.email, "password": PASSWORD}, follow=True)
    assert "This account is suspended" in refusal.text
    do(manager, user, "lift")
    assert answers() == (200, 200, 200)
    assert asleep.get("/notices/").status_code == 302
    log = manager.get("/manage/log/").text
    assert all(words in log for words in ("Suspended the account", "Advertising", "Lifted the suspension"))


def test_it_hides_the_events_everywhere_until_it_is_lifted(cast, manager, public):
    event = public.event
    paths = [f"/events/{event.pk}/{page}" for page in ("", "enter/", "calendar.ics")]
    paths += [f"/tournaments/{public.pk}/{page}" for page in ("", "players/", "standings/", "my-board/")]
    paths += [f"/api/v1/events/{event.pk}", f"/api/v1/tournaments/{public.pk}/players"]
    paths += [sign_up(tournament=public, person=person(9)).get_absolute_url()]

    def seen():
        return [path for path in paths if Client().get(path).status_code == 200], lists_with(event.name)

    assert seen() == (paths, [True] * 4)
    do(manager, cast.organiser, "suspend")
    assert seen() == ([], [False] * 4)
    assert "An administrator has hidden this event" in signed_in(cast.arbiter).get(paths[0]).text
    assert str(cast.arbiter.notices.first().text).startswith("An administrator has hidden Lantern")
    do(manager, cast.organiser, "lift")
    assert seen() == (paths, [True] * 4)


def links_of(cast, event):
    switch_link(actor=cast.organiser, event=event, is_on=True)
    invitation = invite(actor=cast.organiser, event=event, role=Role.ORGANISER)
    return [invitation.get_absolute_url(), AssistantLink.objects.get().get_absolute_url()]


def answers_of(links):
    return [Client().get(link).status_code for link in links]


def test_nobody_joins_a_hidden_event(cast, ada, public):
    links = links_of(cast, public.event)
    moderation.hide_event(actor=ada, event=public.event, is_hidden=True)
    assert answers_of(links) == [404, 404]
    moderation.hide_event(actor=ada, event=public.event, is_hidden=False)
    assert answers_of(links) == [200, 200]


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_lost_account_cannot_come_back_by_a_link_that_it_saw(cast, ada, public, is_deleted):
    links = links_of(cast, public.event)
    public.event.memberships.create(user=cast.arbiter, role=Role.ORGANISER)
    if is_deleted:
        delete_account(actor=cast.arbiter)
    else:
        moderation.suspend(actor=ada, user=cast.arbiter)
        moderation.hide_event(actor=ada, event=public.event, is_hidden=False)
    assert answers_of(links) == [404, 404]
    assert any("new addresses" in str(notice.text) for notice in cast.organiser.notices.all())


def test_only_organised_events_are_hidden_and_each_reason_must_end(cast, manager, public):
    def hidden():
        return Event.objects.get().hidden

    do(manager, cast.assistant, "suspend")
    assert hidden() == ""
    public.event.memberships.create(user=cast.arbiter, role=Role.ORGANISER)
    do(manager, cast.organiser, "suspend")
    do(manager, cast.arbiter, "suspend")
    do(manager, cast.arbiter, "lift")
    assert hidden() == "suspension"
    manager.post(f"/manage/events/{public.event_id}/hide/", {"show": ""})
    assert hidden() == ""
    manager.post(f"/manage/events/{public.event_id}/hide/", {"hide": ""})
    do(manager, cast.organiser, "lift")
    assert hidden() == "administrator"


def test_an_administrator_always_remains(ada, manager):
    assert "cannot suspend your own" in do(manager, ada, "suspend").text
    assert "cannot remove yourself" in do(manager, ada, "demote").text
    bob = User.objects.create_superuser("bob@example.org", "Bob")
    do(manager, bob, "demote")
    with pytest.raises(PermissionDenied):  # Bob's request had begun while he still had the role.
        moderation.suspend(actor=bob, user=ada)
    assert list(User.objects.filter(is_superuser=True, is_active=True)) == [ada]


def test_accounts_and_events_are_found(cast, manager):
    eric = User.objects.create_user("e.l@club.example", "Éric Lefèvre")
    draft = cast.tournament(event={"name": "Secret Café Cup"}).event
    cast.tournament()
    for search in ("lefevre ERIC", "E.L@club"):
        assert list(manager.get("/manage/accounts/", {"q": search}).context["accounts"]) == [eric]
    do(manager, eric, "suspend")
    assert list(manager.get("/manage/accounts/?show=suspended").context["accounts"]) == [eric]
    assert list(manager.get("/manage/events/?q=cafe+bel").context["events"]) == [draft]
    assert len(manager.get("/manage/events/?q=organiser@example").context["events"]) == 2
    assert len(manager.get("/manage/events/?q=arbiter@example").context["events"]) == 0
