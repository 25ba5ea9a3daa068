"""Pure: Berger numbers with which the teams of one club meet as early as they can."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ratings.rules.names import caseless
from tournaments.pairing.pairing import Pairing


def numbers_for(clubs: Mapping[int, str], rounds: Sequence[Pairing]) -> dict[int, int]:
    """The new number for each old one. `rounds` are the fixtures by number. Larger clubs choose first."""
    meets = {frozenset(pair): each.round for each in reversed(rounds) for pair in each.boards}
    groups = defaultdict(list)
    for number, club in clubs.items():
        if caseless(club):
            groups[caseless(club)].append(number)
    free, new = sorted(clubs), dict[int, int]()

    def lateness(places: Sequence[int]) -> tuple[int, int]:
        met = [meets[frozenset((one, other))] for at, one in enumerate(places) for other in places[:at]]
        return max(met), sum(met)

    def places_from(first: int, size: int) -> list[int]:
        places = [first]
        while len(places) < size:
            costs = {n: [meets[frozenset((n, each))] for each in places] for n in free if n not in places}
            places.append(min(costs, key=lambda n: (max(costs[n]), sum(costs[n]))))
        return places

    for mates in sorted((each for each in groups.values() if len(each) > 1), key=len, reverse=True):
        places = min((places_from(first, len(mates)) for first in free), key=lateness)
        new |= dict(zip(mates, sorted(places), strict=True))
        free = [number for number in free if number not in places]
    return new | dict(zip((number for number in sorted(clubs) if number not in new), free, strict=True))
