"""What only a whole tournament can tell about a player, stored so that a record need not read it."""

from django.db import models

from tournaments.data.players import Entry
from tournaments.models import Tournament


class FinalTable(models.Model):
    """Of a finished tournament. It holds while the tournament has this revision."""

    tournament = models.OneToOneField(
        Tournament, models.CASCADE, primary_key=True, related_name="final_table"
    )
    revision = models.PositiveIntegerField()
    list_import = models.BigIntegerField()  # The last of FIDE's lists that its norms knew of.
    players = models.PositiveIntegerField()


class Placing(models.Model):
    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="placing")
    rank = models.PositiveIntegerField(null=True)
    points = models.DecimalField(max_digits=9, decimal_places=3, null=True)
    norms = models.JSONField(default=list)  # Of [title, games credited, performance].
