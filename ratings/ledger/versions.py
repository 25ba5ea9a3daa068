"""The versions of one event's games: as each report gave them, and with the officers' corrections."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import NamedTuple

from config.core.changelog import log
from config.core.models import User
from config.core.text import _
from ratings.ledger.models import Batch, Edition, GameCorrection, LedgerGame
from ratings.ledger.people import merges_at
from ratings.ledger.tasks import trace_correction

SINGLE_GAME = "game:"  # The source of a game that an officer added outside any event begins so.


class Outcome(NamedTuple):
    white: int
    black: int
    white_halves: int
    black_halves: int

    @classmethod
    def of(cls, game: LedgerGame) -> "Outcome":
        return cls(game.white_id, game.black_id, game.white_halves, game.black_halves)

    def merged(self, merges: Mapping[int, int]) -> "Outcome":
        white, black = (merges.get(each, each) for each in (self.white, self.black))
        return self._replace(white=white, black=black)


def add_version(batch: Batch, games: Sequence[LedgerGame]) -> Batch:
    """Stores the batch and its games, in place of what its source gave that list before."""
    same = batch.federation.batches.filter(source=batch.source, list_code=batch.list_code)
    earlier = same.filter(replaced_by=None).first()
    batch.count, batch.origin_id = len(games), (earlier.origin_id or earlier.pk) if earlier else None
    batch.save()
    rows = [copy(game) for game in games]
    for row in rows:
        row.pk, row.batch = None, batch
    LedgerGame.objects.bulk_create(rows)
    if earlier:
        Batch.objects.filter(pk=earlier.pk).update(replaced_by=batch)
    return batch


def add_corrected_version(batch: Batch, games: Sequence[LedgerGame]) -> Batch:
    shared = ("federation", "kind", "list_code", "source", "title", "url", "event_class", "last_day")
    version = Batch(**{name: getattr(batch, name) for name in shared})
    version.as_reported_id = batch.as_reported_id or batch.pk
    return add_version(version, games)


def trace(actor: User, batch: Batch, before: int) -> None:
    """Starts the job that says whose published ratings have moved since the mark `before`."""
    lists = Edition.objects.filter(rating_list__code=batch.list_code, published_at__isnull=False)
    if batch.origin_id and lists.filter(mark__gte=batch.origin_id).exists():
        trace_correction.start(actor, batch, batch_id=batch.pk, before=before)


def alike(games: Sequence[LedgerGame], correction: GameCorrection, merges: Mapping[int, int]) -> list[int]:
    """The places of the games that it could be about, or for an added game those between the same two."""
    wanted = Outcome(*(correction.old or correction.new or ())).merged(merges)
    outcomes = enumerate(Outcome.of(game).merged(merges) for game in games)
    if correction.old:
        return [place for place, each in outcomes if each == wanted]
    return [place for place, each in outcomes if {*each[:2]} == {*wanted[:2]}]


def with_correction(
    games: Sequence[LedgerGame], correction: GameCorrection, merges: Mapping[int, int]
) -> list[LedgerGame] | None:
    """None if the games are no longer what the officer corrected."""
    places, result = alike(games, correction, merges), list(games)
    if len(places) != correction.alike:
        return None
    place = places[correction.place] if correction.old else len(games)
    day = result.pop(place).day if correction.old else correction.day
    if correction.new:
        new = Outcome(*correction.new)
        ratings = {each.white_id: each.white_rating for each in games}
        ratings |= {each.black_id: each.black_rating for each in games}
        game = LedgerGame(day=day, white_id=new.white, white_halves=new.white_halves)
        game.black_id, game.black_halves = new.black, new.black_halves
        game.white_rating, game.black_rating = ratings.get(new.white), ratings.get(new.black)
        result.insert(place, game)
    return result


def standing_corrections(batch: Batch) -> list[GameCorrection]:
    return list(batch.federation.game_corrections.filter(source=batch.source, undone_at=None).order_by("pk"))


def corrected_games(
    reported: Batch, corrections: Sequence[GameCorrection]
) -> tuple[list[LedgerGame], set[int]]:
    """With the keys of the corrections that fit. None fits a report that has been taken back."""
    games, applied = list(reported.games.order_by("pk")), set[int]()
    if not games and not reported.source.startswith(SINGLE_GAME):
        return games, applied
    merges = merges_at(reported.federation)
    for correction in corrections:
        if (changed := with_correction(games, correction, merges)) is not None:
            games = changed
            applied.add(correction.pk)
    return games, applied


def apply_corrections(actor: User, reported: Batch) -> Batch:
    """To a report that has just been recorded. Where it has changed the same game itself, the report wins."""
    if not (corrections := standing_corrections(reported)):
        return reported
    games, applied = corrected_games(reported, corrections)
    batch = add_corrected_version(reported, games) if applied else reported
    note_applied(actor, batch)
    return batch


def note_applied(actor: User, batch: Batch) -> None:
    """A correction is in force while it fits on any of the event's lists."""
    corrections, applied = standing_corrections(batch), set[int]()
    for each in batch.federation.batches.filter(source=batch.source, replaced_by=None):
        applied |= corrected_games(each.as_reported or each, corrections)[1]
    for correction in corrections:
        if correction.is_applied != (correction.pk in applied):
            correction.is_applied = not correction.is_applied
            correction.save(update_fields=["is_applied"])
            summary = (
                _("A corrected game of %(title)s applies again", title=batch.title)
                if correction.is_applied
                else _(
                    "The report of %(title)s has changed, and replaces a corrected game", title=batch.title
                )
            )
            log(actor, batch.federation, summary, reason=correction.reason)
