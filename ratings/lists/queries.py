"""Looking people up in the imported lists."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db.models import Q

from ratings.lists.models import ListedPlayer, ListImport, SearchKey
from ratings.rules.deadlines import list_in_force
from ratings.rules.names import name_key, spellings
from ratings.rules.people import parse_fide_id
from ratings.rules.time_control import FideList

SHORTEST_SEARCH = 3
MATCHES_SHOWN = 10
_CANDIDATES = 150  # For each word typed. Of a commoner name, one must type more.


class Standing(NamedTuple):
    """A person with the rating that applies to them."""

    person: ListedPlayer
    rating: int | None
    k_factor: int | None  # None: the list gives none.
    source: str


@dataclass(frozen=True)
class ListInForce:
    """The imported list that serves a day, or the nearest that is held."""

    fide_list: FideList
    wanted_month: date
    state: ListImport
    standard: ListImport | None

    @property
    def is_exact(self) -> bool:
        return self.state.month == self.wanted_month

    def standings(self, ids: Collection[int]) -> dict[int, Standing]:
        listed = people_in(self.state, ids)
        on_standard = listed if self.standard == self.state else people_in(self.standard, ids)
        # A single list lacks the unrated, and any list those whose ID is newer.
        people = people_known(set(ids) - listed.keys() - on_standard.keys()) | on_standard | listed
        return {
            number: self._standing(person, number in listed, on_standard.get(number))
            for number, person in people.items()
        }

    def _standing(self, person: ListedPlayer, is_listed: bool, on_standard: ListedPlayer | None) -> Standing:
        rating, k_factor = person.rating_on(self.fide_list) if is_listed else (None, None)
        if not rating and self.standard and on_standard and on_standard.standard:
            # Rapid and Blitz 7.2.1. FIDE does not say which K; ours is that of someone new to the list.
            rating = on_standard.standard
            return Standing(
                person, rating, 10 if rating >= 2400 else 40, f"standard {self.standard.month:%Y-%m}"
            )
        return Standing(person, rating, k_factor, f"{self.fide_list} {self.state.month:%Y-%m}")


def _state(fide_list: FideList, month: date) -> ListImport | None:
    held = ListImport.objects.filter(Q(single_list="") | Q(single_list=fide_list), is_complete=True)
    return (
        held.filter(month__lte=month).order_by("month", "id").last() or held.order_by("month", "-id").first()
    )


def list_for(fide_list: FideList, day: date) -> ListInForce | None:
    month = list_in_force(day)
    state = _state(fide_list, month)
    standard = state if fide_list is FideList.STANDARD else _state(FideList.STANDARD, month)
    return ListInForce(fide_list, month, state, standard) if state else None


def newest_state() -> ListImport | None:
    return ListImport.objects.filter(is_complete=True).order_by("month", "id").last()


def last_import_id() -> int | None:
    """It changes with every import, also of an earlier month."""
    return ListImport.objects.filter(is_complete=True).order_by("id").values_list("id", flat=True).last()


def people_known(ids: Collection[int]) -> dict[int, ListedPlayer]:
    """As the newest list that has them says: the last combined one, or a single list since."""
    people: dict[int, ListedPlayer] = {}
    consulted = set()
    for state in ListImport.objects.filter(is_complete=True).order_by("-month", "-id") if ids else ():
        if state.single_list not in consulted:
            consulted.add(state.single_list)
            people |= people_in(state, set(ids) - people.keys())
        if not state.single_list:
            break
    return people


def people_in(state: ListImport | None, ids: Collection[int]) -> dict[int, ListedPlayer]:
    if state is None:
        return {}
    rows, wanted = ListedPlayer.objects.filter(since__lte=state.pk, until__gt=state.pk), sorted(ids)
    if state.single_list:  # The others were only carried over from earlier imports.
        rows = rows.exclude(**{state.single_list: 0})
    chunks = (wanted[start : start + 900] for start in range(0, len(wanted), 900))
    return {person.fide_id: person for chunk in chunks for person in rows.filter(fide_id__in=chunk)}


def search(text: str, source: ListInForce) -> list[Standing]:
    """By ID, or by the beginnings of a name's words in any order. Whole words rank first, then ratings."""
    if fide_id := parse_fide_id(text.strip()):
        return list(source.standings([fide_id]).values())
    typed = [spelling.split()[:5] for spelling in spellings(text)]
    ids = {number for words in typed for word in words for number in _ids_starting_with(word, words)}
    ranked = []
    for standing in source.standings(ids).values():
        held = name_key(standing.person.name).split()
        if matching := [words for words in typed if _begin_words_of(words, held)]:
            whole = max(sum(word in held for word in words) for words in matching)
            ranked.append(((-whole, -(standing.rating or 0), standing.person.name), standing))
    return [standing for _rank, standing in sorted(ranked, key=lambda pair: pair[0])[:MATCHES_SHOWN]]


def _ids_starting_with(word: str, words: list[str]) -> Iterable[int]:
    if len(word) < 2 or len("".join(words)) < SHORTEST_SEARCH:
        return ()
    # A range and not `startswith`, which SQLite answers by scanning the table. "{" follows "z".
    keys = SearchKey.objects.filter(key__gte=word, key__lt=word + "{").order_by("key")
    for other in set(words) - {word}:
        keys = keys.filter(key__contains=f" {other}")
    return keys.values_list("fide_id", flat=True)[:_CANDIDATES]


def _begin_words_of(words: list[str], held: list[str]) -> bool:
    return all(any(each.startswith(word) for each in held) for word in words)


def namesakes(names: Collection[str], source: ListInForce) -> dict[str, list[Standing]]:
    """Those of exactly each name, whichever way round it is, for a whole sheet at once."""
    keys = {
        name: {
            key for parts in (name.split(","), name.split(",")[::-1]) for key in spellings(" ".join(parts))
        }
        for name in names
    }
    wanted, ids = sorted(set[str]().union(*keys.values())), dict[str, set[int]]()
    for start in range(0, len(wanted), 900):
        for key, fide_id in SearchKey.objects.filter(key__in=wanted[start : start + 900]).values_list(
            "key", "fide_id"
        ):
            ids.setdefault(key, set()).add(fide_id)
    found = source.standings(set[int]().union(*ids.values()))
    return {
        name: [
            found[n]
            for key in keys[name]
            for n in ids.get(key, ())
            if n in found and name_key(found[n].person.name) == key
        ]
        for name in names
    }
