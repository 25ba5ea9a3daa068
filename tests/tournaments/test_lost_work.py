"""One press saves all that a page holds, and one form makes one event."""

from tests.builders import signed_in
from tests.writes.browsing import open_form
from tournaments.models import Event


def player_form(cast):
    entry = cast.tournament(players=4).entries.first()
    return entry, open_form(signed_in(cast.organiser), entry.get_absolute_url(), "club")


def test_the_player_s_details_and_byes_are_saved_together(cast):
    entry, form = player_form(cast)
    form.send({"club": "Rook", "bye_2": "half-bye"})
    entry.refresh_from_db()
    assert (entry.club, [bye.round.number for bye in entry.byes.all()]) == ("Rook", [2])


def test_a_refused_bye_saves_nothing_and_keeps_what_was_typed(cast):
    entry, form = player_form(cast)
    answer = form.send({"club": "Rook", "bye_2": "half-bye", "withdrawn_from": "1"})
    entry.refresh_from_db()
    assert (entry.club, entry.byes.count()) == ("", 0)
    assert "takes no byes" in answer.text
    assert 'value="Rook"' in answer.text


def test_a_form_that_comes_back_with_other_contents_leads_to_its_first_event(cast):
    client = signed_in(cast.organiser)
    form = open_form(client, "/events/new/", "city")
    typed = {"name": "Dune Open", "city": "Gouda", "federation": cast.federation.pk, "time_zone": "UTC"}
    typed |= {
        "sections-0-start_date": "2031-03-01",
        "sections-0-end_date": "2031-03-09",
        "sections-0-rounds": 5,
    }
    first = form.send(typed)
    assert first.status_code == 302, first.context["forms"].event.errors
    second = form.send(typed | {"city": "Delft"})
    assert (second.url, Event.objects.filter(name="Dune Open").count()) == (first.url, 1)
    assert "This form has already made" in client.get(second.url).text
    open_form(client, "/events/new/", "city").send(typed)
    assert Event.objects.filter(name="Dune Open").count() == 2
