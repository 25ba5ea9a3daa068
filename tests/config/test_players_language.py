"""What a player meets outside our own sentences: letters, calendars and allauth's pages."""

import gettext
from datetime import date
from pathlib import Path

import allauth
import pytest
from django.urls import reverse

from config.core.models import User
from config.manage.allauth_messages import MESSAGES
from tests.languages import languages_in
from tournaments.models import Event


@pytest.fixture
def playing(cast, pseudo_languages):
    tournament = cast.tournament(4)
    cast.play(tournament, 1)
    tournament.rounds.update(date=date(2027, 2, 2))
    Event.objects.update(is_public=True, language="da")
    return tournament


def test_the_crosstable_has_the_readers_letters_for_the_colours(playing, client):
    page = client.get(reverse("crosstable", args=[playing.pk]), headers={"Accept-Language": "fr"}).text
    assert page.count("<i>⟦fr·w⟧</i>") == page.count("<i>⟦fr·b⟧</i>") == 2
    assert "⟦fr·w⟧ for White, ⟦fr·b⟧ for Black" in page


@pytest.mark.parametrize(("headers", "language"), [({}, "da"), ({"Accept-Language": "fr"}, "fr")])
def test_a_calendar_program_without_a_wish_gets_the_events_language(playing, client, headers, language):
    feed = client.get(reverse("event_calendar", args=[playing.event_id]), headers=headers)
    assert languages_in(feed.text) == {language}


def test_the_feed_of_deadlines_is_in_its_owners_language(cast, pseudo_languages, client):
    User.objects.filter(pk=cast.organiser.pk).update(language="tr", calendar_token="secret")
    assert languages_in(client.get(reverse("deadline_feed", args=["secret"])).text) == {"tr"}


def test_allauth_still_has_each_message_that_we_translate_again():
    theirs = gettext.translation("django", Path(allauth.__file__).parent / "locale", ["da"])
    assert [each for each in MESSAGES if theirs.gettext(each) == each] == []
