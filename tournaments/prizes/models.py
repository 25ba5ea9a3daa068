from decimal import Decimal

from django.db import models

from config.core.text import Text, _, numeral
from tournaments.models import Tournament
from tournaments.prizes.awards import Prize, money
from tournaments.standings.categories import Category
from tournaments.team_rules import MAX_BOARDS


class PrizeGroup(models.Model):
    """The prizes of one category. Without limits, they are the overall ones."""

    EACH_BOARD, RESERVES = 0, MAX_BOARDS + 1

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="prize_groups")
    name = models.CharField(max_length=60)
    age = models.CharField(max_length=7, blank=True)
    sex = models.CharField(max_length=1, blank=True)
    rating_from = models.PositiveSmallIntegerField(null=True)
    rating_to = models.PositiveSmallIntegerField(null=True)
    club = models.CharField(max_length=100, blank=True)
    cents = models.JSONField()  # From the first prize down.
    trophies = models.JSONField(default=list)  # Their names, from the first place down.
    board = models.PositiveSmallIntegerField(null=True)  # Where teams play. None: the teams win them.

    class Meta:
        ordering = ["id"]

    @property
    def category(self) -> Category:
        return Category(self.age, self.sex, self.rating_from, self.rating_to, self.club)

    @classmethod
    def label_of(cls, board: int | None) -> Text:
        named = {None: _("Teams"), cls.EACH_BOARD: _("Each board"), cls.RESERVES: _("Reserves")}
        return named.get(board) or _("Board %(board)s", board=board)

    @property
    def competitors(self) -> Text:
        return self.label_of(self.board)

    @property
    def places(self) -> int:
        """How many of them win something."""
        return max(len(self.cents), len(self.trophies))

    @property
    def amounts(self) -> list[Decimal]:
        return list(map(money, self.cents))

    @property
    def written_amounts(self) -> str:
        """Semicolons divide them if one has a decimal comma."""
        written = [numeral(each, ".2f" if each % 1 else ".0f") for each in self.amounts]
        return ("; " if any("," in each for each in written) else ", ").join(written)

    @property
    def prizes(self) -> list[Prize]:
        return [Prize(self.name, self.category, place, cents) for place, cents in enumerate(self.cents, 1)]
