"""Chooses the wins to leave out (1.4.1f), without trying every choice.

Once the number of wins left out is set, so are the score and the quotas. Only the sum of the opponents'
ratings is then open. For one kind of quota alone, the best sum comes from taking the highest ratings that
fit. If that is too low for any kind, no choice will do. Usually one of those choices meets the other kinds
too. If not, one win is tried both kept and left out (branch and bound), for as long as `Effort` allows.
"""

from bisect import insort
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ratings.rules.federation_codes import FEDERATIONS
from ratings.rules.norms.judgement import NOBODY, Judgement, Shortfall
from ratings.rules.norms.quotas import Quotas, quotas_for, sums_needed
from ratings.rules.norms.terms import UNRATED_AS, Attempt, NormRound, Status

MAX_STEPS = 200_000
_STEPS_PER_CHOICE = 20  # And one for each of its games.


@dataclass
class Effort:
    """The work that a search may still do. It counts steps, so a verdict never depends on the machine."""

    steps: int = MAX_STEPS
    ran_out: bool = False

    def spend(self, steps: int, reserve: int = 0) -> bool:
        if steps > self.steps - reserve:
            self.ran_out = True
            return False
        self.steps -= steps
        return True


class ToCome(NamedTuple):
    """The best that the opponents not yet known can be."""

    ratings: Sequence[int] = ()  # One for each such game, the highest first.
    kinds: Shortfall = NOBODY


class _Game(NamedTuple):
    """They sort from the least useful to the most."""

    rating: int
    qualifies: bool
    holds_title: bool
    is_to_come: bool
    number: int
    federation: str  # Empty if it is in no count.
    halves: int
    opponent: int


class Choices:
    """Some games of an attempt, with running totals, so that most of them are ruled out at a glance."""

    def __init__(self, attempt: Attempt, rounds: Iterable[NormRound], effort: Effort) -> None:
        self.attempt, self._effort, self._demands = attempt, effort, attempt.demands
        self._rounds: list[NormRound] = []
        self._games: list[_Game] = []
        self._wins: list[int] = []  # Their ratings, the lowest first.
        self._ratings: list[int] = []
        self.halves = self._title_holders = self._qualifying = 0
        self._federations: dict[str, int] = {}
        self._not_beaten: dict[str, int] = {}
        self._meetings: dict[int, int] = {}
        for each in rounds:
            self.add(each)

    def __len__(self) -> int:
        return len(self._games)

    def add(self, each: NormRound) -> None:
        """A game to come counts as a win, so that it too may be left out."""
        opponent, is_to_come = each.opponent, each.status is Status.TO_COME
        assert opponent
        game = _Game(
            opponent.rating or UNRATED_AS,
            opponent.qualifies_for(self._demands),
            opponent.holds_title,
            is_to_come,
            each.number,
            opponent.federation if opponent.federation in FEDERATIONS else "",
            2 if is_to_come else int(2 * each.score),
            opponent.number,
        )
        self._rounds.append(each)
        self._games.append(game)
        insort(self._ratings, game.rating)
        if game.halves == 2:
            insort(self._wins, game.rating)
        self._count(game, 1)

    def remove_last(self) -> None:
        game = self._games.pop()
        self._rounds.pop()
        self._ratings.remove(game.rating)
        if game.halves == 2:
            self._wins.remove(game.rating)
        self._count(game, -1)

    def _count(self, game: _Game, change: int) -> None:
        self.halves += change * game.halves
        self._title_holders += change * game.holds_title
        self._qualifying += change * game.qualifies
        self._meetings[game.opponent] = self._meetings.get(game.opponent, 0) + change
        if code := game.federation:
            self._federations[code] = self._federations.get(code, 0) + change
            if game.halves < 2:
                self._not_beaten[code] = self._not_beaten.get(code, 0) + change

    @property
    def federations(self) -> set[str]:
        return {code for code, count in self._federations.items() if count}

    def promising(self, to_come: ToCome) -> Iterator[tuple[int, int]]:
        """Each number of wins to leave out that may give a norm, with a sum that no such choice exceeds."""
        unknown, fewest = len(to_come.ratings), self.attempt.fewest_games
        games, halves = len(self) + unknown, self.halves + 2 * unknown
        if games < fewest or self._qualifying + to_come.kinds.qualifying < 3:
            return
        most = self._with_floor(self._ratings, to_come, max(self._meetings.values(), default=1))
        for left_out in range(min(len(self._wins), games - fewest) + 1):
            if left_out:
                most -= self._wins[left_out - 1]
            counted = games - left_out
            if most >= sums_needed(self._demands, counted)[halves - 2 * left_out]:
                if self._may_meet(self._quotas(counted), left_out, to_come.kinds):
                    yield left_out, most
            elif left_out < len(self._wins) and self._wins[left_out] * counted >= most:
                return  # From here on the average falls along with the score.

    def _with_floor(self, met: list[int], to_come: ToCome, meetings: int) -> int:
        """At most: only the lowest opponent is raised, but in each of up to so many meetings (1.4.6c)."""
        ratings, floor = sorted([*met, *to_come.ratings]), self._demands.floor
        lowest = ratings[: 1 if to_come.ratings else meetings]
        return sum(ratings) + sum(floor - rating for rating in lowest if rating < floor)

    def _quotas(self, games: int) -> Quotas:
        if self.attempt.is_double_round_robin:  # Its quotas go by distinct opponents: `accepts` tests them.
            return Quotas(0, 0, 0, games, games)
        return quotas_for(games, is_double_round_robin=False, is_exempt=bool(self.attempt.exemption))

    def _may_meet(self, quotas: Quotas, left_out: int, may_come: Shortfall) -> bool:
        own = self.attempt.federation
        return (
            self._title_holders + may_come.title_holders >= quotas.title_holders
            and self._qualifying + may_come.qualifying >= quotas.qualifying
            and len(self.federations - {own}) + may_come.federations >= quotas.federations
            and all(
                max(count - left_out, self._not_beaten.get(code, 0)) <= quotas.most_from(code, own)
                for code, count in self._federations.items()
                if count > quotas.most_from_own
            )
        )

    def find(
        self,
        left_out: int,
        least_sum: int,
        accepts: Callable[[Judgement], bool],
        to_come: ToCome,
        open_kept: int = 0,
    ) -> Judgement | None:
        """A choice that `accepts` takes. Those under `least_sum`, or short of a quota, are not offered.

        At least `open_kept` of the games to come stay in.
        """
        unknown, size = len(to_come.ratings), len(self) - left_out
        if not left_out:
            whole = Judgement(self.attempt, list(self._rounds), unknown)
            return whole if accepts(whole) else None
        quotas, kinds = self._quotas(size + unknown), to_come.kinds
        titles: list[_Wanted] = [
            (lambda game: game.qualifies, quotas.qualifying - kinds.qualifying),
            (lambda game: game.holds_title, quotas.title_holders - kinds.title_holders),
        ]
        quotas = quotas._replace(federations=quotas.federations - kinds.federations)
        wins = sorted((game for game in self._games if game.halves == 2), reverse=True)
        branches = [([game for game in self._games if game.halves < 2], wins)]
        reserve = 3 * self._effort.steps // 4  # One hard case must not stop the others from being tried.
        while branches and self._effort.spend(_STEPS_PER_CHOICE + len(self), reserve):
            kept, undecided = branches.pop()
            best = [
                _best_with(titles, kept, undecided, size),
                _best_by_federation(quotas, self.attempt.federation, kept, undecided, size),
            ]
            if open_kept > 0:
                best.append(_best_with([(lambda game: game.is_to_come, open_kept)], kept, undecided, size))
            meetings = _meetings_with_lowest(kept, undecided)
            if any(
                games is None or self._with_floor([g.rating for g in games], to_come, meetings) < least_sum
                for games in best
            ):
                continue
            choices = list(dict.fromkeys(frozenset(game.number for game in games or ()) for games in best))
            for numbers in choices:
                judgement = Judgement(self.attempt, [r for r in self._rounds if r.number in numbers], unknown)
                if accepts(judgement):
                    return judgement
            if len(kept) < size < len(kept) + len(undecided):
                disputed = frozenset.union(*choices) - frozenset.intersection(*choices)
                # While the floor makes the bound too hopeful, the lowest wins are decided first.
                is_loose = meetings > 1 and undecided[-1].rating < self._demands.floor
                pivots = (game for game in undecided if game.number in disputed and not is_loose)
                pivot = next(pivots, undecided[-1])
                rest = [game for game in undecided if game is not pivot]
                branches += [(kept, rest), ([*kept, pivot], rest)]
        return None


def _meetings_with_lowest(kept: list[_Game], undecided: list[_Game]) -> int:
    """The most games that can be against the one opponent who is raised to the floor."""
    lowest = min(((game.rating, game.number) for game in kept), default=None)  # Of equals, the first.
    games = kept + undecided
    candidates = {game.opponent for game in games if not lowest or (game.rating, game.number) <= lowest}
    return max(Counter(game.opponent for game in games if game.opponent in candidates).values(), default=1)


_Wanted = tuple[Callable[[_Game], bool], int]  # A kind of game, and how many are needed.


def _best_with(
    wanted: list[_Wanted], kept: list[_Game], undecided: list[_Game], size: int
) -> list[_Game] | None:
    """The highest ratings that meet these quotas. Each kind includes the one before it."""
    chosen = list(kept)
    for is_kind, count in wanted:
        if (missing := count - sum(map(is_kind, chosen))) > 0:
            taken = list(filter(is_kind, undecided))[:missing]
            if len(taken) < missing:
                return None
            chosen += taken
            undecided = [game for game in undecided if game < taken[-1] or not is_kind(game)]
    return (
        chosen + undecided[: size - len(chosen)]
        if len(chosen) <= size <= len(chosen) + len(undecided)
        else None
    )


def _best_by_federation(
    quotas: Quotas, own: str, kept: list[_Game], undecided: list[_Game], size: int
) -> list[_Game] | None:
    """The highest ratings that come from enough federations, and not too often from one."""
    counts = Counter(game.federation for game in kept)
    chosen, rest, missing = list(kept), [], quotas.federations - len(counts.keys() - {own, ""})
    for game in undecided:
        if missing > 0 and game.federation not in (own, "") and not counts[game.federation]:
            missing -= 1
            counts[game.federation] += 1
            chosen.append(game)
        else:
            rest.append(game)
    for game in rest:
        if len(chosen) < size and (
            not game.federation or counts[game.federation] < quotas.most_from(game.federation, own)
        ):
            counts[game.federation] += 1
            chosen.append(game)
    is_over = any(code and count > quotas.most_from(code, own) for code, count in counts.items())
    return chosen if len(chosen) == size and missing <= 0 and not is_over else None
