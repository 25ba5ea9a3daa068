"""A tournament's reporting periods, and the games that each holds. Every game is in exactly one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from ratings.lists.queries import list_for
from ratings.rules.deadlines import list_in_force, months_after
from ratings.rules.names import is_same_name
from tournaments.crosstable import Crosstable, Game, Player
from tournaments.models import ReportingPeriod, Tournament
from tournaments.rating.months import month_table, months_of, period_of, place_of, round_days
from tournaments.rounds import models as stored
from tournaments.snapshot import details_of


@dataclass(frozen=True)
class Part:
    """What one report covers."""

    table: Crosstable
    games: tuple[Game, ...]  # With the round numbers of the whole event.
    unpaired_rounds: tuple[int, ...]
    postponed: tuple[Game, ...] = ()  # Of its rounds, and left to a later report.
    lacks_list: bool = False


def sync_periods(tournament: Tournament) -> None:
    """Call it with the tournament locked. A period that has a report or a code stays."""
    details, periods = details_of(tournament), list(tournament.periods.all())
    moved = stored.Game.objects.filter(round__tournament=tournament, played_on__isnull=False)
    postponed_to = [day for day in moved.values_list("played_on", flat=True) if day]
    wanted = months_of(details, postponed_to) if tournament.rating_lists else []
    used = set(tournament.periods.filter(reports__isnull=False).values_list("pk", flat=True))
    kept = [each for each in periods if each.pk in used or each.fide_event_code]
    is_whole = any(each.is_closed and not each.month for each in periods)  # It was reported in one file.
    months = [] if is_whole else sorted({*wanted, *(each.month for each in kept if each.month)})
    if len(months) < 2 and not any(each.is_closed and each.month for each in periods):
        months = []
    by_month = {each.month: each for each in periods if each.month in months}
    spare = [each for each in periods if each.month not in months]
    spare.sort(key=lambda each: each not in kept)
    every: Sequence[date | None] = months
    for month in every or [None]:
        period = by_month.get(month) or (spare.pop(0) if spare else ReportingPeriod(tournament=tournament))
        period.month, period.first_day, period.last_day = month, tournament.start_date, tournament.end_date
        if month:
            days = [day for day in (*round_days(details), *postponed_to) if list_in_force(day) == month]
            period.first_day = min(days, default=month)
            period.last_day = max(days, default=months_after(month, 1) - timedelta(days=1))
            if month == months[-1]:
                period.last_day = max(
                    period.last_day, min(tournament.end_date, months_after(month, 1) - timedelta(days=1))
                )
        period.save()
    ReportingPeriod.objects.filter(pk__in=[each.pk for each in spare]).delete()


def part_of(tournament: Tournament, table: Crosstable, period: ReportingPeriod) -> Part:
    if not period.month:
        return Part(table, table.games, tuple(range(table.paired_rounds + 1, table.planned_rounds + 1)))
    periods, days = list(tournament.periods.all()), round_days(table.details)
    months, place = [each.month or date.min for each in periods], periods.index(period)
    closed = {at for at, each in enumerate(periods) if each.is_closed}
    pinned = stored.Game.objects.filter(round__tournament=tournament, reported_in__isnull=False)
    pins = {(n, board): pk for n, board, pk in pinned.values_list("round__number", "board", "reported_in")}
    held, postponed = list[Game](), list[Game]()
    for game in table.games:
        if pin := pins.get((game.round, game.board)):
            held += [game] if pin == period.pk else []
        elif period_of(game.played_on or days[game.round - 1], months, closed) == place:
            waits = game.result.is_open and period != periods[-1]
            (postponed if waits else held).append(game)
    rounds = [number for number, day in enumerate(days, 1) if place_of(day, months) == place]
    month = month_table(table, held, rounds, period.first_day, period.last_day)
    players = _with_list(tournament, month.players, period.month)
    return Part(
        replace(month, players=month.players if players is None else players),
        tuple(held),
        tuple(number for number in rounds if number > table.paired_rounds),
        tuple(postponed),
        lacks_list=players is None,
    )


def _with_list(tournament: Tournament, players: tuple[Player, ...], month: date) -> tuple[Player, ...] | None:
    """With the ratings of that month's list. None if it is not held."""
    if not tournament.fide_list or month <= list_in_force(tournament.start_date):
        return players
    listing = list_for(tournament.fide_list, month)
    if not listing or not listing.is_exact:
        return None
    found = listing.standings({player.fide_id for player in players if player.fide_id})
    return tuple(
        replace(player, rating=listed.rating, k_factor=listed.k_factor, title=listed.person.title)
        if (listed := found.get(player.fide_id or 0)) and is_same_name(player.name, listed.person.name)
        else player
        for player in players
    )


def close_period(period: ReportingPeriod, part: Part) -> None:
    """Once its report is submitted, its games stay in it, and a game that ends later goes to a later one."""
    for number in {game.round for game in part.games} if period.month else ():
        boards = [game.board for game in part.games if game.round == number]
        games = stored.Game.objects.filter(round__tournament=period.tournament_id, round__number=number)
        games.filter(board__in=boards).update(reported_in=period)
    period.is_closed = True
    period.save(update_fields=["is_closed"])
