"""What a merge keeps of two records, and how it is taken back. The services are in `people`."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db.models import Q

from ratings.federations.models import Federation
from ratings.ledger.models import Batch, LedgerGame, Merge, Person, RatingList, StartingRating, UndoneMerge
from ratings.rules.names import name_key

# The record that stays keeps its IDs, and the other's IDs go on finding the person.
IDS = ("national_id", "fide_id")
CHOSEN = (
    *("name", "birth_year", "sex", "nationality", "club", "next_club", "league_club"),
    *("is_member", "left_on", "lives_abroad"),
)


class Question(NamedTuple):
    """Something in which the two records differ."""

    key: str  # A field, or "rating-" and a list's code.
    kept: Any  # The field's value, or the starting ratings.
    duplicate: Any
    is_from_duplicate: bool  # The usual answer.
    rating_list: RatingList | None = None


def records_of(person: Person) -> list[int]:
    """Their own key, and those of everyone merged into them."""
    keys = latest = [person.pk]
    while latest := list(Person.objects.filter(merged_into__in=latest).values_list("pk", flat=True)):
        keys = keys + latest
    return keys


def dropped_at(federation: Federation, mark: int | None = None) -> set[int]:
    """The starting ratings that merges had set aside."""
    merges = Merge.objects.filter(batch__federation=federation)
    if mark is None:
        merges = merges.filter(undone_by=None)
    else:
        merges = merges.filter(Q(undone_by=None) | Q(undone_by__gt=mark), batch__lte=mark)
    return {key for keys in merges.values_list("dropped_ratings", flat=True) for key in keys}


def starting_ratings(person: Person, rating_list: RatingList) -> list[StartingRating]:
    loaded = StartingRating.objects.filter(person__in=records_of(person), batch__list_code=rating_list.code)
    return list(loaded.exclude(pk__in=dropped_at(person.federation)).select_related("batch").order_by("pk"))


def questions(kept: Person, duplicate: Person) -> list[Question]:
    asked = []
    for name in CHOSEN:
        own, other = getattr(kept, name), getattr(duplicate, name)
        if own != other:
            # What was typed into an entry form says nothing of membership.
            is_trusted = duplicate.is_registered or not kept.is_registered or name != "is_member"
            asked.append(Question(name, own, other, not own and is_trusted))
    for rating_list in kept.federation.rating_lists.all():
        own, other = starting_ratings(kept, rating_list), starting_ratings(duplicate, rating_list)
        if own or other:
            rows = kept.rows.filter(edition__in=rating_list.published).values_list("state", flat=True)
            is_rated = bool(own) or any(state[0] for state in rows)
            asked.append(Question(f"rating-{rating_list.code}", own, other, not is_rated, rating_list))
    return asked


def decide(
    kept: Person, duplicate: Person, from_duplicate: Mapping[str, bool]
) -> tuple[dict[str, Any], list[StartingRating]]:
    """The kept person's new particulars, and the starting ratings that no longer count."""
    values = {name: getattr(kept, name) or getattr(duplicate, name) for name in IDS}
    if str(values["fide_id"]) == values["national_id"].lstrip("0"):  # It stood in the wrong column.
        values["fide_id"] = None
    dropped = []
    for each in questions(kept, duplicate):
        is_taken = from_duplicate.get(each.key, each.is_from_duplicate)
        if each.rating_list:
            dropped += each.kept if is_taken else each.duplicate
        elif is_taken:
            values[each.key] = each.duplicate
    return values, dropped


def join(kept: Person, duplicate: Person, values: Mapping[str, Any], dropped: list[int]) -> None:
    values = {
        **values,
        "is_registered": kept.is_registered or duplicate.is_registered,
        "is_searchable": kept.is_searchable and duplicate.is_searchable,
    }
    changes = {name: (getattr(kept, name), new) for name, new in values.items() if getattr(kept, name) != new}
    batch = kept.federation.batches.create(kind=Batch.Kind.MERGE, title=duplicate.name)
    Merge.objects.create(batch=batch, kept=kept, changes=changes, dropped_ratings=dropped)
    duplicate.merged_into, duplicate.merged_by = kept, batch
    duplicate.save(update_fields=["merged_into", "merged_by"])
    vars(kept).update(values)
    kept.name_key = name_key(kept.name)
    kept.save()


def part(kept: Person, duplicate: Person) -> None:
    batch = kept.federation.batches.create(kind=Batch.Kind.MERGE, title=duplicate.name)
    merged_by = duplicate.merged_by
    assert merged_by, "A merged person has the batch that merged them."
    UndoneMerge.objects.create(person=duplicate, merged_into=kept, merged_by=merged_by, undone_by=batch)
    if merge := Merge.objects.filter(batch=merged_by).first():
        merge.undone_by = batch
        merge.save()
        _restore(kept, merge)
    else:  # Release 1 did not note what it handed on. Two people cannot share an ID.
        kept.national_id = "" if kept.national_id == duplicate.national_id else kept.national_id
        kept.fide_id = None if kept.fide_id == duplicate.fide_id else kept.fide_id
    duplicate.merged_into = duplicate.merged_by = None
    duplicate.save()
    for person in (kept, duplicate):
        person.is_registered = person.is_registered or _is_in_the_ledger(person)
        person.name_key = name_key(person.name)
        person.save()


def _restore(kept: Person, merge: Merge) -> None:
    later = list(Merge.objects.filter(kept=kept, undone_by=None, pk__gt=merge.pk).order_by("pk"))
    for name, (before, after) in merge.changes.items():
        read = Person._meta.get_field(name).to_python  # type: ignore[union-attr]
        if following := next((each for each in later if name in each.changes), None):
            if following.changes[name][0] == after:  # Undoing that one must not bring this one's value back.
                following.changes[name][0] = before
                following.save()
        elif getattr(kept, name) == read(after) and not kept.is_anonymised:
            setattr(kept, name, read(before))


def _is_in_the_ledger(person: Person) -> bool:
    keys = records_of(person)
    games = LedgerGame.objects.filter(Q(white__in=keys) | Q(black__in=keys), batch__kind=Batch.Kind.GAMES)
    return games.exists() or StartingRating.objects.filter(person__in=keys).exists()
