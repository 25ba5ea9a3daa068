"""Finding people by name. Whoever plays only in events outside the calendar is not found."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import OuterRef, Q, Subquery, TextField, Value
from django.db.models.functions import Coalesce, Concat

from ratings.ledger.models import Person
from ratings.rules.names import name_key, spellings
from tournaments.people import public
from tournaments.people.groups import groups_of

MOST_FOUND = 500
_MOST_WORDS = 6


class Found(NamedTuple):
    id: int
    name: str


class Matches(NamedTuple):
    people: list[Found]  # Those who match whole words come first.
    has_more: bool = False


def find_people(text: str) -> Matches:
    """Every word in any order, with or without accents and apostrophes. No text matches everyone."""
    typed = [spelling.split()[:_MOST_WORDS] for spelling in spellings(text) if spelling or not text.strip()]
    if not typed:
        return Matches([])
    named = _candidates(typed)
    if (has_more := len(named) > MOST_FOUND) and text.strip():  # Li must not be lost among the Olivers.
        named |= _candidates([[f" {word} " for word in words] for words in typed])
    ranked = []
    for person_id, name in named.items():
        key = name_key(name)
        if matching := [words for words in typed if all(word in key for word in words)]:
            whole = max(len(set(words) & set(key.split())) for words in matching)
            ranked.append((-whole, key, person_id))
    groups, found = groups_of(named), dict[int, Found]()
    for _whole, _key, person_id in sorted(ranked):
        group = groups[person_id]
        if group.is_searchable and group.key not in found:
            found[group.key] = Found(group.current_id, named[person_id])
    return Matches(list(found.values())[:MOST_FOUND], has_more)


def _candidates(typed: list[list[str]]) -> dict[int, str]:
    """Each one's public name, which may differ from the one that matched."""
    people = Person.objects.alias(spaced=Concat(Value(" "), "name_key", Value(" "), output_field=TextField()))
    wanted = Q()
    for words in typed:
        wanted |= Q(
            *(Q(spaced__contains=word) if " " in word else Q(name_key__contains=word) for word in words)
        )
    return public.names_of(people.filter(wanted, is_searchable=True), listed_only=True, most=MOST_FOUND + 1)


def described(people: Sequence[Found]) -> list[tuple[Found, list[str]]]:
    """With what tells namesakes apart: the club, and the latest event."""
    entries = (
        public.entries(listed_only=True).filter(person=OuterRef("pk")).order_by("-tournament__start_date")
    )
    rows = public.listed_rows().filter(person=OuterRef("pk")).order_by("-edition__day")
    found = Person.objects.filter(pk__in=[each.id for each in people]).values_list(
        "pk",
        Coalesce(Subquery(rows.values("club")[:1]), Subquery(entries.values("club")[:1])),
        Coalesce(
            Subquery(entries.values("tournament__event__name")[:1]),
            Subquery(rows.values("edition__rating_list__name")[:1]),
        ),
    )
    hints = {row[0]: list(filter(None, row[1:])) for row in found}
    return [(each, hints.get(each.id, [])) for each in people]
