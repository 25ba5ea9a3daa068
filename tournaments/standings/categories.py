"""Standings among some of the players: by age, sex, rating band or club."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from ratings.rules.names import caseless
from tournaments.crosstable import Player
from tournaments.standings.ranking import Place

# As in FIDE's championships: by age on 1 January for juniors, and on 31 December for seniors.
AGES = {f"U{age}": (0, age) for age in range(8, 21, 2)} | {f"{age}+": (age, 200) for age in (50, 65)}

_OLDEST = 200


def age_range(group: str) -> tuple[int, int] | None:
    """The youngest and oldest age in U11, 60+ or 13-17, both included. None if it is no age group."""
    if found := re.fullmatch(r"U([1-9][0-9]?)", group):
        return 0, int(found[1])
    if found := re.fullmatch(r"([1-9][0-9]?)\+", group):
        return int(found[1]), _OLDEST
    if (found := re.fullmatch(r"([0-9]{1,2})-([0-9]{1,3})", group)) and int(found[1]) <= int(found[2]):
        return int(found[1]), int(found[2])
    return None


@dataclass(frozen=True, slots=True)
class TeamAsPlayer(Player):
    """A team in a list of places. Its rating is the mean of its rated members."""

    members: tuple[Player, ...] = ()

    @classmethod
    def of(cls, number: int, name: str, club: str, members: tuple[Player, ...]) -> "TeamAsPlayer":
        ratings = [each.rating for each in members if each.rating]
        mean = (2 * sum(ratings) + len(ratings)) // (2 * len(ratings)) if ratings else None
        return cls(number, name, mean, club=club, members=members)


@dataclass(frozen=True)
class Category:
    age: str = ""  # As `age_range` reads it. AGES has the usual ones.
    sex: str = ""
    rating_from: int | None = None
    rating_to: int | None = None  # The unrated belong to a band without a lower end.
    club: str = ""

    def __str__(self) -> str:
        band = f"{self.rating_from or 0}–{self.rating_to or ''}" if self.rating_from or self.rating_to else ""
        return ", ".join(filter(None, (self.age, {"w": "♀", "m": "♂"}.get(self.sex), band, self.club)))

    def includes(self, player: Player, year: int) -> bool:
        if isinstance(player, TeamAsPlayer) and (self.age or self.sex):  # These hold for every member.
            personal, rest = Category(self.age, self.sex), replace(self, age="", sex="")
            have_it = (personal.includes(each, year) for each in player.members)
            return all(have_it) and rest.includes(player, year)
        youngest, oldest = (self.age and age_range(self.age)) or (0, 0)
        return (
            (not self.age or (player.birth is not None and youngest <= year - player.birth.year <= oldest))
            and self.sex in ("", player.sex)
            and (self.rating_from or 0) <= (player.rating or 0) <= (self.rating_to or 9999)
            and caseless(self.club) in ("", caseless(player.club))
        )


def within(category: Category, places: Iterable[Place], year: int) -> list[Place]:
    """Ranked among themselves, in the order of the whole standings."""
    ranks: dict[int, int] = {}
    members = (place for place in places if category.includes(place.player, year))
    return [
        replace(place, rank=ranks.setdefault(place.rank, position))
        for position, place in enumerate(members, 1)
    ]
