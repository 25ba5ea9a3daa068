"""Rounds, their games and their byes."""

from django.db import models
from django.urls import reverse

from config.core.models import User
from tournaments.data.players import Entry
from tournaments.models import ReportingPeriod, Tournament
from tournaments.results import Result


class Round(models.Model):
    class State(models.TextChoices):
        SCHEDULED = "scheduled"
        DRAFT = "draft"
        PUBLISHED = "published"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    date = models.DateField(null=True)
    time = models.TimeField(null=True)
    state = models.CharField(max_length=10, choices=State, default=State.SCHEDULED)
    basis = models.CharField(max_length=64, blank=True)  # A digest of what the draft was paired from.
    engine_pairs = models.JSONField(null=True)  # White's and Black's entry, as the engine had them.

    class Meta:
        app_label = "rounds"
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_round_per_number")]

    def get_absolute_url(self) -> str:
        return reverse("round", args=[self.tournament_id, self.number])

    @property
    def is_draft(self) -> bool:
        return self.state == self.State.DRAFT

    @property
    def is_published(self) -> bool:
        return self.state == self.State.PUBLISHED


class Game(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="games")
    board = models.PositiveSmallIntegerField()
    white = models.ForeignKey(Entry, models.RESTRICT, related_name="+")
    black = models.ForeignKey(Entry, models.RESTRICT, related_name="+")
    result = models.CharField(max_length=12, blank=True)  # A `Result`.
    rating_result = models.CharField(max_length=12, blank=True)  # A late correction, for rating only.
    colours_reversed = models.BooleanField(default=False)  # Likewise: `white` really had Black.
    version = models.PositiveIntegerField(default=1)  # So that no arbiter overwrites another unseen.
    entered_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")  # Of the result.
    # A second result that contradicts the first. It stands until someone who sees both chooses.
    disputed_result = models.CharField(max_length=12, blank=True)
    disputed_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    is_verified = models.BooleanField(default=False)
    # The time to correct the result of a game that ended late runs from the round in which it was entered.
    resumed_in_round = models.PositiveSmallIntegerField(default=0)
    played_on = models.DateField(null=True)  # If not on its round's day.
    # In an event of several months, the one whose submitted report holds it.
    reported_in = models.ForeignKey(ReportingPeriod, models.SET_NULL, null=True, related_name="+")
    receipts = models.JSONField(default=list)  # Of the last entries, so that one sent twice counts once.

    class Meta:
        app_label = "rounds"
        ordering = ["board"]
        constraints = [
            models.UniqueConstraint(fields=["round", "board"], name="one_game_per_board"),
            models.CheckConstraint(condition=~models.Q(white=models.F("black")), name="two_players_per_game"),
        ]

    @property
    def outcome(self) -> Result:
        return Result(self.result)

    @property
    def ended_in(self) -> int:
        return max(self.round.number, self.resumed_in_round)

    @property
    def is_disputed(self) -> bool:
        return self.disputed_by_id is not None

    @property
    def disputed_outcome(self) -> Result:
        return Result(self.disputed_result)

    @property
    def outcome_for_rating(self) -> Result:
        return Result(self.rating_result or self.result)


class Bye(models.Model):
    """A player with neither a game nor a bye in a published round was absent."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="byes")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="byes")
    kind = models.CharField(max_length=12)  # One of the four byes of `Outcome`.

    class Meta:
        app_label = "rounds"
        constraints = [models.UniqueConstraint(fields=["round", "entry"], name="one_bye_per_round")]
