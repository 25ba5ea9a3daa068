from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from config.core.changelog import key_of
from ratings.ledger.queries import games_elsewhere
from ratings.lists.queries import list_for, people_in
from ratings.rules.deadlines import list_in_force, months_after
from ratings.rules.first_rating import POOLED_MONTHS
from ratings.rules.names import is_same_name
from ratings.rules.time_control import FideList
from tournaments.crosstable import Crosstable, Listed
from tournaments.models import ReportingPeriod, Tournament
from tournaments.periods import part_of
from tournaments.rating.forecast import Forecast
from tournaments.rating.whole_month import Together, together
from tournaments.snapshot import Snapshot, snapshot_of


def rating_snapshot(
    tournament: Tournament, period: ReportingPeriod | None = None
) -> tuple[Snapshot, list[date]]:
    """With the corrections for rating. Also the months whose list a long event needs, but that are not held.

    Past 30 days each game goes by the list of its date (B.01 1.1.4; for ratings that is our reading).
    """
    snapshot = snapshot_of(tournament)
    table, lacking = snapshot.table.for_rating(), []
    if period and period.month:
        part = part_of(tournament, table, period)
        return replace(snapshot, table=part.table), [period.month] if part.lacks_list else []
    if table.details.lasts_over_a_month and tournament.fide_list is FideList.STANDARD:
        month = list_in_force(tournament.start_date)
        for number, day in enumerate(table.details.round_dates[: table.paired_rounds], 1):
            if day and list_in_force(day) > month:
                month = list_in_force(day)
                table, is_held = _with_list(table, month, number)
                lacking += [] if is_held else [month]
    return replace(snapshot, table=table), lacking


def norm_snapshot(tournament: Tournament) -> tuple[Snapshot, list[date]]:
    """Like `rating_snapshot`. A TRF has room for one title, so FIDE's list gives a missing second one."""
    snapshot, lacking = rating_snapshot(tournament)
    listing, players = list_for(FideList.STANDARD, tournament.start_date), snapshot.table.players
    if not listing or listing.state.month > listing.wanted_month:  # It may have later titles (B.01 0.4.2).
        return snapshot, lacking
    found = people_in(listing.state, {each.fide_id for each in players if each.fide_id and each.title})
    players = tuple(
        replace(player, title=known.title, women_title=known.women_title)
        if (known := found.get(player.fide_id or 0))
        and known.women_title
        and player.titles in ((known.title,), (known.women_title,))
        and is_same_name(player.name, known.name)
        else player
        for player in players
    )
    return replace(snapshot, table=replace(snapshot.table, players=players)), lacking


def _with_list(table: Crosstable, month: date, first_round: int) -> tuple[Crosstable, bool]:
    listing = list_for(FideList.STANDARD, month)
    if not listing or not listing.is_exact:
        return table, False
    found = listing.standings({player.fide_id for player in table.players if player.fide_id})
    players = []
    for player in table.players:
        if (listed := found.get(player.fide_id or 0)) and is_same_name(player.name, listed.person.name):
            later = Listed(first_round, listed.rating, listed.person.title, listed.person.women_title)
            player = replace(player, later_lists=(*player.later_lists, later))
        players.append(player)
    return replace(table, players=tuple(players)), True


def with_other_events(
    tournament: Tournament, period: ReportingPeriod | None, forecasts: Sequence[Forecast]
) -> list[Together | None]:
    """By the accepted reports of this installation.

    A long event has this for each month, and not as a whole.
    """
    periods = [period] if period else list(tournament.periods.all())
    if len(periods) > 1:
        return [None] * len(forecasts)
    last_day, ids = periods[0].last_day, [each.player.fide_id or 0 for each in forecasts]
    found = games_elsewhere(
        tournament.main_list, ids, months_after(last_day, -POOLED_MONTHS), months_after(last_day, 2)
    )
    return [
        together(
            each, last_day, [game for game in found.get(fide_id, ()) if game.source != key_of(periods[0])]
        )
        for each, fide_id in zip(forecasts, ids, strict=True)
    ]
