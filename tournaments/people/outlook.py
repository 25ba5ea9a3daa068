"""What a player's events do together to FIDE's next lists. A forecast, and no official rating."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import takewhile
from typing import NamedTuple

from django.utils import timezone

from config.core.text import Text
from ratings.lists.queries import Standing, list_for
from ratings.rules import elo
from ratings.rules.deadlines import list_dates, list_in_force, list_in_reach, months_after
from ratings.rules.first_rating import FirstRating, PooledEvent, first_rating
from ratings.rules.names import is_same_name
from tournaments.crosstable import Crosstable, Listed, Player
from tournaments.data.reports import Sent, sent_reports
from tournaments.models import FIDE_LISTS, Registration, ReportingPeriod
from tournaments.people.appearances import Appearance
from tournaments.people.tables import Excerpt
from tournaments.rating.forecast import SCORES, estimated_k, forecast_for
from tournaments.rating.months import round_days


class Outlook(NamedTuple):
    label: Text  # Of FIDE's list.
    events: list[Appearance]
    month: date | None = None
    change: elo.RatingChange | None = None
    first: FirstRating | None = None
    follows: date | None = None  # The earlier list whose forecast it starts from.

    @property
    def event_names(self) -> list[str]:
        return [each.name for each in self.events]


class _Counted(NamedTuple):
    month: date  # Of the list that it can reach.
    day: date
    event: Appearance
    own: int | None
    opponent: int
    score: Decimal
    k: int | None = None


def add_lists(appearances: Sequence[Appearance], today: date) -> None:
    """As at the desk, a registered event misses each list that closes before its report is sent."""
    for_fide = [each for each in appearances if each.fide_code and each.tournament_id]
    sections = {each.tournament_id for each in for_fide}
    periods = ReportingPeriod.objects.filter(tournament__in=sections).exclude(
        tournament__registration=Registration.DRAFT
    )
    sent = sent_reports([period.pk for period in periods])
    lists: dict[int | None, dict[date | None, date | None]] = defaultdict(dict)
    for period in periods:
        sent_at, rated_on = sent.get(period.pk, Sent())
        sent_on = timezone.localdate(sent_at) if sent_at else today
        lists[period.tournament_id][period.month] = rated_on or list_in_reach(period.last_day, sent_on)
    for each in for_fide:
        each.lists = lists[each.tournament_id]


def _list_of(event: Appearance, last_day: date) -> date | None:
    """None if the report that ends on this day can no longer be rated."""
    return event.lists.get(list_in_force(last_day), event.lists.get(None, list_dates(last_day).target))


def _awaits_a_list(event: Appearance, today: date) -> bool:
    return any(month and month > today for month in (_list_of(event, event.end), *event.lists.values()))


def bearing_on_lists(appearances: Sequence[Appearance], today: date) -> list[Appearance]:
    """Those that are due for a coming list, and those that a newcomer has played since last being rated."""
    found = []
    for code in FIDE_LISTS:
        played = [
            each for each in appearances if each.fide_code == code and each.games and not each.is_called_off
        ]
        pooled = set(takewhile(lambda each: not each.rating, played))
        found += [each for each in played if each in pooled or (each.rating and _awaits_a_list(each, today))]
    return found


def outlooks(events: Sequence[Appearance], excerpts: dict[Appearance, Excerpt], today: date) -> list[Outlook]:
    """Of the events that `bearing_on_lists` gives. FIDE rates a month's games at once (B.02 8.3.3-4)."""
    found = []
    for code, fide_list in FIDE_LISTS.items():
        own = [each for each in events if each.fide_code == code]
        games = sorted(_counted(code, own, excerpts, today), key=lambda game: game.day)
        by_month: dict[date, list[_Counted]] = defaultdict(list)
        for game in games:
            if game.own and game.month > today:
                by_month[game.month].append(game)
        carried, follows = None, None
        for month, due in sorted(by_month.items()):
            # Each game keeps the rating that it was played with. Their sum is added to the list before.
            rating = due[-1].own or 0
            k = next((game.k for game in reversed(due) if game.k), estimated_k(Player(0, "", rating), None))
            rated = (
                elo.rate_game(game.own or 0, game.opponent, game.score, fide_list, game.event.start)
                for game in due
            )
            change = elo.rating_change(carried or rating, k, rated)
            found.append(Outlook(fide_list.label, _events_of(due), month, change, follows=follows))
            carried, follows = change.new_rating, month
            if not carried:  # Unrated again (B.02 7.2.1).
                break
        if own and not own[0].rating and not any(game.own for game in games if game.event is own[0]):
            pool = [game for game in games if not game.own]
            found.append(Outlook(fide_list.label, _events_of(pool), first=_first_rating(pool, today)))
    return found


def _events_of(games: Sequence[_Counted]) -> list[Appearance]:
    return list(dict.fromkeys(game.event for game in games))


def _first_rating(games: Sequence[_Counted], today: date) -> FirstRating:
    by_event: dict[tuple[Appearance, date], list[tuple[int, Decimal]]] = defaultdict(list)
    for game in games:
        by_event[game.event, game.month].append((game.opponent, game.score))
    pooled = [PooledEvent(played, month) for (_event, month), played in by_event.items()]
    first = first_rating(pooled)
    # While the player stays away, their oldest games still expire (B.02 7.1.4).
    return first if first.published else first_rating([*pooled, PooledEvent((), months_after(today, 1))])


def _counted(
    code: str, events: Sequence[Appearance], excerpts: dict[Appearance, Excerpt], today: date
) -> Iterator[_Counted]:
    tables = {each: excerpts[each].table.for_rating() for each in events if each in excerpts}
    lists = _later_lists(code, list(tables.values()), today)
    for event in events:
        if event in tables:
            yield from _of_table(event, _with_lists(tables[event], lists), excerpts[event].number)
        for last_day, game in event.fide_reports:
            if game.opponent_rating and (month := _list_of(event, last_day)):
                score = SCORES[game.outcome]
                yield _Counted(
                    month, game.day or last_day, event, game.own_rating, game.opponent_rating, score
                )


def _of_table(event: Appearance, table: Crosstable, number: int) -> Iterator[_Counted]:
    """An event of over 30 days is reported month by month (B.02 4.1)."""
    player, days = table.by_number[number], round_days(table.details)
    moved = {game.round: game.played_on for game in table.games if number in (game.white, game.black)}
    forecast = forecast_for(table, FIDE_LISTS[event.fide_code], player)
    k = forecast.change.listed_k if forecast.change else None
    for line in forecast.counted:
        day, last_day = moved[line.round] or days[line.round - 1], event.end
        if table.details.lasts_over_a_month:
            last_day = max(each for each in (day, *days) if list_in_force(each) == list_in_force(day))
        own, score = player.listed_in(line.round).rating, line.score or Decimal(0)
        if month := _list_of(event, last_day):
            yield _Counted(month, day, event, own, line.opponent_rating or 0, score, k)


def _later_lists(code: str, tables: Sequence[Crosstable], today: date) -> dict[date, dict[int, Standing]]:
    """A long event's games go by the list of their month. Only three months can still wait to be rated."""
    ids = {
        player.fide_id or 0 for each in tables if each.details.lasts_over_a_month for player in each.players
    }
    listings = [list_for(FIDE_LISTS[code], months_after(today, step)) for step in (-1, 0, 1) if ids]
    return {each.wanted_month: each.standings(ids) for each in listings if each and each.is_exact}


def _with_lists(table: Crosstable, lists: dict[date, dict[int, Standing]]) -> Crosstable:
    if not table.details.lasts_over_a_month:
        return table
    months = list(map(list_in_force, round_days(table.details)))

    def later(player: Player) -> Iterator[Listed]:
        for month, standings in lists.items():
            listed = standings.get(player.fide_id or 0)
            if (
                listed
                and month in months
                and month > months[0]
                and is_same_name(player.name, listed.person.name)
            ):
                yield Listed(months.index(month) + 1, listed.rating, "")

    return replace(
        table, players=tuple(replace(each, later_lists=tuple(later(each))) for each in table.players)
    )
