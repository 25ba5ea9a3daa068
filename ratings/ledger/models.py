"""The ledger only grows. A batch's key is the ledger's clock: a list names the last batch that it saw."""

from datetime import date
from functools import cached_property
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.urls import reverse
from django.utils import timezone

from config.core.models import User
from config.core.terms import from_texts
from config.core.text import Text
from ratings.federations.models import Federation
from ratings.rules.identity import Identity
from ratings.rules.national.method import Listing, Method
from ratings.rules.national.methods import METHODS

HISTORY = "history"  # The `list_code` of batches that no list counts.


class RatingList(models.Model):
    federation = models.ForeignKey(Federation, models.PROTECT, related_name="rating_lists")
    code = models.SlugField(max_length=30, unique=True)
    name = models.CharField(max_length=80)
    method_code = models.CharField(max_length=20)
    texts = models.JSONField(default=dict)  # Of its method's terms.
    is_confirmed = models.BooleanField(default=False)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("rating_list", args=[self.code])

    @property
    def method(self) -> Method[Any]:
        return METHODS[self.method_code]

    @cached_property
    def terms(self) -> Any:
        return from_texts(self.method.terms, self.texts)

    @property
    def published(self) -> "models.QuerySet[Edition]":
        return self.editions.filter(published_at__isnull=False)


class Person(models.Model):
    federation = models.ForeignKey(Federation, models.PROTECT, related_name="people")
    name = models.CharField(max_length=202)
    name_key = models.TextField()
    national_id = models.CharField(max_length=20, blank=True, db_index=True)
    fide_id = models.BigIntegerField(null=True, db_index=True)
    birth_year = models.PositiveSmallIntegerField(default=0)
    sex = models.CharField(max_length=1, blank=True)
    nationality = models.CharField(max_length=3, blank=True)
    club = models.CharField(max_length=100, blank=True)
    next_club = models.CharField(max_length=100, blank=True)
    league_club = models.CharField(max_length=100, blank=True)  # Next season's, in the national league.
    is_member = models.BooleanField(default=True)
    left_on = models.DateField(null=True)  # A former member's last day.
    lives_abroad = models.BooleanField(default=False)
    # False while only entries know them. The federation's register and its lists then leave them out.
    is_registered = models.BooleanField(default=True)
    is_searchable = models.BooleanField(default=True)  # Whether the public search finds them.
    is_anonymised = models.BooleanField(default=False)
    # Rapid and standard, from the day when they were anonymised. Opponents' ratings may depend on them.
    last_fide_ratings = models.JSONField(null=True)
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    merged_by = models.ForeignKey("Batch", models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return self.name

    @property
    def identity(self) -> Identity:
        return Identity(self.name, self.fide_id, self.national_id, self.birth_year)

    @property
    def survivor(self) -> "Person":
        """The record that stands for them after any merges."""
        return self.merged_into.survivor if self.merged_into else self

    @property
    def listed_club(self) -> str:
        return self.league_club or self.next_club or self.club


class Batch(models.Model):
    """One change to the ledger."""

    class Kind(models.TextChoices):
        GAMES = "games"
        RATINGS = "ratings"
        PEOPLE = "people"
        MERGE = "merge"
        HISTORY = "history"  # An old report's games, which are shown and never rated.
        PAST_LIST = "past-list"

    federation = models.ForeignKey(Federation, models.PROTECT, related_name="batches")
    kind = models.CharField(max_length=10, choices=Kind)
    list_code = models.CharField(max_length=30, blank=True, db_index=True)  # Empty: it touches every list.
    source = models.CharField(max_length=40, blank=True, db_index=True)  # Such as "reportingperiod:12".
    title = models.CharField(max_length=300, blank=True)
    url = models.CharField(max_length=100, blank=True)
    event_class = models.CharField(max_length=20, default="national")
    last_day = models.DateField(default=date.min)
    count = models.PositiveIntegerField(default=0)
    origin = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="+"
    )  # A correction's first version.
    replaced_by = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    # Where officers have corrected single games: the batch that holds them as they were reported.
    as_reported = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    moves = models.JSONField(null=True)  # What a correction does to the last list: name, from and to.
    recorded_at = models.DateTimeField(default=timezone.now)


class Merge(models.Model):
    """What a merge decided, so that it can be taken back whole. Those of release 1 have no such row."""

    batch = models.OneToOneField(Batch, models.PROTECT, related_name="+")
    kept = models.ForeignKey(Person, models.PROTECT, related_name="+")
    changes = models.JSONField(encoder=DjangoJSONEncoder)  # By field of the kept person: before and after.
    dropped_ratings = models.JSONField()  # The keys of the starting ratings that no longer count.
    undone_by = models.ForeignKey(Batch, models.PROTECT, null=True, related_name="+")


class UndoneMerge(models.Model):
    """The lists that were published between its two batches are still reproduced with it."""

    person = models.ForeignKey(Person, models.PROTECT, related_name="+")
    merged_into = models.ForeignKey(Person, models.PROTECT, related_name="+")
    merged_by = models.ForeignKey(Batch, models.PROTECT, related_name="+")
    undone_by = models.ForeignKey(Batch, models.PROTECT, related_name="+")


class LedgerGame(models.Model):
    batch = models.ForeignKey(Batch, models.PROTECT, related_name="games")
    day = models.DateField()
    white = models.ForeignKey(Person, models.PROTECT, related_name="+")
    black = models.ForeignKey(Person, models.PROTECT, related_name="+")
    white_halves = models.PositiveSmallIntegerField()
    black_halves = models.PositiveSmallIntegerField()
    # As the report had them, which is what FIDE's forecasts go by.
    white_rating = models.PositiveSmallIntegerField(null=True)
    black_rating = models.PositiveSmallIntegerField(null=True)


class GameCorrection(models.Model):
    """An officer's change to one game. It is made again in each later version of the report that it fits."""

    federation = models.ForeignKey(Federation, models.PROTECT, related_name="game_corrections")
    source = models.CharField(max_length=40, db_index=True)
    title = models.CharField(max_length=300)  # Of the event.
    day = models.DateField()
    # Each is White, Black and their halves. An added game has no `old`, and a voided one no `new`.
    old = models.JSONField(null=True)
    new = models.JSONField(null=True)
    # How many games were like `old`, and which of them it was. For an added game: how often the two had met.
    alike = models.PositiveSmallIntegerField()
    place = models.PositiveSmallIntegerField()
    people = models.ManyToManyField(Person, related_name="game_corrections")
    reason = models.CharField(max_length=500)
    is_applied = models.BooleanField(default=True)  # False while the report no longer fits it.
    made_at = models.DateTimeField(default=timezone.now)
    undone_at = models.DateTimeField(null=True)


class PastRating(models.Model):
    """From a list of the years before Touchmove. It is shown, and nothing is computed from it."""

    batch = models.ForeignKey(Batch, models.PROTECT, related_name="past_ratings")
    rating_list = models.ForeignKey(RatingList, models.PROTECT, related_name="past_ratings")
    person = models.ForeignKey(Person, models.PROTECT, related_name="past_ratings")
    day = models.DateField()
    rating = models.PositiveSmallIntegerField()


class StartingRating(models.Model):
    """It replaces whatever the person had, at the start of the next list's period."""

    batch = models.ForeignKey(Batch, models.PROTECT, related_name="ratings")
    person = models.ForeignKey(Person, models.PROTECT, related_name="+")
    state = models.JSONField()


class Edition(models.Model):
    """One list. It is a preview until it is published, and never changes after."""

    rating_list = models.ForeignKey(RatingList, models.PROTECT, related_name="editions")
    day = models.DateField()
    is_interim = models.BooleanField()
    mark = models.BigIntegerField()  # The last batch that it saw.
    texts = models.JSONField()  # Every term, so that a new default leaves it as it is.
    is_confirmed = models.BooleanField()
    digest = models.CharField(max_length=64, blank=True)  # Empty until all of its rows are stored.
    events = models.JSONField(default=list)  # The batches of games that it counts for the first time.
    published_at = models.DateTimeField(null=True)
    published_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["day"]
        constraints = [
            models.UniqueConstraint(
                fields=["rating_list", "day"],
                condition=models.Q(published_at__isnull=False),
                name="one_list_per_day",
            )
        ]

    def save(self, **options: Any) -> None:
        if self.pk and self.rating_list.published.filter(pk=self.pk).exists():
            raise TypeError("A published list is never changed.")
        super().save(**options)

    def get_absolute_url(self) -> str:
        return f"{self.rating_list.get_absolute_url()}?day={self.day}"


class Row(models.Model):
    """Everyone whom the list knows has one, listed or not, since the next list starts from it."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="rows", db_index=False)
    person = models.ForeignKey(Person, models.PROTECT, related_name="rows")
    name = models.CharField(max_length=202)
    name_key = models.TextField()
    national_id = models.CharField(max_length=20, blank=True)
    club = models.CharField(max_length=100, blank=True)
    is_member = models.BooleanField()
    listing = models.PositiveSmallIntegerField()
    rank = models.PositiveIntegerField(null=True)
    rating = models.PositiveSmallIntegerField(null=True)
    letter = models.CharField(max_length=1, blank=True)
    previous = models.PositiveSmallIntegerField(null=True)  # As the list that this builds on had it.
    restated = models.PositiveSmallIntegerField(null=True)  # That rating, if corrections have moved it since.
    games = models.PositiveIntegerField()
    period_games = models.PositiveSmallIntegerField()
    state = models.JSONField()
    facts = models.JSONField()
    lines = models.JSONField()
    working = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["edition", "rank"])]
        constraints = [models.UniqueConstraint(fields=["edition", "person"], name="one_row_per_person")]

    @property
    def change(self) -> int | None:
        return self.rating - self.previous if self.rating and self.previous else None

    @property
    def is_listed(self) -> bool:
        return self.listing != Listing.NONE

    @property
    def sentences(self) -> list[Text]:
        return list(map(Text.from_json, self.working))
