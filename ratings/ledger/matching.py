"""Who in a federation's records is meant by someone in a report or a sheet. Nothing here writes."""

from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple

from django.db.models import Q

from config.core.text import Text, _
from ratings.federations.models import Federation
from ratings.ledger.models import LedgerGame, Person
from ratings.rules.identity import Evidence, Identity, Index, compare
from ratings.rules.names import spellings

_MOST_TO_FILTER_BY = 2000  # For more people than that, reading everyone is quicker.
_MOST_WORDS = 20  # The same for the words of names.
_MOST_CANDIDATES = 5


class Candidate(NamedTuple):
    person: Person
    reason: Text
    evidence: Evidence


class Lookup(NamedTuple):
    person: Person | None = None  # The registered person who is matched.
    reason: Text | None = None
    candidates: Sequence[Candidate] = ()  # Otherwise those who may be the same, the best first.
    likely: Person | None = None  # The only one of them with exactly this name and year of birth, or number.

    @property
    def is_new(self) -> bool:
        return not self.person and not self.candidates


class Finder:
    """Someone seen is an unsaved `Person`, with the key of their entry's person if they have one."""

    def __init__(
        self, federation: Federation, wanted: Iterable[Person], source: str = "", *, anyone: bool = False
    ) -> None:
        """It knows again those whom `source` named before. `anyone` also suggests the unregistered."""
        self.federation, self._wanted, self._anyone = federation, list(wanted), anyone
        self.stored: dict[int, Person] = {}  # One object for each row, so that a change is seen everywhere.
        self._by_id = Index[Person](similar=False)
        people = federation.people.exclude(national_id="", fide_id=None).order_by("id")
        if len(self._wanted) <= _MOST_TO_FILTER_BY:
            people = people.filter(
                Q(national_id__in={each.identity.number for each in self._wanted} - {""})
                | Q(fide_id__in={each.fide_id or 0 for each in self._wanted})
            )
        for person in self._keep(people):
            self.learn(person)
        self.load(each.pk for each in self._wanted if each.pk)
        games = (
            LedgerGame.objects.filter(batch__federation=federation, batch__source=source) if source else None
        )
        pairs = games.values_list("white", "black").distinct() if games is not None else ()
        earlier = self.load({key for pair in pairs for key in pair})
        self._earlier = Index((each.identity, each) for each in earlier)

    def load(self, keys: Iterable[int]) -> list[Person]:
        wanted = sorted(set(keys))
        self._keep(self.federation.people.in_bulk(set(wanted) - self.stored.keys()).values())
        return [self.stored[key] for key in wanted if key in self.stored]

    def _keep(self, people: Iterable[Person]) -> list[Person]:
        kept = [self.stored.setdefault(each.pk, each) for each in people]
        if merged := [(each, each.merged_into_id) for each in kept if each.merged_into_id]:
            self.load(key for _each, key in merged)
            for each, key in merged:
                each.merged_into = self.stored[key]
        return kept

    def learn(self, person: Person) -> None:
        if person.national_id or person.fide_id:
            self._by_id.add(person.identity, person)

    def holders(self, identity: Identity) -> list[Person]:
        """The registered first. A merged record comes before the one that took its ID over."""
        found = [each for each in self._by_id.candidates(identity) if each.verdict.is_by_id]
        found.sort(
            key=lambda each: (
                not each.thing.survivor.is_registered,
                -each.verdict.evidence,
                not each.thing.merged_into_id,
            )
        )
        return [each.thing for each in found]

    def record_of(self, seen: Person) -> Person | None:
        """The row that is theirs without anyone's decision. It may be merged or unregistered."""
        linked = self.stored.get(seen.pk)
        if linked and linked.survivor.is_registered:
            return linked
        return next(iter(self.holders(seen.identity)), None) or linked or self._named_before(seen)

    def _named_before(self, seen: Person) -> Person | None:
        """A corrected report has the people of its earlier version, unless a name fits two."""
        found = self._earlier.candidates(seen.identity)
        best = [each for each in found if each.verdict.evidence == found[0].verdict.evidence]
        if len({each.thing.survivor.pk for each in best}) != 1:
            return None
        rivals = self._seen.candidates(best[0].thing.identity)
        is_best = [each.thing is seen for each in rivals if each.verdict.evidence >= best[0].verdict.evidence]
        return best[0].thing if is_best == [True] else None

    @cached_property
    def _seen(self) -> Index[Person]:
        return Index((each.identity, each) for each in self._wanted)

    @cached_property
    def _by_name(self) -> Index[Person]:
        """Of those who share a surname with someone wanted, in whichever order that name was written."""
        wanted = self._wanted
        if len(wanted) <= _MOST_TO_FILTER_BY:  # A report's players are mostly found by their IDs.
            wanted = [each for each in wanted if not self._known(each)]
        words = {word for each in wanted for name in spellings(each.name) for word in name.split()}
        named = self.federation.people.filter(is_anonymised=False)
        if 0 < len(words) <= _MOST_WORDS:
            named = named.filter(reduce(or_, (Q(name_key__startswith=word) for word in words)))
        names = named.values_list("pk", "name_key")
        people = self.load(key for key, name in names if name.partition(" ")[0] in words)
        return Index((each.identity, each) for each in people if self._anyone or each.survivor.is_registered)

    def _known(self, seen: Person) -> Person | None:
        row = self.record_of(seen)
        return row if row and (self._anyone or row.survivor.is_registered) else None

    def look_up(self, seen: Person) -> Lookup:
        if row := self._known(seen):
            verdict = compare(seen.identity, row.identity)
            reason = verdict.reason if verdict.is_by_id else _("They were matched earlier.")
            return Lookup(row.survivor, reason)
        found: dict[Person, Candidate] = {}
        for person, verdict in self._by_name.candidates(seen.identity):
            found.setdefault(person.survivor, Candidate(person.survivor, verdict.reason, verdict.evidence))
        least = Evidence.NAME_AND_YEAR if seen.birth_year else Evidence.NAME
        exact = [each.person for each in found.values() if each.evidence >= least]
        likely = exact[0] if len(exact) == 1 else None
        return Lookup(candidates=list(found.values())[:_MOST_CANDIDATES], likely=likely)

    def look_up_all(self, seen: Iterable[Person]) -> list[Lookup]:
        return list(map(self.look_up, seen))
