from datetime import date

import pytest
from django.test import Client

from config.core.errors import Refused
from config.core.models import Mail, Notice
from tests.builders import form_data, person, signed_in
from tests.trf.desk import at, on
from tournaments.changes import open_to_public
from tournaments.entries.models import EntryTerms, Signup
from tournaments.entries.signups import sign_up
from tournaments.events import decisions, registration
from tournaments.events.forms import RegistrationForms

WEEKEND = on("2027-03-05", "2027-03-06", "2027-03-07")


@pytest.fixture(autouse=True)
def today(time_machine, settings):
    time_machine.move_to(at("2027-01-04"))
    settings.EMAIL_URL = "set"


def mailed(words):
    return sorted(
        Mail.objects.filter(address__endswith="@club.example", body__contains=words).values_list(
            "address", flat=True
        )
    )


@pytest.mark.parametrize("rating_list", ["fide-standard", "unrated"])
def test_entrants_are_told_of_a_cancellation_and_of_its_end(cast, rating_list):
    tournament = cast.tournament(rating_list=rating_list, **WEEKEND)
    if tournament.rating_lists:
        cast.approve(tournament)
    open_to_public(tournament.event)
    EntryTerms.objects.create(tournament=tournament, is_open=True)
    confirmed, _waiting, left = (
        sign_up(tournament=tournament, person=person(n, email=f"{n}@club.example")) for n in (1, 2, 3)
    )
    entry = cast.enter(tournament, confirmed.person)
    Signup.objects.filter(pk=confirmed.pk).update(state="confirmed", entry=entry)
    Signup.objects.filter(pk=left.pk).update(state="withdrawn")
    for number in (4, 5):  # A parent's two children, entered by the organiser.
        cast.enter(tournament, person(number, email="4@club.example"))
    everyone = ["1@club.example", "2@club.example", "4@club.example"]

    registration.cancel(actor=cast.organiser, tournament=tournament, reason="The hall is flooded")
    page = Client().get(confirmed.get_absolute_url()).text
    assert ("The hall is flooded" in page, "lets you change" in page) == (True, False)
    assert (mailed("The hall is flooded"), "Confirmed" in page, "is cancelled" in page) == (
        everyone,
        False,
        True,
    )

    if tournament.rating_lists:
        decisions.reopen(actor=cast.officer, tournament=tournament)
    else:
        signed_in(cast.organiser).post(f"/tournaments/{tournament.pk}/cancel/", {"undo": ""})
    assert mailed("no longer cancelled") == everyone
    assert "Confirmed" in Client().get(confirmed.get_absolute_url()).text


@pytest.mark.parametrize("rating_list", ["fide-standard", "unrated"])
def test_a_cancelled_draft_stays_its_organiser_s_own_affair(cast, rating_list):
    tournament, officer = cast.tournament(rating_list=rating_list), signed_in(cast.officer)
    assert "Cancel the section" in signed_in(cast.organiser).get(tournament.get_absolute_url()).text
    registration.cancel(actor=cast.organiser, tournament=tournament, reason="No hall")
    assert not Notice.objects.filter(user=cast.officer).exists()
    assert "Enter the players" not in signed_in(cast.organiser).get(tournament.get_absolute_url()).text
    assert "Lantern" not in officer.get("/desk/").text
    assert officer.get(tournament.get_absolute_url()).status_code == 404


def days(tournament):
    return [f"{day:%m-%d}" for day in tournament.rounds.values_list("date", flat=True)]


def test_the_rounds_and_the_closing_day_move_with_the_dates_and_the_page_says_so(cast):
    tournament = cast.tournament(**WEEKEND)
    EntryTerms.objects.create(tournament=tournament, closes_on=date(2027, 3, 1))
    posted = form_data(RegistrationForms(None, event=tournament.event))
    posted |= {"sections-0-start_date": "2027-03-19", "sections-0-end_date": "2027-03-21"}
    page = (
        signed_in(cast.organiser).post(f"/events/{tournament.event_id}/settings/", posted, follow=True).text
    )
    assert days(tournament) == ["03-19", "03-20", "03-21"]
    assert EntryTerms.objects.get().closes_on == date(2027, 3, 15)
    assert ("rounds of Lantern Weekend moved" in page, "2027-03-15" in page) == (True, True)


@pytest.mark.parametrize(
    ("first", "last", "expected"),
    [
        ((3, 6), (3, 8), ["03-06", "03-07", "03-08"]),
        ((2, 5), (2, 9), ["02-05", "02-06", "02-07"]),
        ((3, 4), (3, 7), ["03-05", "03-06", "03-07"]),  # A day is added for the opening.
        ((3, 5), (3, 9), ["03-05", "03-06", "03-07"]),
    ],
)
def test_which_rounds_follow(cast, first, last, expected):
    tournament = cast.tournament(**WEEKEND)
    cast.change(tournament, start_date=date(2027, *first), end_date=date(2027, *last))
    assert days(tournament) == expected


@pytest.mark.long
def test_rounds_that_do_not_fit_or_are_played_are_not_moved_by_guesswork(cast):
    tournament = cast.tournament(4, system="round-robin", **WEEKEND)
    with pytest.raises(Refused, match="Round 1 is not between"):
        cast.change(tournament, start_date=date(2027, 4, 3), end_date=date(2027, 4, 4))
    cast.play(tournament, 1)
    with pytest.raises(Refused, match="Round 1 is not between"):
        cast.change(tournament, start_date=date(2027, 4, 5), end_date=date(2027, 4, 7))
