"""Writing games and starting ratings into the ledger."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from config.core.models import User
from ratings.federations.models import Federation
from ratings.ledger.models import Batch, Edition, LedgerGame, Person
from ratings.ledger.people import Register
from ratings.ledger.tasks import trace_correction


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
) -> Batch:
    """In place of any that this source gave before. Call it with the federation locked."""
    earlier = Batch.objects.filter(source=source.key, list_code=list_code, replaced_by=None).first()
    batch = federation.batches.create(
        kind=Batch.Kind.GAMES,
        list_code=list_code,
        source=source.key,
        title=source.title[:300],
        url=source.url,
        event_class=source.event_class,
        last_day=source.last_day,
        count=len(games),
        origin_id=(earlier.origin_id or earlier.pk) if earlier else None,
    )
    places = sorted({place for game in games for place in (game.white, game.black)})
    seen = [players[place] for place in places]
    people = dict(zip(places, Register(federation, seen).find_or_add(seen), strict=True))
    LedgerGame.objects.bulk_create(
        LedgerGame(
            batch=batch,
            day=game.day,
            white=people[game.white],
            black=people[game.black],
            white_halves=int(2 * game.white_score),
            black_halves=int(2 * game.black_score),
            white_rating=game.white_rating,
            black_rating=game.black_rating,
        )
        for game in games
        if people[game.white] != people[game.black]
    )
    if earlier:
        Batch.objects.filter(pk=earlier.pk).update(replaced_by=batch)
        lists = Edition.objects.filter(rating_list__code=list_code, published_at__isnull=False)
        if lists.filter(mark__gte=batch.origin_id or 0).exists():
            trace_correction.start(actor, batch, batch_id=batch.pk)
    return batch
