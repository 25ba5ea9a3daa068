"""What speaks against merging two records."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from django.db.models import Q, QuerySet
from django.dispatch import Signal

from config.core.text import Text, _
from ratings.ledger.merging import records_of
from ratings.ledger.models import Batch, LedgerGame, Person
from ratings.rules.identity import differences_between

# Entries and claims are a layer above. It is sent with `one` and `other`, the keys of each side's records,
# and a receiver answers with a list of doubts.
comparing_records = Signal()

HAVE_MET = _("These two have played each other, so they are not one person.")


class Doubt(NamedTuple):
    text: Text
    is_proof: bool = False  # They cannot be one person. Any other doubt is for the officer to judge.


def doubts_about(kept: Person, duplicate: Person) -> list[Doubt]:
    one, other = records_of(kept), records_of(duplicate)
    found = list(map(Doubt, differences_between(kept.identity, duplicate.identity)))
    if kept.sex and duplicate.sex and kept.sex != duplicate.sex:
        found.append(Doubt(_("One is male, and the other is female.")))
    found += _from_the_ledger(one, other)
    for _receiver, answer in comparing_records.send(Person, one=one, other=other):
        found += cast(list[Doubt], answer)
    return list({str(each.text): each for each in found}.values())


def both_in(event: object) -> Doubt:
    return Doubt(_("Both are players of %(event)s.", event=event))


def _from_the_ledger(one: list[int], other: list[int]) -> Iterator[Doubt]:
    def games_of(keys: list[int]) -> QuerySet[LedgerGame]:
        return LedgerGame.objects.filter(Q(white__in=keys) | Q(black__in=keys), batch__replaced_by=None)

    if (games_of(one) & games_of(other)).exists():
        yield Doubt(HAVE_MET, is_proof=True)
    shared = Batch.objects.filter(pk__in=games_of(one).values("batch"))
    shared = shared.filter(pk__in=games_of(other).values("batch")).order_by("pk")
    yield from map(both_in, shared.values_list("title", flat=True))
