"""Pure: teams made from the best players of each club, school or federation."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from itertools import count
from typing import Any

from config.core.exact import fraction_of
from ratings.rules.names import caseless
from tournaments.crosstable import Crosstable, Player
from tournaments.standings.contenders import places_of_those_who_played, shared_ranks
from tournaments.standings.ranking import Standings, rank_players
from tournaments.systems import SYSTEMS

SUMMED_TIEBREAKS = ("BH/C1", "BH", "PS")  # FFE J03 2.3.2, as we read it.


@dataclass(frozen=True)
class Rules:
    group_by: str = "club"  # Or "school", which an entry holds as its club, or "federation".
    counted: int = 4
    least_female: int = 0
    least_male: int = 0
    several_teams: bool = False
    incomplete: str = "ranked"  # Or "last" or "hidden".
    measure: str = "points"  # Or "places".
    ties: str = "best"  # The best player, then the next. Or "summed": `SUMMED_TIEBREAKS`, then the younger.


# FFE J03 2.3.2, as we read it.
FRENCH_SCHOOLS = Rules("school", 8, 2, 2, several_teams=True, incomplete="last", ties="summed")


@dataclass(frozen=True)
class Scorer:
    section: int
    player: Player
    points: Fraction
    place: int
    tiebreaks: tuple[Fraction, ...] = ()  # `SUMMED_TIEBREAKS`, if the rules need them.


@dataclass(frozen=True)
class Team:
    name: str
    number: int  # 1 for its club's first team.
    scorers: tuple[Scorer, ...]
    empty: int  # Places that nobody fills.
    total: Fraction
    rank: int = 0

    @property
    def tiebreaks(self) -> tuple[Fraction, ...]:
        columns = zip(*(each.tiebreaks for each in self.scorers), strict=True)
        return tuple(sum(column, Fraction()) for column in columns)


def scorers_of(section: int, table: Crosstable, standings: Standings, rules: Rules) -> list[Scorer]:
    """Outside a Swiss, the summed tie-breaks are 0."""
    values: dict[int, tuple[Fraction, ...]] = {}
    if rules.ties == "summed" and SYSTEMS[table.system].has_score_groups:
        values = {
            place.player.number: tuple(Fraction(each or 0) for each in place.tiebreaks)
            for place in rank_players(replace(table, tiebreaks=SUMMED_TIEBREAKS)).places
        }
    none = (Fraction(),) * len(SUMMED_TIEBREAKS) if rules.ties == "summed" else ()
    return [
        Scorer(
            section, each.player, fraction_of(each.points), each.rank, values.get(each.player.number, none)
        )
        for each in places_of_those_who_played(table, standings)
    ]


def empty_place(scorers: Iterable[Scorer]) -> int:
    """In a sum of places, an empty one counts as one below the last in any section."""
    sections = defaultdict(list)
    for each in scorers:
        sections[each.section].append(each.place)
    return 1 + max((max(len(places), *places) for places in sections.values()), default=0)


def rank_teams(scorers: Sequence[Scorer], rules: Rules) -> list[Team]:
    clubs = defaultdict(list)
    for each in sorted(scorers, key=lambda each: _merit(each, rules)):
        if key := caseless(_name_of(each, rules)):
            clubs[key].append(each)
    missing = empty_place(scorers)
    teams = [
        team
        for _key, members in sorted(clubs.items())
        for team in _teams_of(members, rules, missing)
        if not team.empty or rules.incomplete != "hidden"
    ]
    teams.sort(key=lambda team: _order(team, rules))
    ranks = shared_ranks(_order(team, rules) for team in teams)
    return [replace(team, rank=rank) for team, rank in zip(teams, ranks, strict=True)]


def _name_of(scorer: Scorer, rules: Rules) -> str:
    return scorer.player.federation if rules.group_by == "federation" else scorer.player.club


def _merit(scorer: Scorer, rules: Rules) -> tuple[Fraction | int, ...]:
    """The smaller is the better."""
    return (scorer.place, -scorer.points) if rules.measure == "places" else (-scorer.points, scorer.place)


def _teams_of(members: list[Scorer], rules: Rules, missing: int) -> Iterator[Team]:
    name = _name_of(members[0], rules)
    for number in count(1) if rules.several_teams else [1]:
        chosen = _chosen(members, rules)
        if not chosen:
            return
        team = tuple(members[at] for at in sorted(chosen))
        empty = rules.counted - len(team)
        if rules.measure == "places":
            total = Fraction(sum(each.place for each in team) + empty * missing)
        else:
            total = sum((each.points for each in team), Fraction())
        yield Team(name, number, team, empty, total)
        members = [each for at, each in enumerate(members) if at not in chosen]


def _chosen(members: list[Scorer], rules: Rules) -> set[int]:
    """The quotas first, and then the best of the rest. A place of an unfilled quota stays empty."""
    chosen: set[int] = set()
    for sex, least in (("w", rules.least_female), ("m", rules.least_male)):
        chosen.update([at for at, each in enumerate(members) if each.player.sex == sex][:least])
    rest = [at for at in range(len(members)) if at not in chosen]
    return chosen | set(rest[: rules.counted - rules.least_female - rules.least_male])


def _order(team: Team, rules: Rules) -> tuple[Any, ...]:
    first = bool(team.empty) and rules.incomplete == "last"
    total = team.total if rules.measure == "places" else -team.total
    if rules.ties == "summed":
        return first, total, [-each for each in team.tiebreaks], -_mean_birth(team)
    # Any player is better than an empty place.
    return first, total, [(0, _merit(each, rules)) for each in team.scorers] + [(1, ())] * team.empty


def _mean_birth(team: Team) -> Fraction:
    """A year alone counts as 1 July. A team with a player of unknown age counts as the oldest."""
    births = [each.player.birth for each in team.scorers]
    days = [date(each.year, each.month or 7, each.day or 1).toordinal() for each in births if each]
    return Fraction(sum(days), len(days)) if len(days) == len(births) else Fraction()
