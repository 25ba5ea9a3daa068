"""Writing games and starting ratings into the ledger."""

from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from django.db import transaction

from config.core.changelog import log
from config.core.models import User
from config.core.text import _
from ratings.federations.access import lock_federation
from ratings.federations.models import Federation
from ratings.ledger.models import HISTORY, Batch, LedgerGame, Person
from ratings.ledger.people import Register
from ratings.ledger.versions import add_version, apply_corrections, trace


class Played(NamedTuple):
    day: date
    white: int  # Places in the list of players.
    black: int
    white_score: Decimal
    black_score: Decimal
    white_rating: int | None = None
    black_rating: int | None = None


class Source(NamedTuple):
    key: str
    title: str
    url: str
    event_class: str
    last_day: date


def record_games(
    actor: User,
    federation: Federation,
    list_code: str,
    source: Source,
    players: Sequence[Person],
    games: Sequence[Played],
    confirmed: Mapping[int, int] | None = None,
) -> Batch:
    """In place of any that this source gave before. Call it with the federation locked.

    `confirmed` has the officer's matches: the key of a person, by the place of a player.
    """
    rows = _rows(actor, federation, source, players, games, confirmed or {}, registers=True)
    reported = add_version(_batch(federation, Batch.Kind.GAMES, list_code, source), rows)
    batch = apply_corrections(actor, reported)
    trace(actor, batch, before=reported.pk - 1)
    return batch


@transaction.atomic
def file_history(
    actor: User,
    federation: Federation,
    source: Source,
    players: Sequence[Person],
    games: Sequence[Played],
    confirmed: Mapping[int, int] | None = None,
) -> Batch:
    """An old report's games, which are shown and never rated. Filing no games takes them back."""
    lock_federation(actor, federation)
    rows = _rows(actor, federation, source, players, games, confirmed or {}, registers=False)
    log(actor, federation, _("Filed the games of %(title)s as history", title=source.title))
    return apply_corrections(
        actor, add_version(_batch(federation, Batch.Kind.HISTORY, HISTORY, source), rows)
    )


def _batch(federation: Federation, kind: str, list_code: str, source: Source) -> Batch:
    return Batch(
        federation=federation,
        kind=kind,
        list_code=list_code,
        source=source.key,
        title=source.title[:300],
        url=source.url,
        event_class=source.event_class,
        last_day=source.last_day,
    )


def _rows(
    actor: User,
    federation: Federation,
    source: Source,
    players: Sequence[Person],
    games: Sequence[Played],
    confirmed: Mapping[int, int],
    *,
    registers: bool,
) -> list[LedgerGame]:
    places = sorted({place for game in games for place in (game.white, game.black)})
    seen = [players[place] for place in places]
    chosen = {number: confirmed[place] for number, place in enumerate(places) if place in confirmed}
    register = Register(federation, seen, source=source.key)
    people = dict(zip(places, register.records_for(seen, chosen, registers=registers), strict=True))
    if matches := [
        (players[each].name, "", people[each].survivor.name) for each in places if each in confirmed
    ]:
        log(actor, federation, _("Confirmed who played in %(title)s", title=source.title), changes=matches)
    return [
        LedgerGame(
            day=game.day,
            white=people[game.white],
            black=people[game.black],
            white_halves=int(2 * game.white_score),
            black_halves=int(2 * game.black_score),
            white_rating=game.white_rating,
            black_rating=game.black_rating,
        )
        for game in games
        if people[game.white].survivor != people[game.black].survivor
    ]
