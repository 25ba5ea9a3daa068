"""Links the stored entries by ID. Everyone else becomes an unregistered person, to be matched by name."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations

from ratings.rules.identity import Identity, names_agree
from ratings.rules.names import name_key


def link_entries(apps: Apps, _editor: object) -> None:
    entry_model, person_model = apps.get_model("players", "Entry"), apps.get_model("ledger", "Person")
    unlinked = entry_model.objects.filter(person=None)
    for federation_id in set(unlinked.values_list("tournament__event__federation", flat=True)):
        by_number, by_fide_id, new = dict[str, Any](), dict[int | None, Any](), []
        people = person_model.objects.filter(federation=federation_id).order_by("pk")
        for person in sorted(people, key=lambda each: bool(each.merged_into_id)):
            by_number.setdefault(person.national_id, person)
            by_fide_id.setdefault(person.fide_id, person)
        entries, chosen = (
            list(unlinked.filter(tournament__event__federation=federation_id).order_by("pk")),
            [],
        )
        for entry in entries:
            name = f"{entry.family_name}, {entry.given_name}" if entry.given_name else entry.family_name
            seen = Identity(name, entry.fide_id, entry.national_id)
            number, fide_id = seen.number[:20], seen.fide_id
            person = _holder(seen, [number and by_number.get(number), fide_id and by_fide_id.get(fide_id)])
            if person is None:
                person = person_model(
                    federation_id=federation_id,
                    name=name,
                    name_key=name_key(name),
                    birth_year=entry.birth_year,
                    sex=entry.sex,
                    nationality=entry.federation,
                    club=entry.club,
                    is_member=False,
                    is_registered=False,
                )
                new.append(person)
            if person.pk is None:  # Those whom the ledger knows stay as they are.
                if number and not person.national_id and number not in by_number:
                    person.national_id, by_number[number] = number, person
                if fide_id and not person.fide_id and fide_id not in by_fide_id:
                    person.fide_id, by_fide_id[fide_id] = fide_id, person
            chosen.append(person)
        person_model.objects.bulk_create(new, batch_size=2000)
        for entry, person in zip(entries, chosen, strict=True):
            entry.person_id = person.pk
        entry_model.objects.bulk_update(entries, ["person"], batch_size=500)


def _holder(seen: Identity, found: list[Any]) -> Any:
    """Another name with another FIDE ID is someone else, whose national ID is of another federation."""
    holders = [each for each in found if each]
    named = [each for each in holders if names_agree(seen, Identity(each.name))]
    others = [each for each in holders if not seen.fide_id or each.fide_id in (None, seen.fide_id)]
    return max(named or others, key=lambda each: each.is_registered, default=None)


class Migration(migrations.Migration):
    dependencies = [("players", "0004_match_decisions")]

    operations = [migrations.RunPython(link_entries, migrations.RunPython.noop)]
