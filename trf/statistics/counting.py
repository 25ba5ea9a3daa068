"""A federation's players, games and events by year, from the ledger, in a fixed number of queries."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from django.db.models import Count, IntegerField, Min, Q, TextField
from django.db.models.functions import Cast, Left

from config.core.text import Text, _
from ratings.federations.models import Federation
from ratings.ledger.models import Batch, LedgerGame, PastRating, StartingRating
from ratings.ledger.people import merges_at
from ratings.ledger.versions import SINGLE_GAME
from ratings.rules.names import name_key
from ratings.rules.national.ffe_rapid import FfeTerms
from tournaments.models import ReportingPeriod

UNKNOWN = _("Not known")
NO_CLUB = _("No club")
# By the age that they reach in that year, as in `tournaments.standings.categories`.
AGE_BANDS = {
    10: _("Up to 10"),
    14: _("11 to 14"),
    18: _("15 to 18"),
    29: _("19 to 29"),
    49: _("30 to 49"),
    64: _("50 to 64"),
    999: _("65 and over"),
}
SEXES = {"w": _("Female"), "m": _("Male")}
# On SQLite, `ExtractYear` would call Python for every game.
_YEAR = Cast(Left(Cast("day", TextField()), 4), IntegerField())


class Player(NamedTuple):
    birth_year: int
    sex: str
    club: str


class Figures(NamedTuple):
    players: int = 0
    newcomers: int = 0
    games: int = 0
    events: int = 0


class _Start(NamedTuple):
    day: date
    is_unrated: bool


@dataclass
class Year:
    number: int
    games: Counter[int] = field(default_factory=Counter)  # By person.
    events: defaultdict[int, set[str]] = field(default_factory=lambda: defaultdict(set))
    starts: dict[int, _Start] = field(default_factory=dict)  # Each person's first game.
    newcomers: set[int] = field(default_factory=set)

    def figures_of(self, people: list[int]) -> Figures:
        """A game counts once for each of these people who played in it."""
        events = {event for each in people for event in self.events[each]}
        games = sum(self.games[each] for each in people)
        return Figures(len(people), len(self.newcomers.intersection(people)), games, len(events))

    @property
    def total(self) -> Figures:
        figures = self.figures_of(list(self.games))
        return figures._replace(games=figures.games // 2)


Breakdown = list[tuple[Text | str, Figures]]


@dataclass
class Statistics:
    years: dict[int, Year]  # Those with games, the oldest first.
    players: dict[int, Player]

    def _grouped(self, year: Year, key: Callable[[Player], Text | str]) -> dict[Text | str, Figures]:
        groups = defaultdict(list)
        for person in year.games:
            groups[key(self.players[person])].append(person)
        return {name: year.figures_of(people) for name, people in groups.items()}

    def by_age(self, year: Year) -> Breakdown:
        return _in_order(
            self._grouped(year, lambda each: _band(each.birth_year, year.number)), AGE_BANDS.values()
        )

    def by_sex(self, year: Year) -> Breakdown:
        return _in_order(self._grouped(year, lambda each: SEXES.get(each.sex, UNKNOWN)), SEXES.values())

    def by_club(self, year: Year) -> Breakdown:
        """The largest first."""
        groups = self._grouped(year, lambda each: each.club or NO_CLUB)
        return sorted(groups.items(), key=lambda row: (row[0] == NO_CLUB, -row[1].players, str(row[0])))


def _band(birth_year: int, year: int) -> Text:
    if not 0 < birth_year <= year:
        return UNKNOWN
    return next((label for oldest, label in AGE_BANDS.items() if year - birth_year <= oldest), UNKNOWN)


def _in_order(groups: dict[Text | str, Figures], labels: Iterable[Text]) -> Breakdown:
    shown = [*labels, *([UNKNOWN] if UNKNOWN in groups else [])]
    return [(label, groups.get(label, Figures())) for label in shown]


def statistics_of(federation: Federation) -> Statistics:
    events, merges = _events_by_batch(federation), merges_at(federation)
    games = LedgerGame.objects.filter(batch__federation=federation, batch__replaced_by=None)
    years: dict[int, Year] = {}
    estimated = _estimated(federation)
    for side in ("white", "black"):
        is_rated = Q(**{f"{side}_rating__gt": 0})
        for code, estimates in estimated.items():
            is_rated &= ~Q(batch__list_code=code, **{f"{side}_rating__in": estimates})
        counted = games.values_list("batch", _YEAR, side).order_by()
        counted = counted.annotate(Count("pk"), first=Min("day"), first_rated=Min("day", filter=is_rated))
        for batch, number, key, count, first, first_rated in counted:
            if batch in events:
                year, person = (
                    years.get(number) or years.setdefault(number, Year(number)),
                    merges.get(key, key),
                )
                year.games[person] += count
                start = _Start(first, first_rated != first)
                year.starts[person] = min(start, year.starts.get(person, start))
                if events[batch]:
                    year.events[person].add(events[batch])
    years = dict(sorted(years.items()))
    _find_newcomers(federation, years.values(), merges)
    return Statistics(years, _players(federation))


def _estimated(federation: Federation) -> dict[str, list[int]]:
    """By list, the figures that a report has in place of a rating for a player who has none."""
    return {
        each.code: [rating for _age, rating in each.terms.estimates]
        for each in federation.rating_lists.all()
        if isinstance(each.terms, FfeTerms)
    }


def _events_by_batch(federation: Federation) -> dict[int, str]:
    """A report has its games once for each list, and the fullest counts. A single game has no event."""
    batches = federation.batches.filter(kind__in=(Batch.Kind.GAMES, Batch.Kind.HISTORY), replaced_by=None)
    fullest = dict(batches.order_by("count", "-pk").values_list("source", "pk"))
    periods = ReportingPeriod.objects.filter(tournament__event__federation=federation)
    events = {
        f"reportingperiod:{key}": f"event:{event}"
        for key, event in periods.values_list("pk", "tournament__event")
    }
    return {
        key: "" if source.startswith(SINGLE_GAME) else events.get(source, source)
        for source, key in fullest.items()
    }


def _find_newcomers(federation: Federation, years: Iterable[Year], merges: dict[int, int]) -> None:
    """In the year of their first game, unless they came with a rating or a list of that time had them."""
    loaded = StartingRating.objects.filter(batch__federation=federation).values_list("person", flat=True)
    known = {merges.get(key, key) for key in loaded.distinct()}
    past = PastRating.objects.filter(batch__federation=federation, batch__replaced_by=None)
    listed: dict[int, date] = {}
    for key, day in past.values_list("person").annotate(Min("day")).order_by():
        person = merges.get(key, key)
        listed[person] = min(day, listed.get(person, day))
    # Earlier lists tell when someone came, and a starting rating only that it was before today's lists.
    known -= listed.keys()
    for year in years:
        first = year.games.keys() - known
        year.newcomers = {
            each
            for each in first
            if year.starts[each].is_unrated and listed.get(each, date.max) > date(year.number, 1, 1)
        }
        known |= first


def _players(federation: Federation) -> dict[int, Player]:
    """A club is the same however its name was typed."""
    rows = federation.people.filter(merged_into=None).order_by("pk")
    people = list(rows.values_list("pk", "birth_year", "sex", "club"))
    first: dict[str, str] = {}
    typed = Counter(club for *_rest, club in people)
    usual = {club: first.setdefault(name_key(club) or club, club) for club, _count in typed.most_common()}
    return {key: Player(birth_year, sex, usual[club]) for key, birth_year, sex, club in people}
