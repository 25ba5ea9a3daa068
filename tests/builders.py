"""Stored events for tests, made through the services."""

from dataclasses import replace
from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from config.core.jobs import run_queued_jobs
from config.core.models import User
from config.core.roles import Role
from ratings.federations.models import Federation, Officer
from ratings.rules.people import Arbiter, Licence
from ratings.rules.time_control import parse_time_control
from tournaments.crosstable import Birth
from tournaments.data.rounds import Game
from tournaments.events import decisions, registration
from tournaments.events.plans import EventPlan, SectionPlan, Slot
from tournaments.events.services import change_event, create_event
from tournaments.players.person import Person
from tournaments.players.services import add_player, set_absences
from tournaments.results import Result
from tournaments.rounds import services as rounds
from tournaments.rounds.scores import enter_result
from tournaments.snapshot import snapshot_of
from trf.format.document import Version
from trf.reports.services import request_report
from trf.reports.submitting import submit_report

CHIEF = Arbiter("Weigh, Wilma", True, "IA", 90_000_900, Licence.ACTIVE)


def section(rounds=3, days_ahead=60, **changes):
    start = timezone.localdate() + timedelta(days=days_ahead)
    days = [start + timedelta(days=number) for number in range(rounds)]
    plan = SectionPlan(
        start_date=days[0],
        end_date=days[-1],
        schedule=tuple(map(Slot, days)),
        time_control=parse_time_control("90+30"),
        rating_list="fide-standard",
        initial_colour="w",
    )
    return replace(plan, **changes)


def person(number, **changes):
    plain = Person(
        f"Player{number}", "Pat", 2300 - 10 * number, "", "m", "BEL", 90_000_000 + number, birth=Birth(1990)
    )
    return replace(plain, **changes)


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def spaced(page):
    """A browser shows any run of blanks as one."""
    return " ".join(page.split())


def table_of(tournament):
    tournament.refresh_from_db()
    return snapshot_of(tournament).table


def boards(tournament, number):
    games = Game.objects.filter(round__tournament=tournament, round__number=number)
    return [(game.white.start_number, game.black.start_number) for game in games]


class Cast:
    """One person for each role, and what they do."""

    def __init__(self):
        self.organiser, self.arbiter, self.assistant, self.officer = (
            User.objects.create_user(f"{name}@example.org", name.title())
            for name in ("organiser", "arbiter", "assistant", "officer")
        )
        self.federation = Federation.objects.get(code="BEL")
        Officer.objects.create(federation=self.federation, user=self.officer)

    def plan(self, *sections, **changes):
        return replace(EventPlan("Lantern Weekend", "Ghent", self.federation, sections, (CHIEF,)), **changes)

    def tournament(self, players=0, event=None, **settings):
        made = create_event(actor=self.organiser, plan=self.plan(section(**settings), **event or {}))
        made.memberships.filter(role=Role.ARBITER).update(user=self.arbiter)  # It is handed over.
        made.memberships.create(user=self.assistant, role=Role.ASSISTANT)
        tournament = made.tournaments.get()
        for number in range(1, players + 1):
            self.enter(tournament, person(number))
        return tournament

    def change(self, tournament, event=None, **settings):
        tournament.refresh_from_db()
        plan = EventPlan.of(tournament.event)
        plan = replace(plan, sections=(replace(SectionPlan.of(tournament), **settings),), **event or {})
        change_event(actor=self.organiser, event=tournament.event, plan=plan)
        tournament.refresh_from_db()

    def approve(self, tournament, reason=""):
        registration.apply(actor=self.organiser, tournament=tournament)
        tournament.refresh_from_db()
        decisions.approve(
            actor=self.officer, tournament=tournament, seen_revision=tournament.revision, reason=reason
        )
        tournament.refresh_from_db()

    def enter(self, tournament, who):
        return add_player(actor=self.organiser, tournament=tournament, person=who)

    def absent(self, tournament, number, byes=None, withdrawn_from=None):
        entry = tournament.entries.get(start_number=number)
        set_absences(actor=self.arbiter, entry=entry, byes=byes or {}, withdrawn_from=withdrawn_from)

    def pair(self, tournament, number):
        job = rounds.request_pairing(actor=self.arbiter, tournament=tournament, number=number)
        run_queued_jobs()
        job.refresh_from_db()
        return job

    def publish(self, tournament, number):
        job = self.pair(tournament, number)
        assert job.state == "done", job.text
        rounds.publish_round(actor=self.arbiter, tournament=tournament, number=number)
        return list(Game.objects.filter(round__tournament=tournament, round__number=number))

    def score(self, game, result, **more):
        game.refresh_from_db()
        return enter_result(actor=self.arbiter, game=game, result=result, seen_version=game.version, **more)

    def play(self, tournament, *numbers):
        """White wins every game."""
        for number in numbers:
            games = self.publish(tournament, number)
            for game in games:
                if not game.result:
                    self.score(game, Result.WHITE_WINS)
        tournament.refresh_from_db()
        return games

    def report(self, tournament, version=Version.TRF26, period=None):
        job = request_report(
            actor=self.arbiter, tournament=tournament, version=version, period_id=period and period.pk
        )
        run_queued_jobs()
        job.refresh_from_db()
        assert job.state == "done", job.text
        tournament.refresh_from_db()
        return tournament.reports.first()

    def hand_in(self, report, **more):
        submit_report(actor=self.arbiter, report=report, keeps_scoresheets=True, **more)
        return report

    def submit(self, tournament, period=None, **more):
        return self.hand_in(self.report(tournament, period=period), **more)

    @staticmethod
    def import_sheet(client, url, sheet, **options):
        """Previews it, and then imports it with the columns as they were proposed."""
        source = {"pasted": sheet} if isinstance(sheet, str) else {"file": SimpleUploadedFile("sheet", sheet)}
        preview = client.post(url, source).context["preview"]
        shown = {**preview.form.data, "kept": preview.kept.pk, "seen": preview.seen}
        return client.post(url, shown | options | {"import": ""})

    def finished(self, **settings):
        """An approved round robin of four, played out."""
        tournament = self.tournament(4, system="round-robin", **settings)
        self.approve(tournament)
        self.play(tournament, 1, 2, 3)
        return tournament


def form_data(forms):
    """What a browser would send for the registration form as it is shown."""
    every = [forms.event, forms.officials.management_form, forms.sections.management_form]
    fields = [field for form in (*every, *forms.officials, *forms.sections) for field in form]
    return {
        field.html_name: str(field.value())
        for field in fields
        if field.value() is not None and field.value() is not False and not field.field.disabled
    }
