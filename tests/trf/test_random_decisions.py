"""Whatever organiser, arbiter and officer do, in any order and twice, reports, fees and the ledger agree."""

import random
from collections import Counter
from datetime import date, timedelta
from decimal import Decimal
from functools import partial

import pytest
import time_machine
from django.core.exceptions import PermissionDenied
from django.db.models import Max

from config.core.errors import Refused
from config.core.jobs import run_queued_jobs
from config.core.models import LogEntry
from ratings.ledger.models import Batch, LedgerGame, RatingList
from ratings.rules.deadlines import months_after
from tests.builders import person
from tests.ratings.keeper import Keeper
from tests.trf.desk import at, dockets, host
from tests.trf.settled import MARCH, club_list
from tournaments.data.rounds import Game
from tournaments.events import decisions, registration
from tournaments.events.services import delete_event
from tournaments.models import Tournament
from tournaments.players.services import change_player, remove_player
from tournaments.results import Result
from trf.desk import fees, services, taking_back
from trf.desk.models import Dossier
from trf.reports.models import Submission
from trf.reports.uploading import upload_report

RELIED_ON = ("rating_lists", "event_class", "start_date", "end_date", "entry_fee")
PASSED = ("accepted", "sent", "rated")
HALVES = {"1": 2, "=": 1, "0": 0}


def games_in(data):
    """White's ID, Black's ID and White's half points, straight from the file's columns."""
    lines = [line for line in bytes(data).decode().splitlines() if line.startswith("001")]
    ids = {int(line[4:8]): int(line[57:68]) for line in lines}
    cells = ((line, line[start : start + 8]) for line in lines for start in range(91, len(line), 10))
    return sorted(
        (int(line[57:68]), ids[int(cell[:4])], HALVES[cell[7]]) for line, cell in cells if cell[5:6] == "w"
    )


class World:
    """One section. Each action looks at it as a page would, and gives the request to send."""

    def __init__(self, cast, chance, is_paired_here):
        self.cast, self.chance, self.club = cast, chance, club_list(cast)
        self.keeper = Keeper(cast, RatingList.objects.get(code=self.club))
        self.keeper.load(
            "FIDE ID;Name;Rating\n" + "\n".join(f"9000000{n};Player{n}, Pat;1500" for n in "1234")
        )
        settings = {"entry_fee": Decimal(30), "also_list": self.club, **MARCH}
        self.tournament = cast.tournament(4, system="round-robin", **settings)
        if not is_paired_here:
            source = self.tournament
            last_round = cast.play(source, 1, 2, 3)
            self.files = [bytes(cast.report(source).data)]
            cast.score(last_round[0], Result.DRAW)
            self.files.append(bytes(cast.report(source).data))
            self.tournament = cast.tournament(system="elsewhere", **settings)
        self.published = {}

    def by(self, user, service, **arguments):
        return partial(service, actor=user, tournament=self.tournament, **arguments)

    def pick(self, rows):
        if not (rows := list(rows)):
            raise Refused("There is none")
        return self.chance.choice(rows)

    @property
    def submissions(self):
        return Submission.objects.filter(report__tournament=self.tournament).order_by("id")

    @property
    def dossier(self):
        return Dossier.objects.get(tournament=self.tournament)

    def books(self):
        """What the federation relies on."""
        self.tournament.refresh_from_db()
        dockets(self.tournament)
        live = LedgerGame.objects.filter(batch__replaced_by=None)
        games = live.values_list("batch__list_code", "white__fide_id", "black__fide_id", "white_halves")
        return {
            "settings": {name: getattr(self.tournament, name) for name in RELIED_ON},
            "registration": (self.tournament.registration, self.tournament.proposal),
            "reports": list(self.submissions.values_list("report__version", "state", "rated_on_list")),
            "fee": self.dossier.fee,
            "paid": self.dossier.paid,
            "games": sorted(games),
        }

    # The organiser

    def apply(self):
        return self.by(self.cast.organiser, registration.apply)

    def change_settings(self):
        first = date(2027, 3, self.chance.choice([5, 15]))
        change = self.chance.choice(
            [
                {"entry_fee": Decimal(self.chance.choice([0, 30, 50]))},
                {"event_class": self.chance.choice(["national", "local"])},
                {"rating_list": "unrated", "also_list": ""},
                {"rating_list": self.club, "also_list": ""},
                {"rating_list": "fide-standard", "also_list": self.club},
                {"start_date": first, "end_date": first + timedelta(days=2)},
                {"event": {"name": self.chance.choice(["Lantern Weekend", "Renamed"])}},
                {"event": {"venue": self.chance.choice(["", "Old library"])}},
            ]
        )
        return partial(self.cast.change, self.tournament, **change)

    def withdraw_proposal(self):
        return self.by(self.cast.organiser, registration.withdraw_proposal)

    def cancel(self):
        return self.by(self.cast.organiser, registration.cancel, reason="No hall")

    def reinstate(self):
        return self.by(self.cast.organiser, registration.reinstate)

    def change_title(self):
        entry = self.pick(self.tournament.entries.all())
        who = person(entry.fide_id - 90_000_000, title=self.chance.choice(["", "IM"]))
        return partial(change_player, actor=self.cast.organiser, entry=entry, person=who)

    def remove_player(self):
        entry = self.pick(self.tournament.entries.filter(start_number=4))
        return lambda: remove_player(
            actor=self.cast.organiser, entry=self.pick(self.tournament.entries.filter(pk=entry.pk))
        )

    def delete(self):
        if not self.tournament.first_approved_at:
            raise Refused("It would end the walk")
        return partial(delete_event, actor=self.cast.organiser, event=self.tournament.event)

    # The arbiter

    def correct_result(self):
        game = self.pick(
            Game.objects.filter(round__tournament=self.tournament, round__number=3).order_by("pk")
        )
        return partial(
            self.cast.score, game, self.chance.choice([Result.DRAW, Result.WHITE_WINS]), reason="Slip"
        )

    def submit(self):
        tournament = self.tournament
        if not tournament.is_paired_here:
            data = self.chance.choice(self.files)
            if tournament.start_date.day == 15:
                data = data.replace(b"27/03/0", b"27/03/1")
            report = upload_report(
                actor=self.cast.arbiter, tournament=tournament, data=data, filename="a.trf"
            )
        else:
            if tournament.play == "entries":
                self.cast.play(tournament, 1, 2, 3)
            report = self.cast.report(tournament)
        return partial(self.cast.hand_in, report, correction="A claim")

    # The officer

    def decide_on_application(self):
        service = self.chance.choice(
            [*[decisions.approve] * 3, decisions.return_application, decisions.refuse]
        )
        return self.by(self.cast.officer, service, seen_revision=self.tournament.revision, reason="So")

    def take_back_on_application(self):
        seen = {"seen_revision": self.tournament.revision, "seen_state": self.tournament.registration}
        return self.by(self.cast.officer, decisions.take_back, **seen)

    def decide_on_report(self):
        submission = self.pick(self.submissions.exclude(state__in=("replaced", "returned", "refused")))
        report, is_good, officer = (
            submission.report,
            self.chance.random() < 0.75,
            {"actor": self.cast.officer},
        )
        self.decided_on = submission
        if submission.state == "submitted" or (submission.state == "accepted" and not is_good):
            return partial(services.decide_on_report, **officer, report=report, accept=is_good, reason="So")
        if submission.state == "accepted":
            return partial(services.record_sent, **officer, reports=[report])
        if is_good:
            return partial(services.record_rated, **officer, reports=[report], month=date(2027, 4, 1))
        return partial(services.record_refused, **officer, report=report, reason="So")

    def take_back_on_report(self, submission=None):
        submission = submission or self.pick(self.submissions)
        submission.refresh_from_db()
        seen = {"report": submission.report, "seen_state": submission.state}
        return partial(taking_back.take_back, actor=self.cast.officer, **seen)

    def record_payment(self):
        amount = self.dossier.fee if self.dossier.owed > 0 else Decimal(0)
        return self.by(self.cast.officer, fees.record_payment, amount=amount)

    def change_fee(self):
        return self.by(self.cast.officer, fees.change_fee, amount=self.dossier.proposed_fee or Decimal(0))

    def take_back_fee_change(self):
        return self.by(self.cast.officer, fees.take_back_fee_change, amount=self.dossier.fee)

    def publish_list(self):
        day = months_after(date(2027, 4, 1), len(self.published))
        with time_machine.travel(at(str(day))):
            edition = self.keeper.publish(str(day))
        self.published[edition] = sorted(edition.rows.values_list("person", "rating"))
        # With K = 20 and everyone at 1500, a win is worth 10.
        gained = Counter()
        for code, white, black, halves in self.books()["games"]:
            if code == self.club:
                gained.update({white: 10 * (halves - 1), black: 10 * (1 - halves)})
        listed = dict(edition.rows.values_list("person__fide_id", "rating"))
        assert listed == {fide_id: 1500 + gained[fide_id] for fide_id in listed}
        return lambda: None

    def next_step(self):
        """Whoever's turn it is, so that a short walk gets far."""
        state = self.tournament.registration
        if state in ("draft", "returned"):
            return World.apply if self.tournament.rating_lists else World.change_settings
        if state != "approved":
            return {"applied": World.decide_on_application, "cancelled": World.reinstate}.get(
                state, World.take_back_on_application
            )
        is_waiting = self.submissions.filter(state__in=("submitted", "accepted", "sent")).exists()
        return World.decide_on_report if is_waiting else World.submit


OF_THE_STAFF = {
    World.apply: 1,
    World.change_settings: 7,
    World.withdraw_proposal: 1,
    World.cancel: 1,
    World.reinstate: 1,
    World.change_title: 2,
    World.remove_player: 1,
    World.delete: 1,
    World.correct_result: 2,
    World.submit: 2,
}
OF_THE_OFFICER = {
    World.decide_on_application: 1,
    World.take_back_on_application: 2,
    World.decide_on_report: 2,
    World.take_back_on_report: 3,
    World.record_payment: 3,
    World.change_fee: 2,
    World.take_back_fee_change: 1,
    World.publish_list: 1,
}
WEIGHTS = OF_THE_STAFF | OF_THE_OFFICER | {World.next_step: 16}
WAYS_BACK = {
    World.decide_on_application: World.take_back_on_application,
    World.decide_on_report: lambda world: world.take_back_on_report(world.decided_on),
    World.change_fee: World.take_back_fee_change,
}


def is_done(request):
    try:
        request()
    except (Refused, PermissionDenied):  # An officer has no say in a draft.
        return False
    run_queued_jobs()
    return True


def check_books(world, books):
    tournament, states = world.tournament, Counter(state for _version, state, _list in books["reports"])
    assert max(states["submitted"], states["accepted"]) <= 1
    passed = world.submissions.filter(state__in=PASSED).last()
    games = games_in(passed.report.data) if passed else []
    assert books["games"] == sorted((code, *game) for code in tournament.rating_lists for game in games)
    if books["games"]:
        live = Batch.objects.filter(kind="games", replaced_by=None, count__gt=0)
        assert set(live.values_list("event_class", "last_day")) == {
            (tournament.event_class, tournament.end_date)
        }
        assert tournament.approved_terms["Rating list"] == tournament.lists_label
    if books["games"] or tournament.proposal:
        assert [docket.is_on_board for docket in dockets(tournament)] == [True]
    assert not tournament.proposal or tournament.registration in ("applied", "returned", "cancelled")
    assert books["fee"] == sum(Decimal(amount) for _what, amount in world.dossier.lines)
    check_fee(world, books, is_charged=bool(passed or books["paid"]))


def check_fee(world, books, is_charged):
    """The FFE asks 15, and 7 percent of the approved entry fees of all but the titled players."""
    tournament, approved = world.tournament, world.tournament.approved_terms
    if not approved.get("Rating list", "").startswith("FIDE") or not tournament.rating_lists:
        return
    paying = (
        tournament.entries.filter(title="").count()
        if tournament.is_paired_here
        else 4 * bool(books["reports"])
    )
    paying *= tournament.registration != "cancelled"
    today = 15 + paying * Decimal(approved["Entry fee"]) * Decimal("0.07")
    assert today == (books["fee"] if world.dossier.proposed_fee is None else world.dossier.proposed_fee)
    assert books["fee"] == today or is_charged or world.dossier.is_finished


def check_staff_changed_nothing_settled(world, before, after):
    assert (after["games"], after["paid"]) == (before["games"], before["paid"])
    states = {state for _version, state, _list in before["reports"]}
    assert [each for each in after["reports"] if each[1] in PASSED] == [
        each for each in before["reports"] if each[1] in PASSED
    ]
    is_back_to_approved = after["registration"] == ("approved", {}) and not world.tournament.amended_from
    if states & {*PASSED, "submitted"} or (before["paid"] and not is_back_to_approved):
        assert after["settings"] == before["settings"]
    if states & {*PASSED} or before["paid"]:
        assert after["fee"] >= min(before["fee"], world.charged)


def walk(cast, seed, steps):
    """Gives the actions that were not refused, and the states that reports were in."""
    chance, reached, outdated = random.Random(seed), set(), []
    host(cast, "FRA")
    world = World(cast, chance, is_paired_here=seed % 2 == 1)
    books, world.charged = world.books(), Decimal(0)
    for action in chance.choices(list(WEIGHTS), list(WEIGHTS.values()), k=steps):
        action = world.next_step() if action is World.next_step else action
        before, logged = books, LogEntry.objects.aggregate(Max("id"))
        try:
            request = action(world)
        except Refused:
            continue
        outdated.append((action, request))
        if chance.random() < 0.15:  # From a page that was opened earlier.
            action, request = chance.choice(outdated)
            way_back = None
        else:
            way_back = WAYS_BACK.get(action)
        was_done, books = is_done(request), world.books()
        print(action.__name__, getattr(request, "keywords", ""), was_done, books)
        check_books(world, books)
        assert was_done or books == before
        assert books == before or LogEntry.objects.aggregate(Max("id")) != logged
        if action in OF_THE_STAFF:
            check_staff_changed_nothing_settled(world, before, books)
        elif was_done and (
            books["fee"] < before["fee"]
            or books["games"] != before["games"]
            or books["paid"] != before["paid"]
        ):
            world.charged = min(books["fee"], books["paid"] or books["fee"])
        if not was_done:
            continue
        reached |= {action.__name__, *(state for _version, state, _list in books["reports"])}
        is_done(request)
        assert world.books() == books, "The second request changed something"
        was_accepted = any(state == "accepted" for _version, state, _list in before["reports"])
        is_two_steps = was_accepted and getattr(request, "keywords", {}).get("accept") is False
        if way_back and not is_two_steps and chance.random() < 0.3 and is_done(way_back(world)):
            books = world.books()
            print("taken back", books)
            assert {**books, "fee": 0} == {**before, "fee": 0}
            assert books["fee"] == before["fee"] or action is World.decide_on_report
            world.charged = min(world.charged, books["fee"])
            reached.add("taken back")
    for edition, rows in world.published.items():
        assert sorted(edition.rows.values_list("person", "rating")) == rows
        assert world.keeper.reproduce(edition).result["agrees"]
    assert Tournament.objects.filter(pk=world.tournament.pk).exists()
    return reached


@pytest.fixture(autouse=True)
def today(time_machine):
    time_machine.move_to(at("2027-01-04"))


def test_a_short_walk(cast):
    assert walk(cast, seed=0, steps=30) >= {"accepted", "change_settings", "record_payment", "taken back"}


@pytest.mark.long
@pytest.mark.parametrize("seed", range(1, 5))
def test_a_long_walk(cast, seed):
    assert walk(cast, seed, steps=100) >= {"accepted", "change_settings", "record_payment", "taken back"}
