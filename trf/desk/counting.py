"""How many of a report's games count on a list, by that list's own method."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from config.core.changelog import key_of
from config.core.text import Text, _
from ratings.ledger.computing import fide_ratings, state_from
from ratings.ledger.merging import dropped_at
from ratings.ledger.models import Batch, LedgerGame, Person, RatingList, StartingRating
from ratings.ledger.people import facts_of, merges_at
from ratings.rules.national.method import Event, Facts, Game, Period, State
from ratings.rules.policy.terms import EventClass
from tournaments.models import ReportingPeriod, lists_label
from trf.desk.matching import Line, Matching
from trf.desk.report_games import games_by_list, table_of
from trf.reports.models import Report

_WAITING = _("Waiting for a decision about a player")
_NOT_FOR_FIDE = _("FIDE rates the game for neither player")
_NOT_COMPUTED = _("This list is imported, and not calculated here")


@dataclass(frozen=True)
class Tally:
    list_code: str
    counted: int  # For at least one of the two players.
    reasons: Mapping[Text, int]  # Why the others do not count.

    @property
    def played(self) -> int:
        return self.counted + sum(self.reasons.values())

    @property
    def list_name(self) -> str:
        return lists_label([self.list_code])


def tallies_of(matching: Matching) -> list[Tally]:
    """What accepting the report now would give."""
    people, tallies = {number: _as_registered(line) for number, line in matching.lines.items()}, []
    for code, games in matching.games.items():
        if rating_list := RatingList.objects.filter(code=code).first():
            settled = [Game(*game[:5]) for game in matching.settled(games)]
            tallies.append(_tally(rating_list, matching.period, people, settled, len(games) - len(settled)))
        else:
            tallies.append(_for_fide(code, len(games), matching.played))
    return tallies


def recorded_tallies(report: Report) -> list[Tally]:
    """Of an accepted report, by the games that the ledger holds."""
    period, tallies = report.period, []
    games, played = games_by_list(table_of(report), period.tournament.rating_lists)
    merges = merges_at(period.tournament.event.federation)
    waits = period.matches.filter(is_waiting=True).exists()
    for code in games:
        if (rating_list := RatingList.objects.filter(code=code).first()) is None:
            tallies.append(_for_fide(code, len(games[code]), played))
            continue
        rows = LedgerGame.objects.filter(
            batch__source=key_of(period), batch__list_code=code, batch__replaced_by=None
        )
        recorded = [
            Game(day, merges.get(white, white), merges.get(black, black), Decimal(won) / 2, Decimal(lost) / 2)
            for day, white, black, won, lost in rows.values_list(
                "day", "white", "black", "white_halves", "black_halves"
            )
        ]
        people = Person.objects.in_bulk({each for game in recorded for each in (game.white, game.black)})
        tallies.append(_tally(rating_list, period, people, recorded, played - len(recorded) if waits else 0))
    return tallies


def _as_registered(line: Line) -> Person:
    """The person as they will be, with the IDs that the report brings."""
    person = copy(line.person or line.seen)
    person.pk = line.person.pk if line.person else None
    person.fide_id = person.fide_id or line.seen.fide_id
    person.is_member |= bool(line.seen.national_id) and not person.national_id
    return person


def _for_fide(code: str, counted: int, played: int) -> Tally:
    """FIDE goes by the file, whoever the players are here."""
    return Tally(code, counted, {_NOT_FOR_FIDE: played - counted} if played > counted else {})


def _tally(
    rating_list: RatingList,
    period: ReportingPeriod,
    people: Mapping[int, Person],
    games: Sequence[Game],
    waiting: int,
) -> Tally:
    """The games name their players by the keys of `people`."""
    keys = {each.pk for each in people.values() if each.pk}
    day, states = _start_of_period(rating_list, key_of(period), period.last_day, keys)
    listed = fide_ratings(day, {each.fide_id for each in people.values() if each.fide_id})
    code = rating_list.federation.code
    rated = Period(
        day,
        [Event(0, EventClass(period.tournament.event_class), games)],
        {key: states[each.pk] for key, each in people.items() if each.pk in states},
        {
            key: Facts(*facts_of(each, code)[:3], *listed.get(each.fide_id or 0, ()))
            for key, each in people.items()
        },
    )
    verdicts = {
        (key, line.opponent, line.day): line.why_not
        for key, result in rating_list.method.rate(rated, rating_list.terms).items()
        for line in result.lines
    }
    counted, reasons = 0, Counter({_WAITING: waiting})
    for game in games:
        sides = ((game.white, game.black, game.day), (game.black, game.white, game.day))
        why_not = [verdicts[side] for side in sides if side in verdicts]
        if None in why_not:
            counted += 1
        else:
            reasons[why_not[0].label if why_not and why_not[0] else _NOT_COMPUTED] += 1
    return Tally(rating_list.code, counted, dict(+reasons))


def _start_of_period(
    rating_list: RatingList, source: str, last_day: date, people: Collection[int]
) -> tuple[date, dict[int, State]]:
    """The day of the list that takes these games, and the ratings that it starts from."""
    method, editions = rating_list.method, rating_list.published.filter(is_interim=False)
    first_version = Batch.objects.filter(source=source, list_code=rating_list.code).order_by("pk").first()
    later = editions.filter(mark__gte=first_version.pk) if first_version else editions.none()
    taken_by = next(
        (each for each in later if last_day <= method.last_day_counted(each.day, is_interim=False)), None
    )
    base = (editions.filter(day__lt=taken_by.day) if taken_by else editions).last()
    after = max(last_day, base.day) if base else last_day
    days = (day for year in (after.year, after.year + 1) for day in method.list_days(year, rating_list.terms))
    merges = merges_at(rating_list.federation)
    wanted = {*people, *(old for old, new in merges.items() if new in people)}
    loaded = StartingRating.objects.filter(
        batch__list_code=rating_list.code, batch__gt=base.mark if base else 0, person__in=wanted
    ).exclude(pk__in=dropped_at(rating_list.federation))
    rows = [
        *(base.rows.filter(person__in=wanted).values_list("person", "state") if base else ()),
        *(loaded.filter(batch__lte=taken_by.mark) if taken_by else loaded)
        .order_by("pk")
        .values_list("person", "state"),
    ]
    states = {merges.get(person, person): state_from(state) for person, state in rows if state[0]}
    return (taken_by.day if taken_by else min(day for day in days if day > after)), states
