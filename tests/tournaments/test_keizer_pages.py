"""A Keizer season through its pages, reports and files."""

import re
from datetime import date, timedelta
from fractions import Fraction

import pytest
from django.test import Client
from django.urls import reverse

from ratings.federations.models import Federation
from tests.api.calls import caller
from tests.builders import boards, person, signed_in, spaced, table_of
from tests.keizer import AFTER_THREE, NAMES, key_of, mark, new_season, totals, worked_example
from tests.writes.browsing import open_form
from tournaments.data.keizer import keizer_rules
from tournaments.entries.links import signup_for
from tournaments.events.amendments import amendment_of
from tournaments.events.copying import copy_event
from tournaments.events.plans import Slot
from tournaments.keizer.attendance import absences_in
from tournaments.keizer.services import end_season
from tournaments.keizer_rules import CLUB_DUTY, EXCUSED
from tournaments.models import Play, Tournament
from tournaments.people.tasks import store_final_tables
from tournaments.results import DRAUGHTS_SCORING, Outcome
from tournaments.transfer.importing import import_event

pytestmark = pytest.mark.long


def url(name, tournament, *more):
    return reverse(name, args=[tournament.pk, *more])


def words(response):
    assert response.status_code == 200
    return spaced(re.sub("<[^>]+>", " ", response.text))


def start_list(tournament):
    return list(tournament.entries.values_list("family_name", flat=True))


def test_the_public_sees_the_totals_and_the_sum_behind_them(cast, client):
    tournament = worked_example(cast)
    card = words(client.get(url("player_card", tournament, key_of(tournament, "Cleo"))))
    assert (
        "Own value 1 × 7 7 1 Drew with Dag 1/2 × 8 4 2 Excused 1/3 × 7 2.33 "
        "3 Won against Ada 1 × 9 9 Total 22.33"
    ) in card
    assert "exactly 67/3" in card
    assert re.search(r"Cleo .*? ½ Z 1 22.33 9 ", words(client.get(url("standings", tournament))))
    assert re.search("Cleo No. 3 Excused Eli No. 5 Bye", words(client.get(url("round", tournament, 2))))
    pages = [url("crosstable", tournament), reverse("event", args=[tournament.event_id])]
    pages += [url("printout", tournament, kind) for kind in ("standings", "crosstable")]
    pages += [url("projector", tournament, "standings"), f"/tournaments/{tournament.pk}/embed/standings/"]
    for page in pages:
        assert re.search(r"\b22\.33\b", words(client.get(page))), page
    assert "Cleo,2270,BEL,22.33,9" in client.get(url("download_sheet", tournament, "standings", "csv")).text
    byes = client.get(f"/api/v1/tournaments/{tournament.pk}/rounds/2/byes").json()["items"]
    assert [(each["reason"], each["points"]) for each in byes] == [("Excused", "8/3"), ("Bye", "8/3")]
    assert "and Ada in place 1" in words(client.get(url("why_paired", tournament, 3, 1)))


def test_the_api_gives_a_season_s_settings(cast):
    client = caller(cast.organiser)
    season, swiss = worked_example(cast, rounds=0), cast.tournament(2)
    season.absence_reasons.create(number=2, name="Away match", share="0.5", cap=3)
    assert client.get(f"/api/v1/tournaments/{swiss.pk}").json()["keizer_rules"] is None
    assert client.get(f"/api/v1/tournaments/{season.pk}").json()["keizer_rules"] == {
        "top_value": 9,  # For six players, with room for three more.
        "step": 1,
        "adds_own_value": True,
        "is_stable": False,
        "bye_share": "2/3",
        "forfeit_share": None,
        "gap": 2,
        "present_by_default": True,
        "reasons": [
            {"name": "Absent without notice", "share": "0", "cap": None},
            {"name": "Excused", "share": "1/3", "cap": None},
            {"name": "Away match", "share": "1/2", "cap": 3},
        ],
    }


def test_settings_and_old_reasons_move_the_cached_table(cast, client):
    tournament, organiser = worked_example(cast), signed_in(cast.organiser)
    assert totals(client, tournament) == AFTER_THREE
    settings = url("keizer_settings", tournament)
    assert open_form(organiser, settings, "gap").send({"is_stable": "True"}).status_code == 302
    assert totals(client, tournament)[:3] == [("Cleo", "23"), ("Dag", "20"), ("Ada", "17")]
    open_form(organiser, settings, "gap").send({"name_3": "Work", "share_3": "100%", "cap_3": "1"})
    cleo = f"entry_{key_of(tournament, 'Cleo')}"
    open_form(organiser, url("attendance", tournament, 2), cleo).send({cleo: "3"})
    assert totals(client, tournament)[0] == ("Cleo", "29")  # All of her 9, and not a third.
    refused = open_form(organiser, settings, "gap").send({"name_3": ""})
    assert "Cleo has the reason “Work” in round 2" in words(refused)


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ({"bye_share": "3/2"}, "Write a share from 0 to 1"),
        ({"share_1": ""}, "Give the share"),
        ({"share_3": "1/2"}, "Give the new reason a name"),
        ({"name_3": "excused", "share_3": "0"}, "Another reason has this name"),
    ],
)
def test_bad_settings_change_nothing(cast, typed, fault):
    tournament = new_season(cast, 0)
    before = keizer_rules(tournament)
    form = open_form(signed_in(cast.organiser), url("keizer_settings", tournament), "gap")
    assert fault in words(form.send(typed | {"gap": 9}))
    assert keizer_rules(tournament) == before


def test_the_draft_says_that_the_gap_was_shortened(cast):
    tournament = new_season(cast, 2)
    cast.play(tournament, 1)
    cast.pair(tournament, 2)
    draft = words(signed_in(cast.arbiter).get(url("round", tournament, 2)))
    assert "shortened from 2 to 0 for this round. Ada and Bo met in round 1" in draft


def test_a_player_reports_an_absence_and_then_comes_late(cast):
    tournament = new_season(cast, 4)
    link = signup_for(actor=cast.organiser, entry=tournament.entries.get(family_name="Bo")).get_absolute_url()
    bo, first = key_of(tournament, "Bo"), tournament.rounds.get()
    for chosen, expected in ((CLUB_DUTY, {bo: CLUB_DUTY}), ("none", {}), (77, {}), (EXCUSED, {bo: EXCUSED})):
        form = open_form(Client(), link, "absence")
        form.send({"absence": chosen})
        assert absences_in(first) == expected
    assert "Round 1: Excused" in words(Client().get(link))
    cast.publish(tournament, 1)
    form.send({"absence": "none"})
    assert absences_in(first) == {bo: EXCUSED}
    arbiter = signed_in(cast.arbiter)
    assert url("latecomers", tournament, 1) in arbiter.get(url("round", tournament, 1)).text
    open_form(arbiter, url("latecomers", tournament, 1), "late").send({"late": bo})
    assert boards(tournament, 1) == [(3, 1), (4, 2)]


def test_pairing_by_hand_warns_of_a_rematch(cast):
    tournament, arbiter = new_season(cast, 4), signed_in(cast.arbiter)
    cast.play(tournament, 1)
    arbiter.post(url("start_by_hand", tournament, 2))
    page = url("by_hand", tournament, 2)
    for white, black in (("Ada", "Bo"), ("Cleo", "Dag")):
        pair = {"white": key_of(tournament, white), "black": key_of(tournament, black)}
        open_form(arbiter, page, "white").send(pair)
    assert "Ada and Bo met in round 1" in words(arbiter.get(page))
    publish = url("publish_round", tournament, 2)
    open_form(arbiter, url("round", tournament, 2), "basis").send({"reason": "They asked"}, action=publish)
    assert table_of(tournament).paired_rounds == 2


def test_the_organiser_places_a_newcomer_and_starts_next_season_from_the_table(cast, client):
    tournament, organiser = worked_example(cast, rounds=1), signed_in(cast.organiser)
    gus = cast.enter(tournament, person(7, family_name="Gus", given_name=""))
    open_form(organiser, url("keizer_start_list", tournament), "place").send({"player": gus.pk, "place": 1})
    assert start_list(tournament) == ["Gus", *NAMES]
    assert totals(client, tournament)[:3] == [("Ada", "15"), ("Gus", "9"), ("Cleo", "17/2")]

    copy = copy_event(actor=cast.organiser, event=tournament.event, name="Next", first_day=date(2030, 9, 1))
    following = copy.tournaments.get()
    assert keizer_rules(following) == keizer_rules(tournament)
    for number, name in ((9, "Ivy"), (3, "Cleo"), (7, "Gus"), (1, "Ada")):
        cast.enter(following, person(number, family_name=name, given_name=""))
    page = url("keizer_start_list", following)
    open_form(organiser, page, "by").send({"by": "season"})
    assert start_list(following) == ["Ada", "Gus", "Cleo", "Ivy"]
    open_form(organiser, page, "by").send({"by": "rating"})
    assert start_list(following) == ["Ada", "Cleo", "Gus", "Ivy"]


def test_an_ended_season_keeps_its_exact_totals_in_records_and_event_files(cast, client):
    tournament, organiser = worked_example(cast), signed_in(cast.organiser)
    open_form(organiser, url("keizer_settings", tournament), "gap").send({"cap_1": 5, "name_2": "Away match"})
    open_form(organiser, url("keizer_season", tournament), "last").send()
    tournament.refresh_from_db()
    assert tournament.play == Play.FINISHED
    store_final_tables()
    cleo = tournament.entries.get(family_name="Cleo")
    assert '"67/3"' in client.get(f"/api/v1/people/{cleo.person_id}").text
    assert "Points 22.33" in words(client.get(f"/people/{cleo.person_id}/"))
    event, _notes = import_event(
        actor=cast.arbiter, data=organiser.get(f"/events/{tournament.event_id}/file/").content
    )
    copy = event.tournaments.get()
    assert totals(signed_in(cast.arbiter), copy) == AFTER_THREE
    assert keizer_rules(copy) == keizer_rules(tournament)
    assert keizer_rules(copy).reason(EXCUSED).share == Fraction(1, 3)


def test_a_rated_season_reports_each_month_with_rematches(cast):
    first = (cast.tournament().start_date + timedelta(days=31)).replace(day=10)
    days = {"start_date": first, "end_date": first + timedelta(days=80), "schedule": (Slot(first),)}
    tournament = new_season(cast, 4, rating_list="fide-standard", **days)
    cast.approve(tournament)
    for number in range(1, 6):
        if number == 3:
            mark(cast, tournament, 3, Ada=EXCUSED)
        cast.play(tournament, number)
    assert amendment_of(tournament) == []
    report = cast.submit(tournament, period=tournament.periods.first())
    lines = bytes(report.data).decode().splitlines()
    assert "192 CUSTOM_SWISS" in lines
    ada = next(line for line in lines if line.startswith("001") and "Ada" in line)
    assert ada[91:].split()[6:9] == ["0000", "-", "Z"]
    wins = ada[91:].split()[2::3].count("1")
    assert float(ada[80:84]) == wins
    assert any(bye.kind is Outcome.PAIRING_BYE for bye in table_of(tournament).byes)
    cast.enter(tournament, person(0, family_name="Top"))  # A newcomer moves every start number.
    mark(cast, tournament, 3, Ada=CLUB_DUTY)
    assert type(report).objects.get(pk=report.pk).is_current
    end_season(actor=cast.organiser, tournament=tournament)
    cast.submit(tournament, period=tournament.periods.last())
    assert all(each.is_closed for each in tournament.periods.all())


def test_rematches_within_one_report_are_accepted(cast):
    tournament = new_season(cast, 3, rating_list="fide-standard", rounds=5)
    cast.approve(tournament)
    cast.play(tournament, 1, 2, 3, 4, 5)
    end_season(actor=cast.organiser, tournament=tournament)
    cast.submit(tournament)
    assert tournament.periods.get().is_closed


def test_a_draughts_season_has_the_same_values(cast, client):
    federation = Federation.objects.filter(sport="draughts").first()
    settings = {"sport": "draughts", "scoring": DRAUGHTS_SCORING, "fide_mode": False}
    tournament = worked_example(cast, event={"federation": federation}, **settings)
    assert totals(client, tournament) == AFTER_THREE
    assert re.search(r"Cleo .*? 1 Z 2 22.33 9 ", words(client.get(url("standings", tournament))))


def test_a_long_season_is_printed_in_parts_and_its_standings_show_the_latest_rounds(cast, client):
    tournament = new_season(cast, 2)
    cast.play(tournament, *range(1, 15))
    pages = client.get(url("printout", tournament, "crosstable")).context["sheet"].pages
    assert [each.columns[4:-1] for each in pages] == [list(map(str, range(1, 13))), ["13", "14"]]
    standings = client.get(url("standings", tournament)).context
    assert (list(standings["rounds"]), len(standings["rows"][0][0].rounds)) == (list(range(3, 15)), 12)


def test_the_quick_start_begins_a_season(cast):
    form = open_form(signed_in(cast.organiser), reverse("quick_start"), "players")
    assert form.send({"name": "Winter", "players": "\n".join(NAMES), "system": "keizer"}).status_code == 302
    tournament = Tournament.objects.get()
    assert [each.is_published for each in tournament.rounds.all()] == [True, False]
    assert keizer_rules(tournament).top_value == 9
