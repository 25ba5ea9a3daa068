from decimal import Decimal

from django.db import models

from tournaments.models import Tournament
from tournaments.prizes.awards import Prize, money
from tournaments.standings.categories import Category


class PrizeGroup(models.Model):
    """The prizes of one category. Without limits, they are the overall ones."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="prize_groups")
    name = models.CharField(max_length=60)
    age = models.CharField(max_length=7, blank=True)
    sex = models.CharField(max_length=1, blank=True)
    rating_from = models.PositiveSmallIntegerField(null=True)
    rating_to = models.PositiveSmallIntegerField(null=True)
    club = models.CharField(max_length=100, blank=True)
    cents = models.JSONField()  # From the first prize down.
    trophies = models.JSONField(default=list)  # Their names, from the first place down.

    class Meta:
        ordering = ["id"]

    @property
    def category(self) -> Category:
        return Category(self.age, self.sex, self.rating_from, self.rating_to, self.club)

    @property
    def amounts(self) -> list[Decimal]:
        return list(map(money, self.cents))

    @property
    def prizes(self) -> list[Prize]:
        return [Prize(self.name, self.category, place, cents) for place, cents in enumerate(self.cents, 1)]
