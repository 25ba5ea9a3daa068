"""From a sheet's rows to entries: matched against FIDE's list, previewed, and then all entered or none."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum

from django.db import transaction

from config.core.errors import Refused
from config.core.models import User
from config.core.roles import Action
from config.core.sheets.reading import Reading, Record
from config.core.text import Text, _, n_
from ratings.lists.queries import Standing, namesakes
from ratings.rules.identity import Identity, Index, names_agree
from ratings.rules.names import caseless, is_same_name, name_key
from tournaments.changes import lock_sections
from tournaments.crosstable import Birth
from tournaments.data.player_queries import list_of
from tournaments.data.players import Entry
from tournaments.data.round_queries import last_paired_round
from tournaments.entries.sheet import RESERVE
from tournaments.entries.sheet_cells import amount_in
from tournaments.entries.team_sheet import Seat, check_teams, team_key
from tournaments.entries.twins import Twins
from tournaments.models import Tournament
from tournaments.players.bulk import Addition, add_players
from tournaments.players.cautions import Cautions
from tournaments.players.clashes import Clashes
from tournaments.players.conditions import overbooked, terms_missed
from tournaments.players.half_byes import has_half_byes, second_half_bye, why_no_half_bye
from tournaments.players.national import with_national_ratings
from tournaments.players.person import Person
from tournaments.players.refresh import as_listed
from tournaments.teams.services import insert_squads

MAX_ENTRY_ROWS = 10_000
_PERSON_FIELDS = {each.name for each in fields(Person)}


class Match(StrEnum):
    NONE = ""
    BY_ID = "id"
    BY_NAME = "name"


@dataclass
class Row:
    number: int
    tournament: Tournament
    person: Person
    byes: Sequence[int]
    is_paid: bool | None  # None if its cell cannot be read.
    match: Match = Match.NONE
    listed: Standing | None = None
    takes_match: bool = False
    left_out: Text | None = None
    notes: list[Text] = field(default_factory=list)
    warnings: list[Text] = field(default_factory=list)  # The terms of entry that it misses.
    has_namesake: bool = False  # It is left out for that, unless the user keeps it.
    seat: Seat = field(default_factory=Seat)


def plan_rows(reading: Reading, default: Tournament, taken: Collection[int] | None) -> list[Row]:
    """Adds its problems to the reading.

    `taken` are the rows whose match by name is wanted; None: the sure ones.
    """
    if len(reading.records) > MAX_ENTRY_ROWS:
        raise Refused(
            n_(
                "A sheet of entries may have %(count)s row at most.",
                "A sheet of entries may have %(count)s rows at most.",
                count=MAX_ENTRY_ROWS,
            )
        )
    sections = {name_key(each.name): each for each in default.event.tournaments.all() if each.is_paired_here}
    rows = [_row(reading, record, sections, default) for record in reading.records]
    planned: list[Row] = []
    for tournament in sorted({row.tournament for row in rows}, key=lambda each: each.pk):
        own = [row for row in rows if row.tournament == tournament]
        if last_paired_round(tournament):
            raise Refused(
                _("%(name)s has been paired. Add late teams and players under Teams.", name=tournament)
                if tournament.has_teams
                else _(
                    "%(name)s has been paired. Add late entrants one by one, under Players.", name=tournament
                )
            )
        _match(reading, tournament, own, taken)
        _match_members(tournament, own)
        _find_twins(reading, tournament, own)
        _find_elsewhere(reading, tournament, own, planned)
        if tournament.has_teams:
            check_teams(reading, tournament, own)
        new = [row for row in own if not row.left_out]
        _check_terms(tournament, new)
        planned += new
        rounds = tournament.rounds.count() if tournament.pairing_system.allows_requested_byes else 0
        cautions, barred = Cautions(tournament), Twins[Entry]()
        for each in tournament.entries.filter(no_half_byes=True):
            barred.add(each, each)
        for row in own:
            row.notes += cautions.about(row.person)
            if len(row.byes) > 1 and not row.left_out and has_half_byes(tournament):
                row.notes.append(second_half_bye(row.person.name))
            if row.byes and row.left_out and (entry := barred.find(row.person)):
                row.left_out = why_no_half_bye(tournament, entry) or row.left_out
            if max(row.byes, default=0) > rounds and not tournament.has_teams:
                what = _("%(name)s gives no bye in round %(round)s.", name=tournament, round=max(row.byes))
                reading.complain("bye-impossible", row.number, "byes", what)
    return rows


def _row(reading: Reading, record: Record, sections: dict[str, Tournament], default: Tournament) -> Row:
    values, tournament = record.values, default
    if len(sections) > 1 and (named := values.get("section")):
        tournament = sections.get(name_key(named), default)
        if name_key(named) not in sections:
            names = ", ".join(each.name for each in sections.values())
            what = _("“%(name)s” is not one of the sections: %(names)s.", name=named, names=names)
            reading.complain("section-unknown", record.row, "section", what)
    person = Person(
        **{key: value for key, value in values.items() if key in _PERSON_FIELDS and key != "birth"}
    )
    if "birth" in values:
        person = replace(person, birth=Birth(*values["birth"]))
        if values["birth"][0] > tournament.start_date.year:
            reading.complain(
                "born-later", record.row, "birth", _("That is after the event. Write the year in full.")
            )
    if not tournament.fide_list:
        national = values.get("national_rating")
        person = replace(
            person,
            rating=(national or person.rating) if tournament.national_code else person.rating or national,
        )
    else:
        person = replace(person, second_rating=values.get("national_rating"))
    is_paid = _is_paid(reading, record, tournament)
    seat = Seat(values.get(team_key(reading), ""), values.get("board"))
    return Row(record.row, tournament, person, values.get("byes", ()), is_paid, seat=seat)


def _is_paid(reading: Reading, record: Record, tournament: Tournament) -> bool | None:
    row = reading.grid.rows[record.row - 1]
    cells = [cell for key, cell in zip(reading.keys, row, strict=False) if key == "is_paid" and cell]
    if not record.values.get("is_paid"):
        return None if cells and "is_paid" not in record.values else False
    for cell in cells:
        amount = amount_in(cell)
        if amount and amount < (tournament.entry_fee or 0) and amount != tournament.youth_fee:
            what = _(
                "“%(cell)s” is less than the entry fee of %(fee)s, so the player is marked as not paid.",
                cell=cell[:60],
                fee=tournament.entry_fee,
            )
            reading.complain("paid-in-part", record.row, "is_paid", what, is_error=False)
            return False
    return True


def _match(reading: Reading, tournament: Tournament, rows: list[Row], taken: Collection[int] | None) -> None:
    listing = list_of(tournament)
    if listing is None:
        return
    by_id = listing.standings({row.person.fide_id for row in rows if row.person.fide_id})
    by_name = namesakes({row.person.name for row in rows if not row.person.fide_id}, listing)
    for row in rows:
        person = row.person
        if person.fide_id:
            listed = by_id.get(person.fide_id)
            if listed and is_same_name(person.name, listed.person.name):
                row.match, row.listed, row.takes_match = Match.BY_ID, listed, True
            else:
                what = (
                    _("In FIDE's list, %(id)s is %(name)s.", id=person.fide_id, name=listed.person.name)
                    if listed
                    else _("%(id)s is not in FIDE's list.", id=person.fide_id)
                )
                reading.complain("id-not-confirmed", row.number, "fide_id", what, is_error=False)
        elif len(fitting := [each for each in by_name[person.name] if _fits(person, each)]) == 1:
            row.match, row.listed = Match.BY_NAME, fitting[0]
            row.takes_match = _is_sure(person, fitting[0]) if taken is None else row.number in taken
        elif fitting:
            row.notes.append(
                n_(
                    "%(count)s player in FIDE's list has this name. Give the ID or the year of birth.",
                    "%(count)s players in FIDE's list have this name. Give the ID or the year of birth.",
                    count=len(fitting),
                )
            )
        if row.listed and row.takes_match:
            row.person = as_listed(person, row.listed)


def _match_members(tournament: Tournament, rows: list[Row]) -> None:
    for row, person in zip(
        rows, with_national_ratings(tournament, [row.person for row in rows], overwrites=True), strict=True
    ):
        row.person = person


def _fits(person: Person, listed: Standing) -> bool:
    year, known = person.birth and person.birth.year, listed.person
    return person.federation in ("", known.federation) and (not year or known.birth_year in (0, year))


def _is_sure(person: Person, listed: Standing) -> bool:
    """A name alone may be a newcomer's namesake."""
    is_near = person.rating and listed.rating and abs(person.rating - listed.rating) <= 100
    return bool(is_near or (person.birth and person.birth.year == listed.person.birth_year))


def _find_twins(reading: Reading, tournament: Tournament, rows: list[Row]) -> None:
    twins = Index[tuple[Identity, Text]](similar=False)
    for identity in map(Identity.of, tournament.entries.all()):
        twins.add(identity, (identity, _("Entered already")))
    for entry in Entry.objects.filter(moves__section=tournament).select_related("tournament"):
        identity = Identity.of(entry)
        twins.add(identity, (identity, _("Moved to %(section)s", section=entry.tournament.name)))
    for row in rows:
        identity = Identity.of(row.person)
        if twin := twins.best(identity):
            other, why = twin.thing
            row.has_namesake = not twin.verdict.is_by_id
            if not names_agree(identity, other):
                what = _("%(name)s has the same ID.", name=other.name)
                key = "fide_id" if identity.fide_id else "national_id"
                reading.complain("id-repeated", row.number, key, what)
            elif not row.has_namesake or row.number not in reading.kept_rows:
                row.left_out = why
        if not row.left_out:
            twins.add(identity, (identity, _("Repeats row %(row)s", row=row.number)))


def _find_elsewhere(reading: Reading, tournament: Tournament, rows: list[Row], planned: list[Row]) -> None:
    """In a section that plays at the same time: entered already, or among the sheet's `planned` rows."""
    clashes = Clashes(tournament)
    for row in planned:
        if row.tournament in clashes.sections:
            clashes.add(row.person, row.tournament)
    for row in rows:
        if not row.left_out and (clash := clashes.find(row.person)):
            row.has_namesake = not clash.is_sure
            if clash.is_sure or row.number not in reading.kept_rows:
                row.left_out = _("Plays in %(section)s at the same time", section=clash.section.name)


def _check_terms(tournament: Tournament, rows: list[Row]) -> None:
    for row, missed in zip(rows, terms_missed(tournament, [row.person for row in rows]), strict=True):
        row.warnings = missed
    if rows:
        rows[-1].warnings += overbooked(tournament, _places_needed(tournament, rows))


def _places_needed(tournament: Tournament, rows: list[Row]) -> int:
    if not tournament.has_teams:
        return len(rows)
    stored = map(caseless, tournament.teams.values_list("name", flat=True))
    return len({caseless(row.seat.team) for row in rows}.difference(stored))


@transaction.atomic
def import_entries(
    *, actor: User, reading: Reading, default: Tournament, taken: Collection[int] | None
) -> int:
    lock_sections(default.event, actor, Action.MANAGE_PLAYERS)
    rows = [row for row in plan_rows(reading, default, taken) if not row.left_out]
    if reading.errors:
        raise Refused(_("Nothing was imported. Fix the errors first."))
    for tournament in dict.fromkeys(row.tournament for row in rows):
        own = [row for row in rows if row.tournament == tournament]
        if tournament.has_teams:
            own.sort(key=lambda row: row.seat.board or RESERVE - 1)
        additions = [
            Addition(row.person, row.byes, bool(row.is_paid), row.listed if row.takes_match else None)
            for row in own
        ]
        entries = add_players(actor=actor, tournament=tournament, additions=additions)
        if tournament.has_teams:
            seats = [(row.seat.team, entry) for row, entry in zip(own, entries, strict=True)]
            insert_squads(actor, tournament, seats)
    return len(rows)
