"""Start numbers by hand or by an order of lists, single updates, barred byes and Chess960."""

from dataclasses import replace

import pytest
from django.urls import reverse

from config.core.errors import Refused
from tests.builders import form_data, person, signed_in, spaced, table_of
from tests.builders import section as plan_of
from tests.clubs.building import Rooks
from tests.fide_lists import Listed, imported
from tests.keizer import new_season
from tests.tournaments.test_entries import opened, sign_up
from tests.writes.browsing import open_form
from tournaments.data.player_queries import entries_of
from tournaments.entries.services import confirm, move, set_terms
from tournaments.events.amendments import amendment_rows
from tournaments.events.plans import EventPlan, SectionPlan
from tournaments.events.services import change_event, create_event
from tournaments.hall.pgn import as_pgn
from tournaments.news import byes
from tournaments.players import refresh
from tournaments.players.half_byes import set_half_bye_bar
from tournaments.players.person import Person
from tournaments.players.services import add_player, requested_byes
from tournaments.results import Outcome
from tournaments.rounds import manual
from tournaments.transfer.exporting import event_file
from tournaments.transfer.importing import import_event


def names(section):
    return [entry.family_name for entry in entries_of(section)]


def listed(number, **ratings):
    return Listed(90_000_000 + number, f"Player{number}, Pat", **ratings)


def load(tmp_path, section, *people):
    assert imported(tmp_path, list(people), section.start_date.replace(day=1)).state == "done"


def test_a_round_robin_is_numbered_by_hand_until_it_is_paired(cast):
    section, client = cast.tournament(3, system="round-robin"), signed_in(cast.arbiter)
    url, last = reverse("start_numbers", args=[section.pk]), section.entries.last()
    assert url in client.get(reverse("players", args=[section.pk])).text
    client.post(url, {f"place_{last.pk}": 1})
    cast.enter(section, person(4, rating=2700))
    assert names(section) == ["Player3", "Player1", "Player2", "Player4"]
    client.post(url, {"way": "rating"})
    assert names(section) == ["Player4", "Player1", "Player2", "Player3"]
    cast.publish(section, 1)
    client.post(url, {f"place_{last.pk}": 1})
    assert names(section)[0] == "Player4"
    assert "Save the numbers" not in client.get(url).text


def test_the_first_list_with_a_rating_seeds_and_the_official_one_stays(cast, tmp_path):
    section = cast.tournament(seeding_order=("fide-standard", "fide-rapid", "own:typed"))
    load(tmp_path, section, listed(1, standard=1700, k=20, rapid=2300), listed(2, rapid=1900))
    cast.enter(section, person(1, rating=1700))
    cast.enter(section, person(2, rating=None, typed_rating=1000))
    cast.enter(section, person(3, rating=None, typed_rating=1800))
    assert [(each.name[:7], each.rating) for each in table_of(section).players] == [
        *(("Player2", None), ("Player3", None), ("Player1", 1700))
    ]
    page = spaced(signed_in(cast.assistant).get(reverse("players", args=[section.pk])).text)
    assert '1900 <span class="muted">FIDE rapid' in page
    assert '1700 <span class="muted">FIDE standard<' in page
    assert '1800 <span class="muted">Typed by hand' in page
    copy, _notes = import_event(actor=cast.organiser, data=event_file(section.event))
    assert entries_of(copy.tournaments.get())[0].fallback_rating == 1900
    typed = cast.enter(section, person(4, rating=1400))
    assert "(FIDE standard, as entered)" in signed_in(cast.arbiter).get(typed.get_absolute_url()).text
    cast.change(section, seeding_order=("fide-rapid",))
    assert names(section) == ["Player1", "Player2", "Player4", "Player3"]
    with pytest.raises(Refused, match="not kept by"):
        cast.change(section, seeding_order=("no-such-list",))


def test_a_standard_rating_that_stands_in_is_no_rapid_rating(cast, tmp_path):
    order = ("fide-rapid", "own:typed", "fide-standard")
    section = cast.tournament(rating_list="fide-rapid", seeding_order=order)
    load(tmp_path, section, listed(1, standard=2000, k=20), listed(2, rapid=1800))
    cast.enter(section, person(1, rating=2000, typed_rating=1500))
    cast.enter(section, person(2, rating=1800))
    assert [(each.family_name, each.rating) for each in entries_of(section)] == [
        *(("Player2", 1800), ("Player1", 2000))
    ]


def test_a_club_s_list_seeds_its_members(db):
    rooks = Rooks()
    section = rooks.competition("dutch", rounds=3)
    plan = replace(SectionPlan.of(section), seeding_order=("own:club",))
    change_event(
        actor=rooks.manager, event=section.event, plan=replace(EventPlan.of(section.event), sections=(plan,))
    )
    for who in (Person("Guest", rating=1650), Person("Dag"), Person("Bo")):
        add_player(actor=rooks.manager, tournament=section, person=who)
    assert names(section) == ["Bo", "Guest", "Dag"]


def test_only_the_ticked_changes_are_made(cast, tmp_path):
    section, client = cast.tournament(2, seeding_order=("fide-rapid",)), signed_in(cast.arbiter)
    load(
        tmp_path,
        section,
        listed(1, standard=2310, title="FM", rapid=2000),
        listed(2, standard=2100, rapid=2400),
    )
    url = reverse("refresh_ratings", args=[section.pk])
    shown = client.get(url)
    first, second = ({change[0]: key for key, change in each.choices} for each in shown.context["updates"])
    assert shown.text.count('name="pick"') == len(first) + len(second)
    picked = [first["Title"], second["Rating"], second["Rating on another list"]]
    client.post(url, {"seen": shown.context["seen"], "picking": "", "pick": picked})
    assert [(e.family_name, e.rating, e.title, e.fallback_rating) for e in entries_of(section)] == [
        *(("Player2", 2100, "", 2400), ("Player1", 2290, "FM", None))
    ]
    with pytest.raises(Refused, match="changed meanwhile"):
        refresh.apply_updates(
            actor=cast.arbiter, tournament=section, seen=shown.context["seen"], picked=picked
        )


def test_a_barred_player_gets_no_half_point_bye(cast):
    section, client = cast.tournament(3), signed_in(cast.arbiter)
    set_terms(actor=cast.organiser, tournament=section, terms={"max_byes": 2})
    entry = section.entries.first()
    cast.absent(section, 1, {2: Outcome.HALF_BYE})
    with pytest.raises(Refused, match="half-point bye in round 2"):
        set_half_bye_bar(actor=cast.arbiter, entry=entry, is_barred=True)
    cast.absent(section, 1)
    byes.ask(entry=entry, number=3, kind=Outcome.HALF_BYE)
    url = reverse("bar_half_byes", args=[section.pk, entry.pk])
    assert "This player is barred" in client.post(url, follow=True).text
    manual.start_by_hand(actor=cast.arbiter, tournament=section, number=1)
    waiting = entry.bye_requests.get().pk
    for attempt in (
        lambda: cast.absent(section, 1, {2: Outcome.HALF_BYE}),
        lambda: byes.ask(entry=entry, number=2, kind=Outcome.HALF_BYE),
        lambda: byes.answer(actor=cast.arbiter, tournament=section, request_id=waiting, is_granted=True),
        lambda: manual.give_bye(
            manual.Change(cast.arbiter, section, 1, "Late", True), entry.pk, Outcome.HALF_BYE
        ),
    ):
        with pytest.raises(Refused, match="barred from half-point byes"):
            attempt()
    cast.absent(section, 1, {2: Outcome.ZERO_BYE})
    client.post(url, {"lift": ""})
    cast.absent(section, 1, {2: Outcome.HALF_BYE})
    granted = client.post(reverse("answer_bye", args=[section.pk]), {"grant": waiting}, follow=True)
    assert "more than one half-point bye" in granted.text
    assert requested_byes(entry) == {2: Outcome.HALF_BYE, 3: Outcome.HALF_BYE}


@pytest.mark.long
def test_no_form_offers_a_barred_player_a_half_point_bye(cast, client):
    section, arbiter = opened(cast, cast.tournament(3)), signed_in(cast.arbiter)
    signup = sign_up(section, 5)
    confirm(actor=cast.organiser, event=section.event, signup_ids=[signup.pk])
    entry, boxes = section.entries.get(signup=signup), f'name="byes_{section.pk}"'
    assert 'value="half-bye"' in arbiter.get(entry.get_absolute_url()).text
    assert boxes in client.get(signup.get_absolute_url()).text
    outdated = open_form(arbiter, entry.get_absolute_url(), "bye_2")
    set_half_bye_bar(actor=cast.arbiter, entry=entry, is_barred=True)
    for page in (arbiter.get(entry.get_absolute_url()).text, client.get(signup.get_absolute_url()).text):
        assert ('value="half-bye"' in page, boxes in page, 'value="zero-bye"' in page) == (False, False, True)
    assert "barred from half-point byes" in outdated.send({"bye_2": "half-bye"}).text
    open_form(arbiter, entry.get_absolute_url(), "bye_2").send({"bye_2": "zero-bye"})
    open_form(client, signup.get_absolute_url(), "phone").send({"phone": "123"})
    entry.refresh_from_db()
    assert (entry.phone, requested_byes(entry)) == ("123", {2: Outcome.ZERO_BYE})


def test_the_bar_shows_in_a_sheet_and_moves_with_the_player(cast):
    event = create_event(actor=cast.organiser, plan=cast.plan(plan_of(name="A"), plan_of(name="B")))
    one, other = event.tournaments.all()
    entry = cast.enter(one, person(1))
    set_half_bye_bar(actor=cast.organiser, entry=entry, is_barred=True)
    sheet = "Name;FIDE ID;Byes\nPlayer1, Pat;90000001;2\n"
    url = f"{reverse('import_entries', args=[event.pk])}?section={one.pk}"
    assert "barred from half-point byes" in signed_in(cast.organiser).post(url, {"pasted": sheet}).text
    move(actor=cast.organiser, to=other, entry_ids=[entry.pk])
    assert other.entries.get().no_half_byes


def test_a_keizer_season_has_no_such_bar(cast):
    with pytest.raises(Refused, match="no half-point byes"):
        set_half_bye_bar(actor=cast.arbiter, entry=new_season(cast, 1).entries.get(), is_barred=True)


def test_the_form_marks_chess960_and_keeps_an_order_of_lists(cast):
    section, client = cast.tournament(2, system="round-robin", rounds=1), signed_in(cast.organiser)
    cast.approve(section)
    url = reverse("edit_event", args=[section.event_id])
    data = form_data(client.get(url).context["forms"])
    typed = {"is_chess960": "on", "seeding_2": "fide-blitz", "seeding_3": "own:typed"}
    assert client.post(url, data | {f"sections-0-{k}": v for k, v in typed.items()}).status_code == 302
    section.refresh_from_db()
    assert amendment_rows(section) == [("Chess960", "", "yes", True)]
    assert "Chess960" in client.get(reverse("standings", args=[section.pk])).text
    said = client.get(f"/api/v1/tournaments/{section.pk}").json()
    assert (said["is_chess960"], said["seeding_order"]) == (True, ["fide-blitz", "own:typed"])
    cast.publish(section, 1)
    assert b'[Variant "Chess960"]' in as_pgn(table_of(section), 1)
    assert client.post(url, form_data(client.get(url).context["forms"])).status_code == 302
    copy = import_event(actor=cast.organiser, data=event_file(section.event))[0].tournaments.get()
    assert (copy.is_chess960, copy.seeding_order) == (True, ["fide-blitz", "own:typed"])
