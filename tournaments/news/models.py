from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from config.core.models import User
from config.core.text import Text
from tournaments.data.players import Entry
from tournaments.data.rounds import Round
from tournaments.models import Event, Tournament
from tournaments.results import BYE_LABELS, Outcome


class ByeRequest(models.Model):
    """Granting it makes the `Bye`."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Waits for the arbiter")
        GRANTED = "granted", _("Granted")
        REFUSED = "refused", _("Refused")

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="bye_requests")
    round = models.ForeignKey(Round, models.CASCADE, related_name="+")
    kind = models.CharField(
        max_length=12, choices=[(Outcome.HALF_BYE.value, "½"), (Outcome.ZERO_BYE.value, "0")]
    )
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    @property
    def label(self) -> Text:
        return BYE_LABELS[Outcome(self.kind)]


class Follower(models.Model):
    """An account that holds the player, and wants their pairings by mail."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="followers")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "user"], name="one_follower_per_account")]


class MailedPairings(models.Model):
    """What has been mailed about a section, so that only a change is mailed again."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="mailed_pairings")
    revision = models.PositiveIntegerField(null=True)  # The section's, when it was last compared.
    digests = models.JSONField(default=dict)  # Of the pairing, by round and then by recipient.


class Mailing(models.Model):
    """A message to the entrants of an event, or of one section."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="mailings")
    section = models.ForeignKey(Tournament, models.SET_NULL, null=True, related_name="+")
    sender = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    subject = models.CharField(max_length=100)
    message = models.TextField()
    recipients = models.PositiveIntegerField()
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
