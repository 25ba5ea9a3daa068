"""The one way from a TRF to the snapshot."""

from collections import defaultdict
from decimal import Decimal

from config.core.text import _
from ratings.rules.findings import Finding, Kind, Severity
from tournaments.crosstable import MAX_ROUNDS, Barred, Bye, Crosstable, Details, Game, Player, System
from tournaments.results import RESULT_OF_OUTCOMES
from trf.format.alignment import whole_number
from trf.format.columns import ACCELERATION, BARRED
from trf.format.document import OUTCOMES, Document, PlayerLine
from trf.format.headers import arbiters_of, system_of, time_control_of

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
            withdrawn_from=_withdrawn_from(document, line.number),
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
    )


def crosstable_of(document: Document, findings: list[Finding] | None = None) -> Crosstable:
    """For an individual event without any of `game_checks.CONTRADICTIONS`.

    Without 142 or XXR, the file's rounds are the whole event.
    """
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
        if number < withdrawn.get(who, MAX_ROUNDS + 1) and number <= (document.planned_rounds or number)
    ]
    known = {player.number for player in players}
    barred = (
        Barred(
            group, record.whole("first_round") or 1, min(record.whole("last_round") or MAX_ROUNDS, MAX_ROUNDS)
        )
        for record in document.records_of(BARRED)
        if len(group := tuple(who for who in dict.fromkeys(record.ids) if who in known)) > 1
    )
    return Crosstable(
        planned_rounds=max(document.planned_rounds or 0, document.paired_rounds),
        players=players,
        games=_games(document, [] if findings is None else findings),
        byes=tuple(byes),
        system=system_of(document) or System.DUTCH,
        scoring=document.scoring,
        initial_colour=document.initial_colour,
        barred=tuple(barred),
        details=details_of(document),
    )


def virtual_points_of(document: Document) -> dict[int, tuple[Decimal, ...]]:
    """By start number, from round 1 to the last in which the player has any."""
    records = [] if document.teams else document.records_of(ACCELERATION)
    numbers = {player.number for player in document.players} if records else set()
    found: dict[int, list[Decimal]] = {}
    for record in records:
        first, last = record.whole("first_round"), min(record.whole("last_round"), MAX_ROUNDS)
        # Some programs put an individual's points in the teams' field.
        extra = record.points("points") or record.points("match_points")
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
