"""Events, their sections, and who has a role in them."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from config.core import consistency
from config.core.models import User
from config.core.roles import Role
from config.core.text import Text, dated, listed, p_
from ratings.federations.models import Federation, Sport
from ratings.ledger.models import RatingList
from ratings.rules.event_conditions import Approval, PlayMode
from ratings.rules.policy.terms import EventClass
from ratings.rules.time_control import FideList, Period, TimeControl
from tournaments import sports
from tournaments.results import Scoring
from tournaments.standings.tiebreaks import names_of
from tournaments.systems import SYSTEMS
from tournaments.systems.base import PairingSystem

UNRATED = "unrated"
POINTS_FIELDS = ("win_points", "draw_points", "loss_points", "absence_points", "bye_points")  # As `Scoring`.
FIDE_LISTS = {f"fide-{fide_list}": fide_list for fide_list in FideList}
CLUB_LIST, TYPED_LIST = "own:club", "own:typed"  # No national list's code has a colon.
CUSTOM_LISTS = {CLUB_LIST: _("The club's list"), TYPED_LIST: _("Typed by hand")}
MAX_SEEDING_LISTS = 6


class Hidden(models.TextChoices):
    """Why the public does not see an event, whether or not it is public."""

    SUSPENSION = "suspension", _("Hidden, because an organiser is suspended")
    ADMINISTRATOR = "administrator", _("Hidden by an administrator")


class Event(models.Model):
    name = models.CharField(max_length=150)
    venue = models.CharField(max_length=200, blank=True)
    city = models.CharField(max_length=100)
    time_zone = models.CharField(max_length=64, default="UTC")
    federation = models.ForeignKey(Federation, models.PROTECT, related_name="events")
    is_public = models.BooleanField(default=False)
    is_listed = models.BooleanField(default=True)  # In the calendar, once it is public.
    hidden = models.CharField(max_length=20, choices=Hidden, blank=True)
    regulations = models.TextField(blank=True)
    contact = models.CharField(max_length=200, blank=True)
    currency = models.CharField(max_length=10, blank=True)
    # Of its projector and printouts. Without one, they follow whoever opens them.
    language = models.CharField(max_length=10, blank=True, db_default="", default="")
    search_key = models.TextField(blank=True)  # Its name and place, in plain letters.
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.pk])

    @property
    def place(self) -> str:
        return ", ".join(filter(None, (self.venue, self.city)))

    @property
    def city_and_federation(self) -> str:
        """An unrated event may have neither."""
        return ", ".join(filter(None, (self.city, self.federation.short_name)))

    @property
    def is_shown(self) -> bool:
        """To the public."""
        return self.is_public and not self.hidden

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=ZoneInfo(self.time_zone))


class Announcement(models.Model):
    MAX_LENGTH = 400  # It must fit beside the lists on the projector.

    event = models.ForeignKey(Event, models.CASCADE, related_name="announcements")
    text = models.CharField(max_length=MAX_LENGTH)
    posted_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-posted_at", "-id"]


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
    REFUSED = "refused", _("Refused")
    APPROVED = "approved", _("Approved")
    CANCELLED = "cancelled", _("Cancelled")
    ELSEWHERE = "elsewhere", _("Registered elsewhere")


# Such a section is its organiser's own affair.
NEVER_APPLIED = models.Q(registration=Registration.DRAFT) | models.Q(
    registration=Registration.CANCELLED, applied_on=None, approved_terms={}
)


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
    system = models.CharField(max_length=30)  # A key of `SYSTEMS`.
    has_teams = models.BooleanField(default=False)  # They are paired here. See `data.teams`.
    start_date = models.DateField()
    end_date = models.DateField()
    time_periods = models.JSONField(default=list)  # Of {"seconds", "increment", "moves"}.
    rating_lists = models.JSONField(default=list)  # FIDE's first, and then a national one.
    seeding_list = models.CharField(
        max_length=30, blank=True
    )  # A national one that orders the players instead.
    seeding_order = models.JSONField(default=list)  # Of lists' codes. See `players.fallback`.
    is_chess960 = models.BooleanField(default=False)
    norms = models.BooleanField(default=False)
    norm_kind = models.CharField(max_length=20, blank=True)  # An `EventKind`.
    mode = models.CharField(max_length=10, default=PlayMode.BOARD.value)
    event_class = models.CharField(max_length=20, default=EventClass.NATIONAL.value)
    entry_fee = models.DecimalField(max_digits=9, decimal_places=2, null=True)
    youth_fee = models.DecimalField(max_digits=9, decimal_places=2, null=True)
    prize_sharing = models.CharField(max_length=10, default="tiebreak")  # A `Sharing`.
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
    first_table = models.PositiveSmallIntegerField(null=True)  # None: see `data.table_ranges`.
    check_in_round = models.PositiveSmallIntegerField(null=True)
    fide_mode = models.BooleanField(default=True)
    fide_mode_left_in_round = models.PositiveSmallIntegerField(null=True)

    registration = models.CharField(max_length=20, choices=Registration, default=Registration.DRAFT)
    registration_note = models.TextField(blank=True)  # Why it was returned, or where it was registered.
    returned_fields = models.JSONField(default=list)
    waivers = models.JSONField(default=dict)  # The reason, by the code of a finding.
    approved_terms = models.JSONField(default=dict)  # See `events.amendments`.
    amended_from = models.JSONField(default=dict)  # The approved settings, while others are in force.
    proposal = models.JSONField(default=dict)  # Settings that wait for the officer. See `events.proposals`.
    before_decision = models.JSONField(default=dict)  # To take back the last decision on an amendment.
    is_fee_paid = models.BooleanField(default=False)  # In whole or in part.
    applied_on = models.DateField(null=True)  # The first time, in the event's time zone.
    applied_late = models.BooleanField(default=False)  # As it was judged at the first approval.
    applied_at = models.DateTimeField(null=True)
    first_approved_at = models.DateTimeField(null=True)
    play = models.CharField(max_length=10, choices=Play, default=Play.ENTRIES)
    # Rises with every change that a report or the standings could show.
    revision = models.PositiveIntegerField(default=1)
    proposal_revisions = models.PositiveIntegerField(default=0)  # The last so many changed only `proposal`.
    settings_revision = models.PositiveIntegerField(default=1)  # When what an officer judges last changed.
    desk_revision = models.PositiveIntegerField(
        default=1
    )  # Rises with `revision`, and with each step in the chain.

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.event.name} – {self.name}" if self.name else self.event.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    @property
    def short_name(self) -> str:
        """Among the sections of its event."""
        return self.name or self.event.name

    @cached_property
    def restore_mark(self) -> str:
        return consistency.restore_mark()

    @property
    def stamp(self) -> str:
        """Two pages with the same stamp show the same state."""
        return f"{self.revision}{self.restore_mark}"

    def is_unchanged_since(self, revision: int) -> bool:
        """A proposal changes nothing until it is approved."""
        return self.revision - self.proposal_revisions <= revision <= self.revision

    @property
    def pairing_system(self) -> PairingSystem:
        return SYSTEMS[self.system]

    @property
    def sport(self) -> sports.Sport:
        return sports.SPORTS[self.game]

    @property
    def is_paired_here(self) -> bool:
        return self.pairing_system.is_paired_here

    @property
    def sides(self) -> models.QuerySet[Any]:
        """Those who are paired: its teams, or else its entries."""
        return self.teams.all() if self.has_teams else self.entries.all()

    @property
    def is_team_event(self) -> bool:
        return self.has_teams or self.pairing_system.is_team_event

    @property
    def is_round_robin(self) -> bool:
        return bool(self.pairing_system.cycles)

    @property
    def system_label(self) -> str:
        system = self.pairing_system
        return str(system.team_label_in(self.sport) if self.has_teams else system.label_in(self.sport))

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
        return names_of(self.tiebreaks)

    @property
    def is_cleared(self) -> bool:
        return self.registration in (Registration.APPROVED, Registration.ELSEWHERE)

    @property
    def has_applied(self) -> bool:
        """The opposite of `NEVER_APPLIED`."""
        if self.registration == Registration.CANCELLED:
            return bool(self.applied_on or self.approved_terms)
        return self.registration != Registration.DRAFT

    @property
    def is_called_off(self) -> bool:
        return self.registration in (Registration.REFUSED, Registration.CANCELLED)

    @property
    def is_amendment_refused(self) -> bool:
        """It is stored as returned while a refused change is still in effect."""
        return self.registration == Registration.RETURNED and bool(self.before_decision)

    @property
    def registration_label(self) -> str:
        return str(_("Amendment refused")) if self.is_amendment_refused else self.get_registration_display()

    @property
    def is_monthly(self) -> bool:
        return self.periods.filter(month__isnull=False).exists()

    @property
    def class_label(self) -> Text:
        return EventClass(self.event_class).label

    @property
    def national_code(self) -> str:
        return next((code for code in self.rating_lists if code not in FIDE_LISTS), "")

    @property
    def lists_label(self) -> str:
        return lists_label(self.rating_lists)

    @property
    def seeding_names(self) -> list[str]:
        return list(list_names(self.seeding_order).values())

    @property
    def main_list(self) -> str:
        return str(self.rating_lists[0]) if self.rating_lists else UNRATED

    @property
    def second_list(self) -> str:
        """The other one whose ratings the entries hold."""
        return next(
            (code for code in (self.seeding_list, self.national_code) if code not in ("", self.main_list)), ""
        )

    @property
    def is_draughts(self) -> bool:
        return self.game == Sport.DRAUGHTS

    def in_points(self, notation: str) -> str:
        return self.sport.written(notation)

    @property
    def fide_list(self) -> FideList | None:
        return next((FIDE_LISTS[code] for code in self.rating_lists if code in FIDE_LISTS), None)

    @property
    def scoring(self) -> Scoring:
        points = (getattr(self, name) for name in POINTS_FIELDS)
        return Scoring(*(Decimal(f"{value.normalize():f}") for value in points))


class ReportingPeriod(models.Model):
    """What one report covers. An event of over 30 days has one for each month, with its own code."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="periods")
    month = models.DateField(null=True)  # None: the whole event.
    first_day = models.DateField()
    last_day = models.DateField()
    fide_event_code = models.CharField(max_length=20, blank=True)
    is_closed = models.BooleanField(default=False)  # A report of it has been submitted.
    is_reopened = models.BooleanField(default=False)  # It came back, and none has been accepted.
    manual_step_on = models.DateField(null=True)  # When the step that the policy names was taken.

    class Meta:
        ordering = ["month"]

    def __str__(self) -> str:
        return str(self.as_text())

    def as_text(self) -> Text:
        """What a stored sentence keeps of it."""
        return listed([str(self.tournament), *([dated(self.month, "month")] if self.month else [])])

    @property
    def takes_games(self) -> bool:
        return self.is_reopened or not self.is_closed


def lists_label(codes: Sequence[str]) -> str:
    return str(lists_text(codes))


def lists_text(codes: Sequence[str]) -> Text:
    national = RatingList.objects.filter(code__in=set(codes) - set(FIDE_LISTS)).values_list("name", flat=True)
    names = [*(FIDE_LISTS[code].label for code in codes if code in FIDE_LISTS), *national]
    return listed(names or [p_("event", "Unrated")])


def list_names(codes: Sequence[str]) -> dict[str, str]:
    return {code: str(label) for code, label in list_labels(codes).items()}


def list_labels(codes: Sequence[str]) -> dict[str, object]:
    """By code, in the given order. A section's order of lists may also hold the custom ones."""
    names: dict[str, object] = {code: each.label for code, each in FIDE_LISTS.items()}
    names |= CUSTOM_LISTS
    names |= dict(RatingList.objects.filter(code__in=set(codes) - set(names)).values_list("code", "name"))
    return {code: names.get(code, code) for code in codes}


def system_label(system: str, *, is_draughts: bool = False) -> str:
    return str(SYSTEMS[system].label_in(sports.DRAUGHTS if is_draughts else sports.CHESS))
