from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from config.core.models import User
from ratings.federations.models import Federation
from ratings.ledger.models import LedgerGame, Person
from tournaments.data.players import Entry


class Version(models.TextChoices):
    """A result as one player tells it. The values are those of a `Result` in which that player has White."""

    WON = "1-0", _("The player won")
    DREW = "1/2-1/2", _("It was a draw")
    LOST = "0-1", _("The player lost")
    OPPONENT_ABSENT = "+/-", _("It was not played: the opponent did not come")
    ABSENT = "-/+", _("It was not played: the player did not come")
    NOT_PLAYED = "-/-", _("It was not played: neither came")


class Complaint(models.Model):
    """A holder's report that a game is wrong."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Waits for an answer")
        UPHELD = "upheld", _("Corrected")
        REFUSED = "refused", _("Refused")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    user = models.ForeignKey(User, models.CASCADE, related_name="complaints")
    person = models.ForeignKey(Person, models.CASCADE, related_name="complaints")
    federation = models.ForeignKey(Federation, models.PROTECT, related_name="+")  # The game's.
    # A game that was played here. Swapping its colours replaces its row, so this does not point to that.
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    opponent = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    round_number = models.PositiveSmallIntegerField(null=True)
    # Or one that only the ledger has.
    ledger_game = models.ForeignKey(LedgerGame, models.PROTECT, null=True, related_name="+")
    had_white = models.BooleanField()  # As the record had it.
    was = models.CharField(max_length=12, blank=True)  # Its `Result` then, as if the player had White.
    wanted = models.CharField(max_length=12, choices=Version)
    has_wrong_colour = models.BooleanField(default=False)
    message = models.TextField()
    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    answer = models.TextField(blank=True)
    made_at = models.DateTimeField(default=timezone.now)
    decided_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]

    def get_absolute_url(self) -> str:
        return reverse("complaint", args=[self.pk])

    @property
    def is_waiting(self) -> bool:
        return self.state == self.State.WAITING
