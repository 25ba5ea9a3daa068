"""The event's page, the home page, the board and the reminders name the same task."""

import random
import re
from datetime import date
from html import unescape
from importlib import import_module

import pytest
from django.apps import apps
from django.utils.html import strip_tags

from config.core.errors import Refused
from config.core.models import Notice
from config.core.roles import Role
from tests.builders import person, signed_in
from tests.trf.desk import at, dockets, host, on
from tests.trf.settled import MARCH, accepted
from tests.trf.test_random_decisions import WEIGHTS, World, is_done
from tournaments.events import decisions, registration
from tournaments.events.progress import play_steps, registration_step
from tournaments.results import Result
from tournaments.rounds.services import publish_round
from trf.desk import services
from trf.desk.models import Docket
from trf.desk.reminders import send_reminders
from trf.reports.progress import report_step

TURN = re.compile(r"(Your turn|Officer|Organiser|Arbiter): (.+)")


@pytest.fixture(autouse=True)
def today(time_machine):
    time_machine.move_to(at("2027-01-04"))


def words(html):
    return " ".join(unescape(strip_tags(html.replace("<", " <"))).split())


def part(page, start, end):
    return page.split(start)[1].split(end)[0]


def turns(pieces, reader):
    found = filter(None, (TURN.search(words(piece)) for piece in pieces))
    return [f"{each[1].replace('Your turn', reader)}: {each[2]}" for each in found]


class Readers:
    def __init__(self, cast, tournament):
        self.tournament = tournament
        self.organiser, self.arbiter, self.officer = map(
            signed_in, (cast.organiser, cast.arbiter, cast.officer)
        )

    def page(self):
        return self.organiser.get(self.tournament.get_absolute_url()).text

    def chain(self):
        return part(self.page(), '<ol class="chain">', "</ol>")

    def home(self, client):
        row = client.get("/").text.split(f'href="{self.tournament.get_absolute_url()}"', 1)[1]
        return words(part(row, '<div class="tasks">', "</div>"))

    def board(self):
        cells = self.officer.get("/desk/").text.partition("<tbody>")[2].split("<td")
        return turns(cells[3].split("</span>"), "Officer") if len(cells) > 1 else None

    def agreed(self):
        """The open turns, in the board's order, once all pages are seen to agree on them."""
        on_page, on_board = turns(self.chain().split("</span>"), "Organiser"), self.board()
        self.tournament.refresh_from_db()
        if on_board is None:
            assert not self.tournament.has_applied or not self.tournament.rating_lists
        else:
            assert sorted(on_board) == sorted(on_page)
        ordered = on_board or on_page
        for role, client in (("Organiser", self.organiser), ("Arbiter", self.arbiter)):
            own = [each.split(": ")[1] for each in ordered if each.startswith(role)]
            if own:
                assert self.home(client) == f"Your turn: {' '.join(own)}"
            elif self.tournament.is_called_off:
                assert self.home(client) == self.tournament.registration.title()
            elif ordered:
                assert self.home(client) == ordered[0]
            else:
                assert self.home(client) in ("Rated", "Done", "✓ Nothing to do")
        return ordered


def register(cast, tournament):
    codes = {tournament.periods.get().pk: "412345"}
    decisions.record_event_codes(actor=cast.officer, tournament=tournament, codes=codes)


@pytest.mark.long
def test_all_pages_agree_at_every_stage(cast):
    tournament = cast.tournament(rounds=1, **on("2027-03-05"))
    tournament.event.memberships.filter(user=cast.arbiter).delete()
    pages, officer = Readers(cast, tournament), {"actor": cast.officer}
    cast.approve(tournament)
    players = "Organiser: Enter the players"
    assert pages.board() == ["Officer: Register it with FIDE", players, "Organiser: Invite the arbiter"]
    tournament.event.memberships.create(user=cast.arbiter, role=Role.ARBITER)
    assert pages.agreed() == ["Officer: Register it with FIDE", players]
    register(cast, tournament)
    for number in (1, 2):
        cast.enter(tournament, person(number))
    assert pages.agreed() == ["Arbiter: Pair round 1"]
    assert (registration_step(tournament).is_done, str(play_steps(tournament)[1].task)) == (
        True,
        "Pair round 1",
    )
    cast.pair(tournament, 1)
    assert pages.agreed() == ["Arbiter: Review and publish round 1"]
    publish_round(actor=cast.arbiter, tournament=tournament, number=1)
    assert pages.agreed() == ["Arbiter: Enter the results of round 1"]
    cast.score(tournament.rounds.get().games.get(), Result.DRAW)
    assert pages.agreed() == ["Arbiter: Generate the report"]
    report = cast.report(tournament)
    assert pages.agreed() == ["Arbiter: Submit the report"]
    cast.hand_in(report)
    assert pages.agreed() == ["Officer: Review the report"]
    services.decide_on_report(**officer, report=report, accept=False, reason="Wrong city")
    assert pages.agreed() == ["Arbiter: Fix it and submit a new report"]
    report = cast.report(tournament)
    assert pages.agreed() == ["Arbiter: Submit the new report"]
    services.decide_on_report(**officer, report=cast.hand_in(report), accept=True)
    assert pages.agreed() == ["Officer: Send it to FIDE"]
    services.record_sent(**officer, reports=[report])
    assert pages.agreed() == ["Officer: Record FIDE's answer"]
    services.record_rated(**officer, reports=[report], month=date(2027, 4, 1))
    assert (pages.agreed(), report_step(tournament).state) == ([], "Rated")


def test_a_round_robin_that_is_published_ahead_asks_for_the_round_in_play(cast):
    tournament = cast.tournament(4, system="round-robin", **MARCH)
    cast.approve(tournament)
    register(cast, tournament)
    first, second, third = (cast.publish(tournament, number) for number in (1, 2, 3))
    pages = Readers(cast, tournament)
    for games, number in (([], 1), ([first[0], second[0]], 2), ([second[1], *third], 1)):
        for game in games:
            cast.score(game, Result.DRAW)
        assert pages.board() == [f"Arbiter: Enter the results of round {number}"]


def test_an_amendment_hides_neither_the_registration_nor_the_report(cast, time_machine):
    tournament = cast.finished(**MARCH)
    register(cast, tournament)
    time_machine.move_to(at("2027-03-25"))
    report, pages = accepted(cast, tournament), Readers(cast, tournament)
    due = dockets(tournament)[0].due
    cast.change(tournament, event={"venue": "Old library"})
    assert pages.agreed() == ["Officer: Send it to FIDE", "Officer: Decide on the amendment"]
    assert dockets(tournament)[0].due == due >= date(2027, 3, 25)
    assert "Lantern" in pages.officer.get("/desk/?duty=amendment").text
    services.record_sent(actor=cast.officer, reports=[report])
    services.record_rated(actor=cast.officer, reports=[report], month=date(2027, 4, 1))
    assert (pages.board(), dockets(tournament)[0].due) == (["Officer: Decide on the amendment"], None)
    decisions.refuse(actor=cast.officer, tournament=tournament, reason="Too small")
    assert pages.agreed() == ["Organiser: Undo the refused change"]
    assert "Registration ✓ Registered with FIDE Amendment Refused" in words(pages.chain())
    assert "The report is due" not in pages.page()


def test_a_cancelled_section_has_nothing_to_fix(cast):
    tournament = cast.tournament(event={"officials": ()})
    registration.apply(actor=cast.organiser, tournament=tournament)
    pages, review = Readers(cast, tournament), f"/desk/{tournament.pk}/application/"
    assert any(each.severity == "error" for each in pages.officer.get(review).context["readiness"].findings)
    registration.cancel(actor=cast.organiser, tournament=tournament, reason="No hall")
    assert (pages.agreed(), pages.officer.get(review).context["readiness"].findings) == ([], [])
    assert "nothing that prevents rating" not in pages.page()


def test_the_reminder_after_the_last_day_names_the_next_step(cast, time_machine):
    tournament = cast.tournament(2, **MARCH)
    cast.approve(tournament)
    dockets(tournament)
    time_machine.move_to(at("2027-03-08"))
    send_reminders()
    assert str(Notice.objects.get(key__startswith="ended").text).endswith("Next step: Pair round 1.")


def test_a_docket_of_the_release_is_worked_out_again(cast):
    tournament = cast.tournament(2)
    cast.approve(tournament)
    register(cast, tournament)
    dockets(tournament)
    Docket.objects.update(duty_code="report", stored_turns=[])
    pages = Readers(cast, tournament)
    assert pages.board() == ["Arbiter: Submit the report"]
    import_module("trf.desk.migrations.0003_docket_stored_turns").outdate_dockets(apps, None)
    assert pages.agreed() == ["Arbiter: Pair round 1"]


@pytest.mark.long
@pytest.mark.parametrize("seed", [1, 2])
def test_all_pages_agree_after_every_step_of_a_walk(cast, seed):
    chance, seen = random.Random(seed), set()
    host(cast, "FRA")
    world = World(cast, chance, is_paired_here=seed % 2 == 1)
    pages = Readers(cast, world.tournament)
    weights = {action: weight for action, weight in WEIGHTS.items() if action is not World.publish_list}
    for action in chance.choices(list(weights), list(weights.values()), k=60):
        world.books()
        try:
            request = (world.next_step() if action is World.next_step else action)(world)
        except Refused:
            continue
        if is_done(request):
            seen.update(pages.agreed())
    assert seen >= {"Officer: Decide on the amendment", "Officer: Review the report"}


def test_during_play_the_next_step_does_not_write_the_report_again(cast, monkeypatch):
    tournament = cast.tournament(4)
    first, _second = cast.publish(tournament, 1)
    cast.report(tournament)
    cast.score(first, Result.DRAW)
    tournament.refresh_from_db()
    monkeypatch.delattr("trf.reports.models.digest_of_whole")
    assert str(report_step(tournament).state) == "After the last round"
