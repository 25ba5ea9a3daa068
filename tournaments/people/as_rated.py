"""Officers' corrections of single games, laid over a player's games. The standings do not have them."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from operator import attrgetter

from django.db.models import QuerySet

from ratings.ledger.models import GameCorrection, Person
from ratings.ledger.versions import Outcome as Recorded
from tournaments.crosstable import Colour
from tournaments.people import public
from tournaments.people.appearances import BY_HALVES, Appearance, AsRated, OwnGame
from tournaments.people.groups import groups_of
from tournaments.people.tallies import HALVES

_Seen = tuple[int | None, Colour, int | None]  # The opponent's group, and the player's colour and halves.


def _standing(person_ids: Collection[int]) -> QuerySet[GameCorrection]:
    return GameCorrection.objects.filter(people__in=person_ids, is_applied=True, undone_at=None)


def with_emptied(
    appearances: list[Appearance], person_ids: Collection[int], *, listed_only: bool
) -> list[Appearance]:
    """Adds the reports in which all of the player's games were voided."""
    days = dict(_standing(person_ids).filter(old__isnull=False).values_list("source", "day"))
    if not days:
        return appearances
    found = {each.tournament_id or each.source for each in appearances}
    batches = public.batches(listed_only=listed_only).filter(source__in=days)
    emptied = {
        pk or source: Appearance(title, days[source], days[source], pk, source=source)
        for pk, source, title in batches.values_list("tournament_id", "source", "title")  # type: ignore[misc]
        if (pk or source) not in found
    }
    return sorted([*appearances, *emptied.values()], key=attrgetter("end", "start", "name"), reverse=True)


def add_corrections(appearances: Sequence[Appearance], person_ids: Collection[int]) -> None:
    if not (corrections := list(_standing(person_ids).distinct().order_by("pk"))):
        return
    by_source: dict[str, list[GameCorrection]] = defaultdict(list)
    for each in corrections:
        by_source[each.source].append(each)
    batches = public.batches().filter(source__in=by_source)
    tournament_of = dict(batches.values_list("source", "tournament_id"))  # type: ignore[misc]
    people = {game.opponent_id for each in appearances for game in each.games if game.opponent_id}
    people |= {key for each in corrections for key in (*(each.old or ())[:2], *(each.new or ())[:2])}
    groups = {key: group.key for key, group in groups_of(people).items()}
    for source, tournament_id in tournament_of.items():
        for appearance in appearances:
            is_meant = (
                appearance.tournament_id == tournament_id if tournament_id else appearance.source == source
            )
            for each in by_source[source] if is_meant else ():
                old, new = (_as_seen(side, person_ids, groups) for side in (each.old, each.new))
                if appearance.entry_id and appearance.games:
                    _lay_over(appearance, each, old, new, groups)
                else:
                    _mark_corrected(appearance.games, each, new, groups)
                    if old and each.old and not (new and new[0] == old[0]):
                        appearance.added.append(_game_of(each, each.old, old)._replace(is_voided=True))


def _game_of(correction: GameCorrection, stored: list[int], seen: _Seen) -> OwnGame:
    opponent = stored[seen[1] is Colour.WHITE]
    name = public.names_of(Person.objects.filter(pk=opponent)).get(opponent, "")
    return OwnGame(seen[1], BY_HALVES[seen[2] or 0], opponent, name, day=correction.day)


def _as_seen(stored: list[int] | None, own: Collection[int], groups: Mapping[int, int]) -> _Seen | None:
    game = Recorded(*stored) if stored else None
    if game and game.white in own:
        return groups.get(game.black), Colour.WHITE, game.white_halves
    if game and game.black in own:
        return groups.get(game.white), Colour.BLACK, game.black_halves
    return None


def _places(games: Sequence[OwnGame], wanted: _Seen | None, groups: Mapping[int, int]) -> list[int]:
    def seen(game: OwnGame) -> _Seen:
        rated = game.as_rated or AsRated(game.colour, game.outcome)
        halves = None if rated.outcome is None else HALVES.get(rated.outcome)
        return groups.get(game.opponent_id or 0), rated.colour, halves

    return [place for place, game in enumerate(games) if seen(game) == wanted]


def _lay_over(
    appearance: Appearance,
    correction: GameCorrection,
    old: _Seen | None,
    new: _Seen | None,
    groups: Mapping[int, int],
) -> None:
    """After an upheld report of a wrong game, the game has the correction already, and so no longer fits."""
    games, played = appearance.games + appearance.added, len(appearance.games)
    places, is_kept = _places(games, old, groups), old and new and new[0] == old[0]
    if old:
        if len(places) != correction.alike:
            return
        game = games[places[correction.place]]
        rated = AsRated(new[1], BY_HALVES[new[2] or 0]) if new and is_kept else AsRated(game.colour, None)
        games[places[correction.place]] = game._replace(as_rated=rated)
    if new and correction.new and not is_kept:
        games.append(_game_of(correction, correction.new, new))
    appearance.games, appearance.added = games[:played], games[played:]


def _mark_corrected(
    games: list[OwnGame], correction: GameCorrection, new: _Seen | None, groups: Mapping[int, int]
) -> None:
    """The ledger's games are the corrected ones."""
    for place in [each for each in _places(games, new, groups) if games[each].day == correction.day][:1]:
        games[place] = games[place]._replace(is_corrected=True)
