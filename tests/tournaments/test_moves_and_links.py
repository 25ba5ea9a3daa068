"""Moving entrants between sections, and their private links."""

import pytest
from django.test import Client

from config.core.errors import Refused
from config.core.models import Mail
from tests.builders import person, section, signed_in
from tests.tournaments.test_entries import opened, sign_up
from tournaments.entries import links, services
from tournaments.events.services import create_event
from tournaments.players.services import set_absences
from tournaments.results import Outcome


def sections(cast, **second):
    plan = cast.plan(section(5, name="Open"), section(name="Minor", **{"rounds": 5} | second))
    return [opened(cast, each) for each in create_event(actor=cast.organiser, plan=plan).tournaments.all()]


def moved(cast, to, entry):
    url, values = f"/events/{to.event_id}/entries/", {"action": "move", "to": to.pk, "entry": entry.pk}
    return signed_in(cast.organiser).post(url, values, follow=True).text


def absent(cast, tournament, byes, withdrawn_from):
    entry = cast.enter(tournament, person(1))
    set_absences(actor=cast.organiser, entry=entry, byes=byes, withdrawn_from=withdrawn_from)
    return entry


def test_a_move_keeps_the_withdrawal_and_the_byes(cast):
    first, second = sections(cast)
    page = moved(cast, second, absent(cast, first, {2: Outcome.ZERO_BYE}, 4))
    entry = second.entries.get()
    assert (entry.withdrawn_from, list(entry.byes.values_list("round__number", "kind"))) == (
        4,
        [(2, "zero-bye")],
    )
    assert "notice warning" not in page.partition("<main")[2]


def test_a_move_says_what_the_other_section_cannot_give(cast):
    first, second = sections(cast, rounds=3)
    page = moved(cast, second, absent(cast, first, dict.fromkeys((2, 4), Outcome.HALF_BYE), 5))
    assert "cannot have the bye in round 4" in page
    assert "had withdrawn from round 5" in page
    assert second.entries.get().byes.get().round.number == 2


def test_the_entrant_is_told_of_a_bye_that_a_round_robin_cannot_give(cast, settings):
    settings.EMAIL_URL = "memorymail://"
    first, second = sections(cast, system="round-robin")
    signup = sign_up(first, 1, byes=[2])
    services.move(actor=cast.organiser, to=second, signup_ids=[signup.pk])
    [loss] = services.confirm(actor=cast.organiser, event=first.event, signup_ids=[signup.pk])
    assert "cannot have the bye in round 2" in str(loss)
    assert str(loss) in Mail.objects.last().body


def test_a_player_who_was_moved_meanwhile_is_not_reported_as_paid(cast):
    first, second = sections(cast)
    entry = cast.enter(first, person(1))
    services.move(actor=cast.organiser, to=second, entry_ids=[entry.pk])
    with pytest.raises(Refused, match="moved or removed meanwhile"):
        services.set_paid(actor=cast.organiser, event=first.event, entry_ids=[entry.pk], is_paid=True)


def test_an_organiser_sees_mails_and_replaces_a_private_link(cast, settings):
    settings.EMAIL_URL = "memorymail://"
    tournament, organiser = opened(cast), signed_in(cast.organiser)
    signup = sign_up(tournament, 1)
    old, url = signup.get_absolute_url(), f"/events/{tournament.event_id}/entries/{signup.pk}/link/"
    assert url in organiser.get(f"/events/{tournament.event_id}/entries/").text
    assert old in organiser.get(url).text
    Mail.objects.all().delete()
    organiser.post(url)
    assert old in Mail.objects.get(address="p1@example.org").body
    organiser.post(url, {"renew": ""})
    signup.refresh_from_db()
    assert signup.get_absolute_url() in Mail.objects.last().body
    assert [Client().get(each).status_code for each in (old, signup.get_absolute_url())] == [404, 200]


def test_only_the_links_that_someone_has_seen_are_replaced(cast):
    tournament = opened(cast)
    seen, unseen = sign_up(tournament, 1), sign_up(tournament, 2)
    links.show_link(actor=cast.arbiter, signup=seen)
    assert links.renew_links_seen_by(tournament.event, cast.arbiter) == ["Player1, Pat"]
    assert [Client().get(each.get_absolute_url()).status_code for each in (seen, unseen)] == [404, 200]
