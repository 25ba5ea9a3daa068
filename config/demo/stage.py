"""The demo's cast, and the steps that its events share. Their dates follow today's."""

import random
from dataclasses import replace
from datetime import time, timedelta

from django.utils import timezone

from config.core.accounts import create_account
from config.core.jobs import run_queued_jobs
from config.core.roles import Role
from config.demo.people import ACCOUNTS, address_of, invented_players
from ratings.federations.models import Federation, RegisteredArbiter, Sport
from ratings.federations.registers import save_arbiter
from ratings.federations.services import appoint_officer
from ratings.rules.people import Arbiter, Licence
from ratings.rules.time_control import parse_time_control
from tournaments.arbiters import services as invitations
from tournaments.crosstable import System
from tournaments.data.rounds import Game
from tournaments.events import decisions, registration
from tournaments.events.plans import EventPlan, SectionPlan, Slot
from tournaments.events.services import create_event
from tournaments.models import Tournament
from tournaments.players import services as players
from tournaments.players.person import Person
from tournaments.results import Result
from tournaments.rounds import services as rounds
from tournaments.rounds.scores import enter_result
from tournaments.sports import CHESS
from tournaments.systems import SYSTEMS
from trf.format.document import Version
from trf.reports import services as reports
from trf.reports.models import Report
from trf.reports.submitting import submit_report

OFFICIALS = (
    Arbiter("Arbiter, Arthur", True, "FA", 99_999_001, Licence.ACTIVE),
    Arbiter("Assistant, Asha", False, "NA", 99_999_002, Licence.ACTIVE),
)


def section_in(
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
        tiebreaks=SYSTEMS[system].default_tiebreaks(CHESS) if SYSTEMS[system].is_paired_here else (),
    )


class Stage:
    def __init__(self) -> None:
        self.chance = random.Random(1924)
        self.people = invented_players(self.chance)
        # An FM who makes a norm. The player's account holds her record.
        self.in_form = replace(self.people[19], family_name="Player", given_name="Pia", sex="w")
        self.people[19] = self.in_form
        self.organiser, self.arbiter, self.assistant, self.officer, self.administrator, self.player = (
            create_account(
                email=address_of(role), name=name, password=None, is_administrator=role == "administrator"
            )
            for role, name in ACCOUNTS.items()
        )

    def move_to(self, code: str, sport: Sport, time_zone: str, officials: tuple[Arbiter, ...]) -> None:
        """The host of the events that follow."""
        self.federation = Federation.objects.get(code=code, sport=sport)
        self.time_zone, self.officials = time_zone, officials
        appoint_officer(actor=self.administrator, federation=self.federation, email=self.officer.email)
        for each in officials:
            particulars = {
                "name": each.name,
                "fide_id": each.fide_id,
                "title": each.title,
                "has_fide_licence": bool(each.fide_id),
                "grade": "AFO2" if code == "FRA" else "",
            }
            save_arbiter(
                actor=self.officer,
                arbiter=RegisteredArbiter(federation=self.federation),
                particulars=particulars,
            )

    def event(self, name: str, city: str, *sections: SectionPlan) -> list[Tournament]:
        plan = EventPlan(name, city, self.federation, sections, self.officials, "Town hall", self.time_zone)
        event = create_event(actor=self.organiser, plan=plan)
        for user, role in ((self.arbiter, Role.ARBITER), (self.assistant, Role.ASSISTANT)):
            invitations.accept(
                actor=user, token=invitations.invite(actor=self.organiser, event=event, role=role).token
            )
        own = event.memberships.get(user=self.organiser, role=Role.ARBITER)
        invitations.remove_member(actor=self.organiser, membership=own)
        return list(event.tournaments.all())

    def approve(self, tournament: Tournament) -> None:
        registration.apply(actor=self.organiser, tournament=tournament)
        in_time = "Registered with FIDE in time." if tournament.fide_list else "Announced to us in time."
        reason = in_time if tournament.start_date <= timezone.localdate() else ""
        decisions.approve(
            actor=self.officer, tournament=tournament, seen_revision=tournament.revision, reason=reason
        )
        if tournament.fide_list and tournament.start_date <= timezone.localdate():
            codes = {period.pk: str(999_000 + period.pk) for period in tournament.periods.all()}
            decisions.record_event_codes(actor=self.officer, tournament=tournament, codes=codes)

    def enter(self, tournament: Tournament, people: list[Person]) -> None:
        for person in people:
            players.add_player(actor=self.organiser, tournament=tournament, person=person)

    def play(self, tournament: Tournament, count: int, left_open: int = 0) -> None:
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

    def submit(self, tournament: Tournament, people: list[Person]) -> Report:
        self.approve(tournament)
        self.enter(tournament, people)
        self.play(tournament, tournament.rounds.count())
        reports.request_report(actor=self.arbiter, tournament=tournament, version=Version.TRF26)
        run_queued_jobs()
        report = tournament.reports.get()
        submit_report(actor=self.arbiter, report=report, keeps_scoresheets=True)
        return report
