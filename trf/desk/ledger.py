"""Keeps the ledger in step with the reports that the federation has accepted."""

from collections.abc import Collection
from dataclasses import replace

from django.dispatch import receiver

from config.core.changelog import key_of
from config.core.models import User
from ratings.ledger.models import Batch, Person
from ratings.ledger.recording import Played, Source, record_games
from ratings.rules.national_ids import national_id_or_blank
from tournaments.crosstable import Crosstable, Player
from tournaments.events.proposals import terms_decided
from tournaments.models import FIDE_LISTS, ReportingPeriod, Tournament
from tournaments.rating.forecast import forecast
from tournaments.rating.national import games_played
from tournaments.snapshot import details_of
from trf.format.snapshot import crosstable_of
from trf.reports.models import Report, Submission


@receiver(terms_decided)
def follow_decision(actor: User, tournament: Tournament, settings: Collection[str], **_more: object) -> None:
    if set(settings) - {"entry_fee", "youth_fee"}:
        for period in tournament.periods.all():
            # One that the arbiter sent on directly never entered the ledger.
            if (passed := Submission.passed_of(period)) and passed.decided_by_id:
                record_accepted(actor, period)


def record_accepted(actor: User, period: ReportingPeriod) -> None:
    """The last accepted version's games, on each list. Call it with the federation locked."""
    submission, tournament = Submission.passed_of(period), period.tournament
    table = _table_of(submission.report, period) if submission else Crosstable(0)
    source = Source(
        key_of(period), str(period), tournament.get_absolute_url(), tournament.event_class, period.last_day
    )
    # A file has no clubs, and cuts names short.
    entries = list(tournament.entries.all())
    known = {each.national_id.upper(): each for each in entries if national_id_or_blank(each.national_id)}
    known |= {str(each.fide_id): each for each in entries if each.fide_id}
    players = []
    for player in table.players:
        entry = known.get(player.national_id.upper()) or known.get(str(player.fide_id))
        players.append(
            _person(
                replace(player, name=entry.name, club=entry.club, national_id=entry.national_id)
                if entry
                else player
            )
        )
    recorded = Batch.objects.filter(source=source.key, replaced_by=None).values_list("list_code", flat=True)
    for code in dict.fromkeys((*tournament.rating_lists, *recorded)):
        games = _games(table, code) if code in tournament.rating_lists else []
        record_games(actor, tournament.event.federation, code, source, players, games)


def _table_of(report: Report, period: ReportingPeriod) -> Crosstable:
    """The file's games, under the conditions that were registered."""
    table, registered = crosstable_of(report.document), details_of(period.tournament)
    is_match = len(table.players) == 2 and (
        period.tournament.pairing_system.is_predetermined or table.details.is_match
    )
    details = replace(
        registered, start=period.first_day, end=period.last_day, round_dates=table.details.round_dates
    )
    return replace(table, details=replace(details, is_match=is_match and not period.month))


def _person(player: Player) -> Person:
    national_id = national_id_or_blank(player.national_id)
    return Person(
        name=player.name,
        national_id=national_id.upper(),
        fide_id=player.fide_id,
        birth_year=player.birth.year if player.birth else 0,
        sex=player.sex,
        nationality=player.federation[:3],
        club=player.club,
        is_member=bool(national_id),
    )


def _games(table: Crosstable, code: str) -> list[Played]:
    """For FIDE, only those that count for at least one of the two."""
    places, games = {player.number: place for place, player in enumerate(table.players)}, games_played(table)
    if code in FIDE_LISTS:
        counted = {
            (line.round, each.player.number)
            for each in forecast(table, FIDE_LISTS[code])
            for line in each.counted
        }
        games = [
            (number, game) for number, game in games if {(number, game.white), (number, game.black)} & counted
        ]
    return [
        Played(
            day,
            places[white],
            places[black],
            scored,
            conceded,
            table.by_number[white].rating,
            table.by_number[black].rating,
        )
        for _round, (day, white, black, scored, conceded) in games
    ]
