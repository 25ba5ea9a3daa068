"""Events, their sections, and who has a role in them."""

from datetime import date
from decimal import Decimal
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from config.core.models import User
from config.core.roles import Role
from config.core.text import Text
from ratings.federations.models import Federation, Sport
from ratings.rules.event_conditions import Approval, PlayMode
from ratings.rules.time_control import FideList, Period, TimeControl
from tournaments.crosstable import System
from tournaments.results import Scoring
from tournaments.standings.tiebreaks import TIEBREAKS

UNRATED = "unrated"
FIDE_LISTS = {f"fide-{fide_list}": fide_list for fide_list in FideList}


class Event(models.Model):
    name = models.CharField(max_length=150)
    venue = models.CharField(max_length=200, blank=True)
    city = models.CharField(max_length=100)
    time_zone = models.CharField(max_length=64, default="UTC")
    federation = models.ForeignKey(Federation, models.PROTECT, related_name="events")
    is_public = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.pk])

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=ZoneInfo(self.time_zone))


class Membership(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=20)
    by_link = models.BooleanField(default=False)  # It ends when the assistants' link is revoked.

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["event", "user", "role"], name="one_membership_per_role")
        ]

    @property
    def role_label(self) -> Text:
        return Role(self.role).label


class Elsewhere(models.TextChoices):
    """In place of a `System`, where another program makes the pairings."""

    INDIVIDUAL = "elsewhere", _("Paired elsewhere, individual")
    TEAM = "elsewhere-team", _("Paired elsewhere, teams")


class Registration(models.TextChoices):
    DRAFT = "draft", _("Draft")
    APPLIED = "applied", _("Applied")
    RETURNED = "returned", _("Returned")
    APPROVED = "approved", _("Approved")
    ELSEWHERE = "elsewhere", _("Registered elsewhere")


class Play(models.TextChoices):
    ENTRIES = "entries", _("Entries")
    RUNNING = "running", _("Running")
    FINISHED = "finished", _("Finished")


class Numbering(models.TextChoices):
    BY_RATING = "rating"
    FIXED = "fixed"  # Drawn by lot, or taken over from a file.


def _points(default: str) -> "models.DecimalField[object, Decimal]":
    return models.DecimalField(max_digits=5, decimal_places=3, default=Decimal(default))


class Tournament(models.Model):
    """One section of an event. Its planned rounds are its `rounds`."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="tournaments")
    name = models.CharField(max_length=80, blank=True)
    game = models.CharField(max_length=10, choices=Sport, default=Sport.CHESS)
    system = models.CharField(max_length=30)  # A `System` or an `Elsewhere`.
    start_date = models.DateField()
    end_date = models.DateField()
    time_periods = models.JSONField(default=list)  # Of {"seconds", "increment", "moves"}.
    rating_lists = models.JSONField(default=list)  # The first orders the players.
    norms = models.BooleanField(default=False)
    norm_kind = models.CharField(max_length=20, blank=True)  # An `EventKind`.
    mode = models.CharField(max_length=10, default=PlayMode.BOARD.value)
    approvals = models.JSONField(default=list)  # Of `Approval`.
    tiebreaks = models.JSONField(default=list)
    win_points = _points("1")
    draw_points = _points("0.5")
    loss_points = _points("0")
    absence_points = _points("0")
    bye_points = _points("1")
    initial_colour = models.CharField(max_length=1, blank=True)
    numbering = models.CharField(max_length=10, choices=Numbering, default=Numbering.BY_RATING)
    lots = models.CharField(max_length=32, blank=True)  # The seed of the draw that broke the last ties.
    check_in_round = models.PositiveSmallIntegerField(null=True)
    fide_mode = models.BooleanField(default=True)
    fide_mode_left_in_round = models.PositiveSmallIntegerField(null=True)

    registration = models.CharField(max_length=20, choices=Registration, default=Registration.DRAFT)
    registration_note = models.TextField(blank=True)  # Why it was returned, or where it was registered.
    applied_at = models.DateTimeField(null=True)
    first_approved_at = models.DateTimeField(null=True)
    play = models.CharField(max_length=10, choices=Play, default=Play.ENTRIES)
    # Rises with every change that a report or the standings could show.
    revision = models.PositiveIntegerField(default=1)
    settings_revision = models.PositiveIntegerField(default=1)  # When what an officer judges last changed.

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.event.name} – {self.name}" if self.name else self.event.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    @property
    def is_paired_here(self) -> bool:
        return self.system not in Elsewhere.values

    @property
    def is_round_robin(self) -> bool:
        return self.is_paired_here and not System(self.system).is_swiss

    @property
    def system_label(self) -> str:
        return system_label(self.system)

    @property
    def time_control(self) -> TimeControl | None:
        return (
            TimeControl(tuple(Period(**period) for period in self.time_periods))
            if self.time_periods
            else None
        )

    @property
    def mode_label(self) -> Text:
        return PlayMode(self.mode).label

    @property
    def granted(self) -> list[Approval]:
        return [Approval(code) for code in self.approvals]

    @property
    def tiebreak_names(self) -> list[Text]:
        return [TIEBREAKS[code].name for code in self.tiebreaks]

    @property
    def seeding_list(self) -> str:
        return str(self.rating_lists[0]) if self.rating_lists else UNRATED

    @property
    def fide_list(self) -> FideList | None:
        return next((FIDE_LISTS[code] for code in self.rating_lists if code in FIDE_LISTS), None)

    @property
    def scoring(self) -> Scoring:
        points = (self.win_points, self.draw_points, self.loss_points, self.absence_points, self.bye_points)
        return Scoring(*(Decimal(f"{value.normalize():f}") for value in points))


class ReportingPeriod(models.Model):
    """The rounds that one report covers. A long event has several, each with its own ratings and code."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="periods")
    first_round = models.PositiveSmallIntegerField(default=1)  # It ends where the next one begins.
    fide_event_code = models.CharField(max_length=20, blank=True)

    class Meta:
        ordering = ["first_round"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "first_round"], name="one_period_per_start")
        ]


def system_label(system: str) -> str:
    return str(Elsewhere(system).label if system in Elsewhere.values else System(system).label)
