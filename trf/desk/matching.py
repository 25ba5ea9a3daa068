"""Who a report's players are in the federation's register. Nothing here writes: see `decisions`."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from config.core.changelog import key_of
from config.core.text import Text, _
from ratings.ledger.matching import Candidate, Finder, Lookup
from ratings.ledger.models import Person
from ratings.ledger.recording import Played
from ratings.rules.identity import Evidence, Identity, Index, Match, compare, names_agree
from ratings.rules.names import name_key
from tournaments.crosstable import Crosstable, Player
from tournaments.data.players import Entry
from tournaments.models import ReportingPeriod
from trf.desk.models import PlayerMatch
from trf.desk.report_games import games_by_list, table_of
from trf.format.writer import to_ascii
from trf.reports.models import Report

_NAME_WIDTH = 33  # Of a TRF's column.


@dataclass
class Line:
    """One player of a report. They are matched if they have a `person`, and else undecided or new."""

    player: Player
    seen: Person  # What the report says of them. It is never saved.
    entry: Entry | None
    mark: str  # The same wherever a file says exactly the same of them.
    earlier: PlayerMatch | None = None
    person: Person | None = None
    reason: Text | None = None
    candidates: Sequence[Candidate] = ()
    likely: Person | None = None  # The candidate to propose.
    is_decided: bool = False  # By an officer.

    @property
    def name_mark(self) -> str:
        return _digest(Identity(self.player.name).names[0], self.seen.birth_year)

    @property
    def is_undecided(self) -> bool:
        return not self.person and bool(self.candidates) and not self.is_decided

    @property
    def has_other_name(self) -> bool:
        """An ID matches whatever the name is, so a mistyped one shows only in this."""
        return self.person is not None and not names_agree(self.seen.identity, self.person.identity)


@dataclass
class Matching:
    period: ReportingPeriod
    lines: dict[int, Line]  # By start number, those who have a game on any list.
    games: dict[str, list[Played]]  # By list, and with start numbers.
    played: int

    @property
    def matched(self) -> list[Line]:
        return [line for line in self.lines.values() if line.person]

    @property
    def undecided(self) -> list[Line]:
        return [line for line in self.lines.values() if line.is_undecided]

    @property
    def new(self) -> list[Line]:
        return [line for line in self.lines.values() if not line.person and not line.is_undecided]

    @property
    def proposed(self) -> dict[int, int | None]:
        """The likely matches, as `confirm_matches` takes them."""
        return {line.player.number: line.likely.pk for line in self.undecided if line.likely}

    @property
    def stamp(self) -> str:
        return _digest([(n, e.mark, e.person and e.person.pk, e.is_undecided) for n, e in self.lines.items()])

    def settled(self, games: Sequence[Played]) -> list[Played]:
        """Those that wait for no decision."""
        waiting = {line.player.number for line in self.undecided}
        return [game for game in games if not {game.white, game.black} & waiting]

    def as_proposed(self) -> "Matching":
        lines = {
            number: replace(line, person=line.likely) if line.is_undecided else line
            for number, line in self.lines.items()
        }
        return replace(self, lines=lines)

    def alternatives(self) -> dict[int, list[Candidate]]:
        """By start number, whom else each line could be. For a matched one that goes by name and birth."""
        bare = {n: Person(name=e.seen.name, birth_year=e.seen.birth_year) for n, e in self.lines.items()}
        finder = Finder(self.period.tournament.event.federation, bare.values())
        return {
            number: [
                each
                for each in line.candidates or finder.look_up(bare[number]).candidates
                if each.person != line.person
            ]
            for number, line in self.lines.items()
        }


def match_report(report: Report) -> Matching:
    """For a file without contradictions. It needs no lock, and the report need not be submitted."""
    return match_table(report.period, table_of(report), is_upload=bool(report.uploaded_as))


def match_table(period: ReportingPeriod, table: Crosstable, *, is_upload: bool) -> Matching:
    """For an upload, the period and its tournament need not be stored yet."""
    games, played = games_by_list(table, period.tournament.rating_lists)
    playing = {number for each in games.values() for game in each for number in (game.white, game.black)}
    entries = {} if is_upload else _entries_of(table.players, period.tournament.entries.all())
    lines = _lines([each for each in table.players if each.number in playing], entries)
    lookups = _look_up(period, lines)
    if is_upload and not period.tournament.fide_list:
        lookups = _with_national_numbers(period, lines, lookups)
    if period.pk:
        _recall(period, lines)
    for line, lookup in zip(lines, lookups, strict=True):
        _settle(line, lookup)
    _keep_apart(lines)
    return Matching(period, {line.player.number: line for line in lines}, games, played)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def _entries_of(players: Sequence[Player], entries: Collection[Entry]) -> dict[int, Entry]:
    """A file cuts names short, and a month's file numbers its players afresh, in the same order."""
    index = Index(
        ((replace(Identity.of(each), name=to_ascii(each.name)[:_NAME_WIDTH]), each) for each in entries),
        similar=False,
    )
    pairs = [
        (-verdict.evidence, entry.start_number != player.number, player.number, entry)
        for player in players
        for entry, verdict in index.candidates(Identity.of(player))
    ]
    found, taken = dict[int, Entry](), set[Entry]()
    for *_order, number, entry in sorted(pairs, key=lambda pair: pair[:3]):
        if number not in found and entry not in taken:
            found[number] = entry
            taken.add(entry)
    return found


def _lines(players: Sequence[Player], entries: Mapping[int, Entry]) -> list[Line]:
    lines, repeats, used = [], Counter[object](), set[object]()
    for player in players:
        entry = entries.get(player.number)  # A file has no clubs, and may have no national IDs.
        number = Identity.of(entry or player).number[:20]
        seen = Person(
            pk=entry.person_id if entry else None,
            name=(entry or player).name,
            # Two lines are two people, so an ID that is repeated belongs to the first.
            national_id="" if number in used else number,
            fide_id=None if player.fide_id in used else player.fide_id,
            birth_year=player.birth.year if player.birth else 0,
            sex=player.sex,
            nationality=player.federation[:3],
            club=entry.club if entry else "",
            is_member=bool(number),
        )
        used |= {number, player.fide_id}
        said = (name_key(player.name), tuple(player.birth or ()), player.fide_id, player.national_id)
        repeats[said] += 1
        lines.append(Line(player, seen, entry, _digest(said, repeats[said])))
    return lines


def _look_up(period: ReportingPeriod, lines: Sequence[Line]) -> list[Lookup]:
    seen = [line.seen for line in lines]
    return Finder(period.tournament.event.federation, seen, key_of(period)).look_up_all(seen)


def _with_national_numbers(period: ReportingPeriod, lines: list[Line], lookups: list[Lookup]) -> list[Lookup]:
    """Other programs put the national ID where FIDE's belongs. The players whom we know tell which it is."""
    numbered = [(line, found) for line, found in zip(lines, lookups, strict=True) if _has_bare_number(line)]
    votes = Counter(
        any(str(line.seen.fide_id) == each.national_id.lstrip("0") for each in known)
        for line, found in numbered
        if (known := [found.person] if found.person else [each.person for each in found.candidates])
    )
    if votes[True] <= votes[False] and (votes or period.tournament.event.federation.is_in_fide):
        return lookups
    for line, _found in numbered:
        line.seen.national_id, line.seen.fide_id, line.seen.is_member = str(line.seen.fide_id), None, True
    moved, result = {line.mark for line, _found in numbered}, []
    for line, first, second in zip(lines, lookups, _look_up(period, lines), strict=True):
        if (
            line.mark in moved
            and second.person
            and not names_agree(line.seen.identity, second.person.identity)
        ):
            line.seen.national_id, line.seen.is_member = "", False  # It is someone else's number.
            result.append(first)
        else:
            result.append(second if second.person else first)
    return result


def _has_bare_number(line: Line) -> bool:
    return bool(line.seen.fide_id) and not line.seen.national_id


def _recall(period: ReportingPeriod, lines: Sequence[Line]) -> None:
    """From this report's earlier versions and the section's other months. An ID may be the correction."""
    stored = PlayerMatch.objects.filter(period__tournament=period.tournament_id).select_related("person")
    rows = sorted(stored.order_by("pk"), key=lambda row: row.period_id == period.pk)
    by_mark = {row.mark: row for row in rows if row.person_id or row.is_decided}
    for line in lines:
        line.earlier = by_mark.pop(line.mark, None)
    by_name, rest = defaultdict(list), [line for line in lines if not line.earlier]
    for row in by_mark.values():
        by_name[row.name_mark].append(row)
    namesakes = Counter(line.name_mark for line in rest)
    for line in rest:
        found = by_name[line.name_mark]
        if namesakes[line.name_mark] == 1 and len({row.person_id for row in found}) == 1:
            line.earlier = found[-1]


def _settle(line: Line, lookup: Lookup) -> None:
    line.person, line.reason, line.candidates, line.likely = lookup
    if line.entry and line.person and not compare(line.seen.identity, line.person.identity).is_by_id:
        line.reason = _("The entry is linked to this person.")
    row = line.earlier
    if row is None:
        return
    known = row.person.survivor if row.person else None
    if line.person and line.person != known:
        is_relinked = line.entry and row.is_recorded
        if is_relinked or row.mark != line.mark or not row.is_decided:
            return
    elif known and not line.person and row.mark != line.mark and _contradicts(line, row, known):
        return
    if row.is_decided:
        line.person, line.reason, line.is_decided = known, _("An officer has decided this."), True
    elif not line.person:
        line.person, line.reason = known, _("They were matched earlier.")


def _contradicts(line: Line, row: PlayerMatch, known: Person) -> bool:
    """An ID that the earlier version itself gave them can be corrected."""
    own = replace(
        known.identity,
        fide_id=None if "fide_id" in row.given else known.fide_id,
        national_id="" if "national_id" in row.given else known.national_id,
    )
    verdict = compare(replace(line.seen.identity, name=own.name), own)
    return verdict.match is Match.DIFFERENT


def _keep_apart(lines: Sequence[Line]) -> None:
    """Nobody plays twice in one section, so a second line that leads to them is for the officer."""
    taken = set[Person]()
    for line in sorted(lines, key=lambda each: (not each.is_decided, each.has_other_name)):
        if line.person in taken and line.person:
            reason = _("Another player of this report is matched with this person.")
            line.candidates, line.likely = [Candidate(line.person, reason, Evidence.NONE)], None
            line.person, line.is_decided = None, False
        elif line.person:
            taken.add(line.person)
    wanted = Counter(line.likely for line in lines if line.is_undecided)
    for line in lines:
        if line.likely in taken or wanted[line.likely] > 1:
            line.likely = None
