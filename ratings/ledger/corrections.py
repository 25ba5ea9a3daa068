"""An officer adds, voids or corrects one game. The report and the tournament stay as they are."""

from dataclasses import dataclass
from datetime import date
from typing import Self
from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from config.core.changelog import differences, log
from config.core.errors import Refused
from config.core.models import User
from config.core.text import _
from ratings.federations.access import lock_federation
from ratings.federations.models import Federation
from ratings.ledger import versions
from ratings.ledger.effects import Effect, preview_games
from ratings.ledger.merging import records_of
from ratings.ledger.models import Batch, GameCorrection, LedgerGame, Person, RatingList
from ratings.ledger.people import merges_at, register_person
from ratings.ledger.versions import SINGLE_GAME, Outcome

RESULTS = {(2, 0): "1–0", (1, 1): "½–½", (0, 2): "0–1", (1, 0): "½–0", (0, 1): "0–½", (0, 0): "0–0"}
LONGEST_REASON = 500


@dataclass(frozen=True)
class Change:
    batch: Batch  # The event on one of its lists. Unsaved for a game outside any event.
    day: date
    game: LedgerGame | None  # None adds one.
    new: Outcome | None  # None voids the game.

    @classmethod
    def of_result(cls, game: LedgerGame, white_halves: int, black_halves: int) -> Self:
        return cls.replacing(game, Outcome(game.white_id, game.black_id, white_halves, black_halves))

    @classmethod
    def replacing(cls, game: LedgerGame, new: Outcome) -> Self:
        return cls(game.batch, game.day, game, new)

    @classmethod
    def voiding(cls, game: LedgerGame) -> Self:
        return cls(game.batch, game.day, game, None)

    @classmethod
    def adding(cls, to: Batch | RatingList, day: date, new: Outcome) -> Self:
        """To an event, or by itself to a list."""
        if isinstance(to, RatingList):
            # The pages translate this title.
            source, title = f"{SINGLE_GAME}{uuid4().hex}", _("Single game").template
            to = Batch(federation=to.federation, kind=Batch.Kind.GAMES, list_code=to.code, last_day=day)
            to.source, to.title = source, title
        return cls(to, day, None, new)


def find_game(source: str, white_id: int, black_id: int, day: date | None = None) -> LedgerGame | None:
    """None unless exactly one game in force fits."""
    white, black = (records_of(Person.objects.get(pk=key).survivor) for key in (white_id, black_id))
    games = LedgerGame.objects.filter(
        batch__source=source, batch__replaced_by=None, white__in=white, black__in=black
    )
    found = list((games.filter(day=day) if day else games).select_related("batch").order_by("pk"))
    fitting = [each for each in found if each.batch_id == found[0].batch_id]
    return fitting[0] if len(fitting) == 1 else None


def _checked(federation: Federation, change: Change) -> GameCorrection:
    batch, merges = change.batch, merges_at(federation)
    if batch.pk and not federation.batches.filter(pk=batch.pk, replaced_by=None).exists():
        raise Refused(_("The games of this event have changed meanwhile. Open the game again."))
    old, new = change.game and Outcome.of(change.game), change.new
    if new:
        if federation.people.filter(pk__in=new[:2]).count() != 2 or len({*new.merged(merges)[:2]}) != 2:
            raise Refused(_("Choose two different players of this federation."))
        if (new.white_halves, new.black_halves) not in RESULTS:
            raise Refused(_("That is not a possible result."))
        if old and old.merged(merges) == new.merged(merges):
            raise Refused(_("The game is recorded like that already."))
    if not old:
        if batch.pk and change.day > batch.last_day:
            raise Refused(
                _("That event ended on %(day)s. Choose a day on or before that date.", day=batch.last_day)
            )
        if change.day > timezone.localdate():
            raise Refused(_("That day has not come yet."))
    correction = GameCorrection(
        federation=federation, source=batch.source, title=batch.title, day=change.day, old=old, new=new
    )
    games = list(batch.games.order_by("pk")) if batch.pk else []
    places = versions.alike(games, correction, merges)
    correction.alike = len(places)
    correction.place = places.index(games.index(change.game)) if change.game else 0
    return correction


def _on_each_list(change: Change, correction: GameCorrection) -> list[tuple[Batch, list[LedgerGame]]]:
    """The event's games as they would be, wherever the correction fits."""
    federation, merges = correction.federation, merges_at(correction.federation)
    if not change.batch.pk:
        return [(change.batch, versions.with_correction([], correction, merges) or [])]
    changed = []
    for batch in federation.batches.filter(source=correction.source, replaced_by=None).order_by("pk"):
        games = versions.with_correction(list(batch.games.order_by("pk")), correction, merges)
        if games is not None and (batch.count or batch == change.batch):
            changed.append((batch, games))
    return changed


def _effects(correction: GameCorrection, changed: list[tuple[Batch, list[LedgerGame]]]) -> list[Effect]:
    federation, effects = correction.federation, []
    merges = merges_at(federation)
    shown = {merges.get(key, key) for key in _people_in(correction)}
    for batch, games in changed:
        if rating_list := federation.rating_lists.filter(code=batch.list_code).first():
            effects.append(preview_games(rating_list, batch, games, shown))
    return effects


def _people_in(correction: GameCorrection) -> set[int]:
    return {key for outcome in (correction.old, correction.new) if outcome for key in outcome[:2]}


def preview_change(federation: Federation, change: Change) -> list[Effect]:
    """On the federation's own lists. It refuses what `correct_game` would refuse."""
    correction = _checked(federation, change)
    return _effects(correction, _on_each_list(change, correction))


def described(outcome: list[int] | None) -> str:
    if not outcome:
        return ""
    white, black = (Person.objects.get(pk=key).survivor for key in outcome[:2])
    return f"{white} – {black} {RESULTS[outcome[2], outcome[3]]}"


def _store(actor: User, changed: list[tuple[Batch, list[LedgerGame]]]) -> None:
    for batch, games in changed:
        version = versions.add_corrected_version(batch, games)
        versions.trace(actor, version, before=version.pk - 1)


@transaction.atomic
def correct_game(*, actor: User, federation: Federation, change: Change, reason: str) -> GameCorrection:
    lock_federation(actor, federation)
    if not 0 < len(reason.strip()) <= LONGEST_REASON:
        raise Refused(_("Give a reason, of at most %(limit)s characters.", limit=LONGEST_REASON))
    correction = _checked(federation, change)
    changed = _on_each_list(change, correction)
    if not change.batch.pk:
        versions.add_version(change.batch, [])
    correction.reason = reason.strip()
    correction.save()
    correction.people.set(_people_in(correction))
    if change.batch.kind == Batch.Kind.GAMES:
        for person in correction.people.all():
            register_person(actor=actor, person=person.survivor)
    _store(actor, changed)
    if not correction.old:
        summary = _("Added a game to %(title)s", title=correction.title)
    elif not correction.new:
        summary = _("Voided a game of %(title)s", title=correction.title)
    else:
        summary = _("Corrected a game of %(title)s", title=correction.title)
    changes = differences({_("Game"): described(correction.old)}, {_("Game"): described(correction.new)})
    log(actor, federation, summary, changes=changes, reason=correction.reason)
    return correction


def _without(correction: GameCorrection) -> list[tuple[Batch, list[LedgerGame]]]:
    if correction.undone_at:
        raise Refused(_("That correction has been undone already."))
    changed = []
    for batch in correction.federation.batches.filter(source=correction.source, replaced_by=None):
        reported, standing = batch.as_reported or batch, versions.standing_corrections(batch)
        applied = versions.corrected_games(reported, standing)[1]
        games, left = versions.corrected_games(reported, [each for each in standing if each != correction])
        if applied - left - {correction.pk}:
            raise Refused(_("A later correction depends on this one. Undo that one first."))
        if correction.pk in applied:
            changed.append((batch, games))
    return changed


def preview_undoing(correction: GameCorrection) -> list[Effect]:
    return _effects(correction, _without(correction))


@transaction.atomic
def undo_correction(*, actor: User, correction: GameCorrection) -> None:
    lock_federation(actor, correction.federation)
    correction.refresh_from_db()
    changed = _without(correction)
    _store(actor, changed)
    correction.undone_at, correction.is_applied = timezone.now(), False
    correction.save()
    for batch, _games in changed[:1]:
        versions.note_applied(actor, batch)
    changes = differences({_("Game"): described(correction.new)}, {_("Game"): described(correction.old)})
    summary = _("Undid a correction to a game of %(title)s", title=correction.title)
    log(actor, correction.federation, summary, changes=changes)
