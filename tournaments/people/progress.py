"""A player's ratings over time, and their norms."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db.models import Q

from ratings.charts import Chart, dated_chart
from ratings.ledger.history import rating_history
from ratings.ledger.models import RatingList, Row
from ratings.rules.deadlines import list_in_force
from ratings.rules.norms.terms import DEMANDS
from ratings.rules.titles import is_worth_seeking
from tournaments.models import FIDE_LISTS
from tournaments.people import public
from tournaments.people.appearances import Appearance, Norm

GAMES_FOR_A_TITLE = 27  # B.01 1.5.1


@dataclass(frozen=True)
class Ratings:
    """On one list."""

    label: object
    points: list[tuple[date, int]]  # The oldest first.
    rating_list: RatingList | None = None  # None: one of FIDE's.
    row: Row | None = None  # On the last published list that has one.

    @property
    def latest(self) -> tuple[date, int] | None:
        return self.points[-1] if self.points and (not self.row or self.row.rating) else None

    @property
    def change(self) -> int:
        return self.points[-1][1] - self.points[-2][1] if len(self.points) > 1 else 0

    @property
    def highest(self) -> tuple[date, int]:
        return max(self.points, key=lambda point: point[1])

    @property
    def chart(self) -> Chart | None:
        return dated_chart(self.points) if len({rating for _day, rating in self.points}) > 1 else None


class Title(NamedTuple):
    name: str
    norms: list[tuple[Appearance, Norm]]
    rating_needed: int
    games_needed: int = GAMES_FOR_A_TITLE

    @property
    def games(self) -> int:
        return sum(norm.games for _event, norm in self.norms)


def fide_ratings(appearances: Sequence[Appearance]) -> list[Ratings]:
    """One for each month in which an event shows it."""
    found: dict[str, dict[date, int]] = defaultdict(dict)
    for each in reversed(appearances):
        if each.rating and not each.is_standard_rating:
            found[each.fide_code][list_in_force(each.start)] = each.rating
    return [
        Ratings(each.label, sorted(found[code].items())) for code, each in FIDE_LISTS.items() if code in found
    ]


def national_ratings(person_ids: Collection[int]) -> list[Ratings]:
    rows = public.published_rows().filter(person__in=person_ids)
    past = public.past_ratings().filter(person__in=person_ids)
    lists = RatingList.objects.filter(
        Q(pk__in=rows.values("edition__rating_list")) | Q(pk__in=past.values("rating_list"))
    )
    return [
        Ratings(
            each.name,
            [(point.day, point.rating) for point in rating_history(each, person_ids) if point.rating],
            each,
            rows.filter(edition__rating_list=each)
            .select_related("edition")
            .order_by("edition__day", "games")
            .last(),
        )
        for each in lists
    ]


def titles_in_reach(appearances: Sequence[Appearance], held: str, women_title: str) -> list[Title]:
    """Those with a norm, unless the player has since been entered with that title or a higher one."""
    titles = [
        Title(
            name,
            [(each, norm) for each in appearances for norm in each.norms if norm.title == name],
            demands.own_rating,
        )
        for name, demands in DEMANDS.items()
    ]
    return [each for each in titles if each.norms and is_worth_seeking(each.name, held, "w", women_title)]
