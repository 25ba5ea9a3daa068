"""The one way from a TRF to the snapshot."""

from collections import Counter, defaultdict
from dataclasses import astuple, replace
from decimal import Decimal

from config.core.text import _
from ratings.rules.findings import Finding, Kind, Severity
from tournaments.crosstable import MAX_ROUNDS, Barred, Bye, Crosstable, Details, Game, Player, System
from tournaments.results import RESULT_OF_OUTCOMES, Outcome
from tournaments.team_table import BarredTeams, TeamBye
from trf.format.alignment import whole_number
from trf.format.columns import ACCELERATION, BARRED
from trf.format.document import OUTCOMES, Document, PlayerLine
from trf.format.headers import arbiters_of, system_of, time_control_of
from trf.format.systems import ROUND_ROBIN_RECOGNISED, SWISS_ASSUMED
from trf.format.team_headers import names_team_system, team_system_of
from trf.format.team_snapshot import UNPAIRED, team_table_of
from trf.format.team_withdrawals import noted_withdrawals

COLOURS_GIVEN = Kind(
    "forfeit-colours-given",
    Severity.INFO,
    _("The forfeit of players %(player)s and %(opponent)s in round %(round)s had no colours."),
    _("One of them is listed as White. Colours of forfeits count neither for pairing nor for rating."),
)


def players_of(document: Document) -> tuple[Player, ...]:
    virtual = virtual_points_of(document)
    national = defaultdict[int, dict[str, str]](
        dict, {line.number: line.values for line in document.national_lines}
    )
    return tuple(
        Player(
            number=line.number,
            name=line.name,
            rating=line.rating,
            title=line.title,
            sex=line.sex,
            federation=line.federation,
            fide_id=line.fide_id,
            birth=line.birth,
            withdrawn_from=None if document.teams else _withdrawn_from(document, line.number),
            virtual_points=virtual.get(line.number, ()),
            national_id=national[line.number].get("id", ""),
            national_rating=whole_number(national[line.number].get("rating", "")) or None,
            letter=letter if (letter := national[line.number].get("title", "")) in ("F", "N", "E") else "",
        )
        for line in document.players
    )


def details_of(document: Document) -> Details:
    control = time_control_of(document)
    return Details(
        name=document.name,
        city=document.city,
        federation=document.federation,
        start=document.start,
        end=document.end,
        round_dates=tuple(document.round_dates),
        arbiters=arbiters_of(document),
        time_control=control,
        fide_list=control.fide_list if control else None,
        is_match=len(document.players) == 2 and "match" in f"{document.name} {document.event_type}".lower(),
        is_team_event=bool(document.teams),
    )


def crosstable_of(
    document: Document, findings: list[Finding] | None = None, *, unpaired_have_bye: bool = False
) -> Crosstable:
    """For a file without any of `game_checks.CONTRADICTIONS`. What is assumed is added to `findings`.

    Without 142 or XXR, the file's rounds are the whole event. `unpaired_have_bye` is for teams.
    """
    findings = [] if findings is None else findings
    players = players_of(document)
    withdrawn = {player.number: player.withdrawn_from for player in players if player.withdrawn_from}
    byes = [
        Bye(number, line.number, OUTCOMES[cell.result])
        for line in document.players
        for number, cell in enumerate(line.cells, 1)
        if not cell.opponent
    ]
    byes += [
        Bye(number, who, OUTCOMES[letter])
        for (number, who), letter in sorted(document.announced_byes.items())
        if not document.teams
        and number < withdrawn.get(who, MAX_ROUNDS + 1)
        and number <= (document.planned_rounds or number)
    ]
    table = Crosstable(
        planned_rounds=max(document.planned_rounds or 0, document.paired_rounds),
        players=players,
        games=_games(document, findings),
        byes=tuple(byes),
        system=system_of(document) or System.DUTCH,
        scoring=document.scoring,
        initial_colour=document.initial_colour,
        barred=() if document.teams else _barred(document, {player.number for player in players}),
        details=details_of(document),
    )
    return _with_teams(document, table, findings, unpaired_have_bye) if document.teams else table


def _with_teams(document: Document, table: Crosstable, findings: list[Finding], has_bye: bool) -> Crosstable:
    """In a team event, records 240, 250 and 260 name teams."""
    notes: list[Finding] = []
    teams = team_table_of(document, table.games, notes, unpaired_have_bye=has_bye)
    system = team_system_of(document, teams) or System.DUTCH
    if not system.is_swiss:  # In an odd field, one team is free in each round.
        if has_bye:
            return _with_teams(document, table, findings, has_bye=False)
        unpaired = Counter(note.round for note in notes if note.code == UNPAIRED.code)
        notes = [note for note in notes if note.code != UNPAIRED.code or unpaired[note.round] > 1]
    if not names_team_system(document) and teams.matches:
        notes.append(SWISS_ASSUMED() if system.is_swiss else ROUND_ROBIN_RECOGNISED())
    findings += notes
    virtual, coming = _virtual_points(document, set(teams.by_number)), document.paired_rounds + 1
    gone = {
        number: max(first, coming)
        for number in teams.by_number
        if (first := _withdrawn_from(document, number)) and coming <= table.planned_rounds
    } | noted_withdrawals(document.notes, teams, table.planned_rounds)
    teams = replace(
        teams,
        teams=tuple(
            replace(team, withdrawn_from=gone.get(team.number), virtual_points=virtual.get(team.number, ()))
            for team in teams.teams
        ),
        byes=tuple(bye for bye in teams.byes if not _is_left_out(bye, gone)),
        barred=tuple(BarredTeams(*astuple(group)) for group in _barred(document, set(teams.by_number))),
    )
    return replace(table, system=system, teams=teams)


def _is_left_out(bye: TeamBye, gone: dict[int, int]) -> bool:
    """It only stands for the team's withdrawal."""
    is_empty = bye.kind is Outcome.ZERO_BYE and not bye.awarded
    return is_empty and bye.round >= gone.get(bye.team, MAX_ROUNDS + 1)


def _barred(document: Document, known: set[int]) -> tuple[Barred, ...]:
    return tuple(
        Barred(
            group, record.whole("first_round") or 1, min(record.whole("last_round") or MAX_ROUNDS, MAX_ROUNDS)
        )
        for record in document.records_of(BARRED)
        if len(group := tuple(who for who in dict.fromkeys(record.ids) if who in known)) > 1
    )


def virtual_points_of(document: Document) -> dict[int, tuple[Decimal, ...]]:
    """By start number, from round 1 to the last in which the player has any."""
    return {} if document.teams else _virtual_points(document, {line.number for line in document.players})


def _virtual_points(document: Document, numbers: set[int]) -> dict[int, tuple[Decimal, ...]]:
    found: dict[int, list[Decimal]] = {}
    for record in document.records_of(ACCELERATION):
        first, last = record.whole("first_round"), min(record.whole("last_round"), MAX_ROUNDS)
        # Some programs put an individual's points in the teams' field.
        extra = record.points("points") or record.points("match_points")
        if document.teams:
            extra = record.points("match_points")
        if extra and first <= last:
            for number in numbers.intersection(range(record.whole("first_id"), record.whole("last_id") + 1)):
                points = found.setdefault(number, [])
                points += [Decimal(0)] * (last - len(points))
                points[first - 1 : last] = [extra] * (last - first + 1)
    return {number: tuple(found[number]) for number in sorted(found)}


def _withdrawn_from(document: Document, number: int) -> int | None:
    """The format has no withdrawal: it is a zero-point bye in every round that is left."""
    first = (document.planned_rounds or 0) + 1
    while document.announced_byes.get((first - 1, number)) == "Z":
        first -= 1
    return first if first <= (document.planned_rounds or 0) else None


def _games(document: Document, findings: list[Finding]) -> tuple[Game, ...]:
    lines = {line.number: line for line in document.players}
    return tuple(
        _game(index, line, lines[line.cells[index].opponent], findings)
        for index in range(document.paired_rounds)
        for line in document.players
        if line.cells[index].opponent > line.number
    )


def _game(index: int, first: PlayerLine, second: PlayerLine, findings: list[Finding]) -> Game:
    colours = first.cells[index].colour, second.cells[index].colour
    if colours[0] == colours[1]:
        findings.append(first.finding_in(index + 1, COLOURS_GIVEN, opponent=second.number))
    elif colours[0] == "b" or colours[1] == "w":
        first, second = second, first
    outcomes = OUTCOMES[first.cells[index].result], OUTCOMES[second.cells[index].result]
    return Game(index + 1, first.number, second.number, RESULT_OF_OUTCOMES[outcomes])
