"""Builds the demo's events. Their dates follow today's, so that each is at its stage."""

import random
from dataclasses import replace
from datetime import time, timedelta
from decimal import Decimal

from django.db import transaction
from django.utils import timezone

from config.core.accounts import create_account
from config.core.jobs import run_queued_jobs
from config.core.roles import Role
from config.demo.people import ACCOUNTS, address_of, as_fide_list, invented_players
from ratings.federations.models import Federation, RegisteredArbiter, Sport
from ratings.federations.registers import save_arbiter
from ratings.federations.services import appoint_officer
from ratings.lists.models import ListImport
from ratings.lists.services import import_upload
from ratings.rules.deadlines import list_in_force
from ratings.rules.people import Arbiter, Licence
from ratings.rules.time_control import parse_time_control
from tournaments.arbiters import services as invitations
from tournaments.crosstable import System
from tournaments.entries.services import set_terms
from tournaments.entries.signups import sign_up
from tournaments.events import decisions, registration
from tournaments.events.plans import EventPlan, SectionPlan, Slot
from tournaments.events.services import change_page, create_event
from tournaments.models import UNRATED, Elsewhere, Tournament
from tournaments.players import services as players
from tournaments.players.person import Person
from tournaments.prizes.awards import Sharing
from tournaments.prizes.models import PrizeGroup
from tournaments.prizes.services import set_prizes
from tournaments.results import Outcome, Result
from tournaments.rounds import services as rounds
from tournaments.rounds.models import Game
from tournaments.rounds.scores import enter_result
from tournaments.standings.tiebreaks import suggested_tiebreaks
from trf.desk.dockets import catch_up_everywhere
from trf.desk.services import decide_on_report
from trf.format.document import Version
from trf.reports import services as reports
from trf.reports.models import Report
from trf.reports.submitting import submit_report

_OFFICIALS = (
    Arbiter("Arbiter, Arthur", True, "FA", 99_999_001, Licence.ACTIVE),
    Arbiter("Assistant, Asha", False, "NA", 99_999_002, Licence.ACTIVE),
)


@transaction.atomic
def build_demo() -> None:
    demo = _Demo()
    demo.import_lists()
    demo.coming_events()
    demo.running_events()
    demo.finished_events()
    demo.long_event()
    catch_up_everywhere()


def _section(
    days_ahead: int,
    count: int,
    control: str,
    rating_list: str,
    *,
    a_day: int = 2,
    system: str = System.DUTCH,
    name: str = "",
) -> SectionPlan:
    start = timezone.localdate() + timedelta(days=days_ahead)
    slots = [
        Slot(start + timedelta(days=n // a_day), time(10 + (n % a_day) * (10 // a_day))) for n in range(count)
    ]
    return SectionPlan(
        start_date=start,
        end_date=slots[-1].day or start,
        schedule=tuple(slots),
        name=name,
        system=system,
        time_control=parse_time_control(control),
        rating_list=rating_list,
        tiebreaks=suggested_tiebreaks(System(system)) if system in list(System) else (),
    )


class _Demo:
    def __init__(self) -> None:
        self.chance = random.Random(1924)
        self.people = invented_players(self.chance)
        self.in_form = self.people[19]  # An FM who makes a norm.
        self.organiser, self.arbiter, self.assistant, self.officer, administrator = (
            create_account(
                email=address_of(role), name=name, password=None, is_administrator=role == "administrator"
            )
            for role, name in ACCOUNTS.items()
        )
        self.federation = Federation.objects.get(code="NED", sport=Sport.CHESS)
        appoint_officer(actor=administrator, federation=self.federation, email=self.officer.email)
        for each in _OFFICIALS:
            particulars = {
                "name": each.name,
                "fide_id": each.fide_id,
                "title": each.title,
                "has_fide_licence": True,
            }
            save_arbiter(
                actor=self.officer,
                arbiter=RegisteredArbiter(federation=self.federation),
                particulars=particulars,
            )

    def import_lists(self) -> None:
        for days_ago in (30, 9, 0):
            month = list_in_force(timezone.localdate() - timedelta(days=days_ago))
            if not ListImport.objects.filter(month=month).exists():
                data = as_fide_list(self.people, _OFFICIALS)
                import_upload(actor=self.officer, chunks=[data], filename="invented_people.xml", month=month)
                run_queued_jobs()

    def coming_events(self) -> None:
        self._event("Summer Blitz Night", "Zwolle", _section(120, 9, "3+2", "fide-blitz", a_day=9))
        festival = (
            replace(_section(45, 9, "40/90+30, 30+30", "fide-standard", a_day=1, name="Masters"), norms=True),
            _section(45, 7, "45+15", "fide-rapid", system=System.DUTCH_BAKU, name="Amateurs"),
        )
        for section in self._event("Harbour Festival", "Vlissingen", *festival):
            registration.apply(actor=self.organiser, tournament=section)
        [crowded] = self._event(
            "Dune Weekender", "Katwijk", _section(30, 6, "90+30", "fide-standard", a_day=4)
        )
        registration.apply(actor=self.organiser, tournament=crowded)
        reason = "Four rounds in one day is over 12 hours of play. Please spread them over three days."
        decisions.return_application(actor=self.officer, tournament=crowded, reason=reason, fields=["rounds"])
        plan = replace(_section(33, 5, "15+10", "fide-rapid", a_day=5), entry_fee=Decimal(15))
        [entering] = self._event("Tulip Rapid", "Lisse", plan)
        self._approve(entering)
        self._enter(entering, self.people[40:85:5])
        self._open_entries(entering)
        newcomer = replace(self.people[-1], fide_id=None, federation="NED", email="newcomer@demo.invalid")
        self._enter(entering, [replace(newcomer, family_name=name) for name in ("Nieuwkomer", "Nieuwkoomer")])

    def _open_entries(self, tournament: Tournament) -> None:
        regulations = (
            "Be there by 9:45. The entry fee is paid at the door.\n\nThe event counts for FIDE's rapid list."
        )
        page = {
            "regulations": regulations,
            "contact": "organiser@demo.invalid",
            "currency": "EUR",
            "is_listed": True,
        }
        change_page(actor=self.organiser, event=tournament.event, particulars=page)
        set_terms(actor=self.organiser, tournament=tournament, terms={"is_open": True, "capacity": 16})
        for number, person in enumerate(self.people[41:44]):
            sign_up(tournament=tournament, person=replace(person, email=f"player{number}@demo.invalid"))
        self._set_prizes(tournament)

    def _set_prizes(self, tournament: Tournament) -> None:
        groups = [
            PrizeGroup(name="Overall", cents=[30_000, 20_000, 10_000]),
            PrizeGroup(name="Women", sex="w", cents=[8000]),
            PrizeGroup(name="Under 2000", rating_to=1999, cents=[6000, 4000]),
        ]
        set_prizes(actor=self.organiser, tournament=tournament, sharing=Sharing.HORT, groups=groups)

    def running_events(self) -> None:
        [swiss] = self._event("Canal Open", "Utrecht", _section(-1, 5, "90+30", "fide-standard"))
        self._approve(swiss)
        self._enter(swiss, self.people[17::4])
        entries = list(swiss.entries.all())
        players.set_absences(
            actor=self.arbiter, entry=entries[4], byes={2: Outcome.HALF_BYE}, withdrawn_from=None
        )
        players.set_absences(actor=self.arbiter, entry=entries[17], byes={}, withdrawn_from=3)
        self._play(swiss, 3, left_open=5)
        self._set_prizes(swiss)
        plan = _section(-3, 5, "25+5", UNRATED, a_day=1, system=System.ROUND_ROBIN)
        [club] = self._event("Club Championship", "Deventer", plan)
        self._enter(club, self.people[60:90:5])
        self._play(club, 3)

    def finished_events(self) -> None:
        [rapid] = self._event("Windmill Rapid", "Zaandam", _section(-9, 3, "15+10", "fide-rapid", a_day=3))
        self._submit(rapid, self.people[30:70:4])
        plan = replace(
            _section(-30, 9, "90+30", "fide-standard", a_day=1, system=System.ROUND_ROBIN), norms=True
        )
        [closed] = self._event("Polder Invitational", "Lelystad", plan)
        report = self._submit(closed, [*self.people[1:18:2], self.in_form])
        decide_on_report(actor=self.officer, report=report, accept=True)
        plan = _section(-20, 7, "90+30", "fide-standard", a_day=1, system=Elsewhere.TEAM)
        self._approve(*self._event("Provincial Team League", "Arnhem", plan))

    def long_event(self) -> None:
        days = [timezone.localdate() + timedelta(days=18 * number - 50) for number in range(5)]
        plan = _section(0, 5, "90+30", "fide-standard", system=System.ROUND_ROBIN)
        plan = replace(plan, start_date=days[0], end_date=days[-1], schedule=tuple(map(Slot, days)))
        [league] = self._event("Winter Evenings", "Gouda", plan)
        self._approve(league)
        self._enter(league, self.people[33:63:5])
        self._play(league, 3)

    def _event(self, name: str, city: str, *sections: SectionPlan) -> list[Tournament]:
        plan = EventPlan(name, city, self.federation, sections, _OFFICIALS, "Town hall", "Europe/Amsterdam")
        event = create_event(actor=self.organiser, plan=plan)
        for user, role in ((self.arbiter, Role.ARBITER), (self.assistant, Role.ASSISTANT)):
            invitations.accept(
                actor=user, token=invitations.invite(actor=self.organiser, event=event, role=role).token
            )
        return list(event.tournaments.all())

    def _approve(self, tournament: Tournament) -> None:
        registration.apply(actor=self.organiser, tournament=tournament)
        reason = "Registered with FIDE in time." if tournament.start_date <= timezone.localdate() else ""
        decisions.approve(
            actor=self.officer, tournament=tournament, seen_revision=tournament.revision, reason=reason
        )
        if tournament.fide_list and tournament.start_date <= timezone.localdate():
            codes = {period.pk: str(999_000 + period.pk) for period in tournament.periods.all()}
            decisions.record_event_codes(actor=self.officer, tournament=tournament, codes=codes)

    def _enter(self, tournament: Tournament, people: list[Person]) -> None:
        for person in people:
            players.add_player(actor=self.organiser, tournament=tournament, person=person)

    def _play(self, tournament: Tournament, count: int, left_open: int = 0) -> None:
        for number in range(1, count + 1):
            rounds.request_pairing(actor=self.arbiter, tournament=tournament, number=number)
            run_queued_jobs()
            rounds.publish_round(actor=self.arbiter, tournament=tournament, number=number)
            games = list(Game.objects.filter(round__tournament=tournament, round__number=number))
            for game in games[left_open if number == count else 0 :]:
                enter_result(
                    actor=self.arbiter, game=game, result=self._result(game), seen_version=game.version
                )

    def _result(self, game: Game) -> Result:
        if self.in_form.fide_id in (game.white.fide_id, game.black.fide_id):
            return Result.WHITE_WINS if game.white.fide_id == self.in_form.fide_id else Result.DRAW
        favourite, outsider = Result.WHITE_WINS, Result.BLACK_WINS
        if game.black.start_number < game.white.start_number:
            favourite, outsider = outsider, favourite
        return self.chance.choices(
            (favourite, Result.DRAW, outsider, Result.WHITE_BY_FORFEIT), (55, 25, 16, 4)
        )[0]

    def _submit(self, tournament: Tournament, people: list[Person]) -> Report:
        self._approve(tournament)
        self._enter(tournament, people)
        self._play(tournament, tournament.rounds.count())
        reports.request_report(actor=self.arbiter, tournament=tournament, version=Version.TRF26)
        run_queued_jobs()
        report = tournament.reports.get()
        submit_report(actor=self.arbiter, report=report, keeps_scoresheets=True)
        return report
