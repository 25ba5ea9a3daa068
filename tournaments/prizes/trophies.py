"""Who takes which trophy. One cannot be shared, so it goes by the standings, whatever money is won."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tournaments.prizes.models import PrizeGroup
from tournaments.standings.categories import within
from tournaments.standings.ranking import Place


class Trophy(NamedTuple):
    group: str
    place: int
    name: str
    winners: list[Place]  # Several, if no tie-break separates them.


def award_trophies(places: Sequence[Place], groups: Iterable[PrizeGroup], year: int) -> Iterator[Trophy]:
    for group in groups:
        ranked = within(group.category, places, year) if group.trophies else []
        for number, (name, holder) in enumerate(zip(group.trophies, ranked, strict=False), 1):
            yield Trophy(group.name, number, name, [each for each in ranked if each.rank == holder.rank])
