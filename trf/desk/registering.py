"""Gives each player of an accepted report a registered person. Call it all with the federation locked."""

from collections.abc import Sequence

from config.core.models import User
from ratings.ledger.models import Person
from ratings.ledger.people import Register, change_person, separate_people
from tournaments.models import ReportingPeriod
from tournaments.players.linking import set_people
from trf.desk.matching import Line, Matching
from trf.desk.models import PlayerMatch

_NO_ID = {"fide_id": None, "national_id": ""}


def own_match(period: ReportingPeriod, line: Line) -> PlayerMatch:
    """The row in which this period keeps what becomes of that line. It is not saved yet."""
    row = line.earlier if line.earlier and line.earlier.period_id == period.pk else PlayerMatch(period=period)
    row.mark, row.name_mark, row.is_waiting = line.mark, line.name_mark, False
    return row


def release(actor: User, row: PlayerMatch) -> None:
    """The match was wrong, so the person loses the IDs and the entries that it brought them."""
    _take_ids(actor, row, list(row.given))
    if row.entered and row.entered.merged_into_id and row.entered.merged_into_id == row.person_id:
        separate_people(actor=actor, duplicate=row.entered)


def _take_ids(actor: User, row: PlayerMatch, names: Sequence[str]) -> None:
    if names and row.person_id:
        person = Person.objects.get(pk=row.person_id).survivor
        given = {name: row.given.pop(name) for name in names}
        lost = {name: _NO_ID[name] for name in names if getattr(person, name) == given[name]}
        change_person(actor=actor, person=person, particulars=lost)


def register_players(actor: User, matching: Matching) -> dict[int, Person]:
    """The record for each start number's games. The undecided get none, and are noted as waiting."""
    period, federation = matching.period, matching.period.tournament.event.federation
    lines = [line for line in matching.lines.values() if not line.is_undecided]
    rows = [own_match(period, line) for line in lines]
    for line, row in zip(lines, rows, strict=True):
        _withdraw_outdated(actor, line, row)
    seen = [line.seen for line in lines]
    register = Register(federation, seen)
    register.load(line.person.pk for line in lines if line.person)
    confirmed, before = {}, []
    for place, (line, row) in enumerate(zip(lines, rows, strict=True)):
        found = register.record_of(line.seen)
        is_entered = found is not None and not found.survivor.is_registered
        if line.person:
            confirmed[place] = line.person.pk
            row.entered = found.survivor if found and is_entered else row.entered
        elif found and not is_entered:  # The officer has said that the holder of this ID is someone else.
            confirmed[place] = federation.people.create(name=line.seen.name, is_registered=False).pk
        known = register.stored[line.person.pk] if line.person else None
        before.append({name: known and getattr(known, name) for name in _NO_ID})
    records = register.records_for(seen, confirmed)
    for place, (line, row) in enumerate(zip(lines, rows, strict=True)):
        person = records[place].survivor
        if records[place] == row.entered:  # Undoing that merge must not register a second person.
            records[place] = person
        for name in _NO_ID:
            value = getattr(line.seen, name)
            if value and not before[place][name] and not getattr(person, name) and row.entered:
                _hand_on(person, row.entered, name, value)
            if value and not before[place][name] and getattr(person, name) == value:
                row.given[name] = value
        row.person, row.is_decided, row.is_recorded = person, line.is_decided, True
    rows += [PlayerMatch(period=period, mark=line.mark, is_waiting=True) for line in matching.undecided]
    _store(period, rows)
    set_people({line.entry: each.survivor for line, each in zip(lines, records, strict=True) if line.entry})
    return {line.player.number: each for line, each in zip(lines, records, strict=True)}


def _withdraw_outdated(actor: User, line: Line, row: PlayerMatch) -> None:
    if row.person and row.person.survivor != line.person:
        release(actor, row)
    _take_ids(
        actor,
        row,
        [name for name, old in row.given.items() if getattr(line.seen, name) not in (old, None, "")],
    )
    if row.entered and not row.entered.merged_into_id and line.is_decided:  # The entry's own person again.
        line.seen.pk = row.entered.pk


def _hand_on(person: Person, entered: Person, name: str, value: object) -> None:
    """The register leaves out an ID that another record holds, but that record is now this person."""
    is_national = name == "fide_id" and str(value) == person.national_id.lstrip("0")
    if getattr(entered, name) == value and entered.survivor == person and not is_national:
        setattr(person, name, value)
        person.save(update_fields=[name])


def _store(period: ReportingPeriod, rows: list[PlayerMatch]) -> None:
    """Rows about the players of other versions stay: a later version may have them again."""
    period.matches.filter(is_waiting=True).delete()
    period.matches.filter(pk__in=[row.pk for row in rows if row.pk]).delete()
    for row in rows:
        row.pk = None
    PlayerMatch.objects.bulk_create(rows, batch_size=1000)
