"""What people have decided about entries that only a name connects with a known person."""

from django.db import models

from ratings.ledger.models import Person
from tournaments.data.players import Entry


class MatchDecision(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="match_decisions")
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    is_same = models.BooleanField()
    by_officer = models.BooleanField(default=False)

    class Meta:
        app_label = "players"
        constraints = [models.UniqueConstraint(fields=["entry", "person"], name="one_decision_per_match")]
