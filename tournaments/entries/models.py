from dataclasses import replace

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from config.core.models import User, new_token
from ratings.ledger.models import Person as Member
from tournaments.crosstable import Birth
from tournaments.data.player_queries import entry_of
from tournaments.data.players import Entry
from tournaments.models import Tournament
from tournaments.players.person import Person
from tournaments.standings.categories import Category


class EntryTerms(models.Model):
    """On which players may enter a section themselves. The organiser may enter anyone."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="entry_terms")
    is_open = models.BooleanField(default=False)
    closes_on = models.DateField(null=True)  # The last day. None: the first day of play.
    capacity = models.PositiveSmallIntegerField(null=True)
    rating_from = models.PositiveSmallIntegerField(null=True)
    rating_to = models.PositiveSmallIntegerField(null=True)
    age = models.CharField(max_length=5, blank=True)
    sex = models.CharField(max_length=1, blank=True)
    needs_licence = models.BooleanField(default=False)
    max_byes = models.PositiveSmallIntegerField(default=1)

    @property
    def category(self) -> Category:
        return Category(self.age, self.sex, self.rating_from, self.rating_to)


class Move(models.Model):
    """The entry came from this section. A sheet that still lists the player there leaves them out."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="moves")
    section = models.ForeignKey(Tournament, models.CASCADE, related_name="+")


class Signup(models.Model):
    """A player's own entry. Confirming it makes the `Entry`."""

    class State(models.TextChoices):
        PENDING = "pending", _("Waits for the organiser")
        WAITING = "waiting", _("On the waiting list")
        CONFIRMED = "confirmed", _("Confirmed")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        DECLINED = "declined", _("Declined")

    UNSETTLED = (State.PENDING, State.WAITING)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="signups")
    token = models.CharField(max_length=40, unique=True, default=new_token)
    state = models.CharField(max_length=10, choices=State, db_index=True)
    entry = models.OneToOneField(Entry, models.SET_NULL, null=True, related_name="signup")
    record = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")  # Claimed by its sender.
    particulars = models.JSONField()  # The fields of `Person`.
    byes = models.JSONField(default=list)  # The rounds.
    wants_pairings = models.BooleanField(default=False)  # By mail.
    queued_at = models.DateTimeField(default=timezone.now)  # In this section.
    link_seen_by = models.ManyToManyField(User, related_name="+")

    class Meta:
        ordering = ["queued_at", "id"]

    def get_absolute_url(self) -> str:
        return reverse("own_entry", args=[self.token])

    @property
    def person(self) -> Person:
        birth = self.particulars.get("birth")
        return Person(**self.particulars | {"birth": Birth(*birth) if birth else None})

    @person.setter
    def person(self, person: Person) -> None:
        self.particulars = dict(vars(person))

    @property
    def corrected_person(self) -> Person:
        """Once it is confirmed, the organiser's corrections are in the entry."""
        if not self.entry:
            return self.person
        entered = Person.of(entry_of(self.tournament, self.entry.pk))
        return entered if entered.email else replace(entered, email=self.person.email)

    @property
    def is_live(self) -> bool:
        """A confirmed one whose entry the organiser has removed is not."""
        return self.state in self.UNSETTLED or bool(self.entry and not self.entry.withdrawn_from)
