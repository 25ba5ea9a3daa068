"""Pure: the most valuable prizes that some players could take home, one each."""

from collections import Counter
from collections.abc import Iterable, Sequence

Categories = frozenset[int]  # Those that a player is in, by number.


def best_prizes(players: Iterable[Categories], prizes: Sequence[int]) -> list[int]:
    """`prizes` has the category of each prize, the most valuable first. Gives positions in it.

    The matching grows prize by prize. More players always take the same prizes, and perhaps others too.
    """
    free = Counter(players)  # Players in the same categories can stand in for each other.
    eligible = {category: [each for each in free if category in each] for category in set(prizes)}
    held = {each: Counter[int]() for each in free}

    def give(category: int, tried: set[int]) -> bool:
        tried.add(category)
        for each in eligible[category]:
            if free[each]:
                free[each] -= 1
                held[each][category] += 1
                return True
        for each in eligible[category]:
            for other, count in held[each].items():
                if count and other not in tried and give(other, tried):
                    held[each][other] -= 1
                    held[each][category] += 1
                    return True
        return False

    taken, full = [], set[int]()
    for position, category in enumerate(prizes):
        if category in full:
            continue
        if give(category, tried := set(full)):
            taken.append(position)
        else:
            full = tried
    return taken
