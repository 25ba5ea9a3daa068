"""The demo's events for FIDE's lists, one at each stage."""

from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

from django.utils import timezone

from config.core.jobs import run_queued_jobs
from config.demo.people import as_fide_list
from config.demo.stage import OFFICIALS, Stage, section_in
from ratings.lists.models import ListImport
from ratings.lists.services import import_upload
from ratings.rules.deadlines import list_in_force
from tournaments.crosstable import System
from tournaments.entries.services import set_terms
from tournaments.entries.signups import sign_up
from tournaments.events import decisions, registration
from tournaments.events.plans import Slot
from tournaments.events.services import change_page
from tournaments.models import UNRATED, Elsewhere, Tournament
from tournaments.prizes.awards import Sharing
from tournaments.prizes.models import PrizeGroup
from tournaments.prizes.services import set_prizes
from trf.desk.services import decide_on_report


def import_lists(stage: Stage) -> None:
    for days_ago in (30, 9, 0):
        month = list_in_force(timezone.localdate() - timedelta(days=days_ago))
        if not ListImport.objects.filter(month=month).exists():
            data = as_fide_list(stage.people, OFFICIALS)
            import_upload(actor=stage.officer, chunks=[data], filename="invented_people.xml", month=month)
            run_queued_jobs()


def coming_events(stage: Stage) -> None:
    stage.event("Summer Blitz Night", "Zwolle", section_in(120, 9, "3+2", "fide-blitz", a_day=9))
    festival = (
        replace(section_in(45, 9, "40/90+30, 30+30", "fide-standard", a_day=1, name="Masters"), norms=True),
        section_in(45, 7, "45+15", "fide-rapid", system=System.DUTCH_BAKU, name="Amateurs"),
    )
    for section in stage.event("Harbour Festival", "Vlissingen", *festival):
        registration.apply(actor=stage.organiser, tournament=section)
    [crowded] = stage.event("Dune Weekender", "Katwijk", section_in(30, 6, "90+30", "fide-standard", a_day=4))
    registration.apply(actor=stage.organiser, tournament=crowded)
    reason = "Four rounds in one day is over 12 hours of play. Please spread them over three days."
    decisions.return_application(actor=stage.officer, tournament=crowded, reason=reason, fields=["rounds"])
    plan = replace(section_in(33, 5, "15+10", "fide-rapid", a_day=5), entry_fee=Decimal(15))
    [entering] = stage.event("Tulip Rapid", "Lisse", plan)
    stage.approve(entering)
    stage.enter(entering, stage.people[40:85:5])
    _open_entries(stage, entering)
    newcomer = replace(stage.people[-1], fide_id=None, federation="NED", email="newcomer@demo.invalid")
    stage.enter(entering, [replace(newcomer, family_name=name) for name in ("Nieuwkomer", "Nieuwkoomer")])


def _open_entries(stage: Stage, tournament: Tournament) -> None:
    regulations = (
        "Be there by 9:45. The entry fee is paid at the door.\n\nThe event counts for FIDE's rapid list."
    )
    page = {
        "regulations": regulations,
        "contact": "organiser@demo.invalid",
        "currency": "EUR",
        "is_listed": True,
    }
    change_page(actor=stage.organiser, event=tournament.event, particulars=page)
    set_terms(actor=stage.organiser, tournament=tournament, terms={"is_open": True, "capacity": 16})
    for number, person in enumerate(stage.people[41:44]):
        sign_up(tournament=tournament, person=replace(person, email=f"player{number}@demo.invalid"))
    _set_prizes(stage, tournament)


def _set_prizes(stage: Stage, tournament: Tournament) -> None:
    groups = [
        PrizeGroup(name="Overall", cents=[30_000, 20_000, 10_000]),
        PrizeGroup(name="Women", sex="w", cents=[8000]),
        PrizeGroup(name="Under 2000", rating_to=1999, cents=[6000, 4000]),
    ]
    set_prizes(actor=stage.organiser, tournament=tournament, sharing=Sharing.HORT, groups=groups)


def club_championship(stage: Stage) -> None:
    plan = section_in(-3, 5, "25+5", UNRATED, a_day=1, system=System.ROUND_ROBIN)
    [club] = stage.event("Club Championship", "Deventer", plan)
    stage.enter(club, stage.people[60:90:5])
    stage.play(club, 3)


def finished_events(stage: Stage) -> None:
    [rapid] = stage.event("Windmill Rapid", "Zaandam", section_in(-9, 3, "15+10", "fide-rapid", a_day=3))
    stage.submit(rapid, [stage.in_form, *stage.people[30:66:4]])
    plan = replace(
        section_in(-30, 9, "90+30", "fide-standard", a_day=1, system=System.ROUND_ROBIN), norms=True
    )
    [closed] = stage.event("Polder Invitational", "Lelystad", plan)
    report = stage.submit(closed, [*stage.people[1:18:2], stage.in_form])
    decide_on_report(actor=stage.officer, report=report, accept=True)
    plan = section_in(-20, 7, "90+30", "fide-standard", a_day=1, system=Elsewhere.TEAM)
    stage.approve(*stage.event("Provincial Team League", "Arnhem", plan))


def long_event(stage: Stage) -> None:
    days = [timezone.localdate() + timedelta(days=18 * number - 50) for number in range(5)]
    plan = section_in(0, 5, "90+30", "fide-standard", system=System.ROUND_ROBIN)
    plan = replace(plan, start_date=days[0], end_date=days[-1], schedule=tuple(map(Slot, days)))
    [league] = stage.event("Winter Evenings", "Gouda", plan)
    stage.approve(league)
    stage.enter(league, [stage.in_form, *stage.people[33:58:5]])
    stage.play(league, 3)
