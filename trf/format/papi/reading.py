"""From a Papi file to the document that a TRF gives too. Every value is checked."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date

from config.core.errors import Refused
from config.core.jet import Limits, Row, Tables, read_tables
from ratings.rules import ffe_players
from ratings.rules.ffe_players import FIDE, FRANCE, RATING_COLUMNS, FfePlayer, player_of, text_of
from ratings.rules.findings import Finding, errors
from ratings.rules.time_control import FideList, TimeControl, TimeControlError, parse_time_control
from tournaments.crosstable import MAX_PLAYERS, Birth, System
from tournaments.pairing.order import initial_order
from tournaments.standings.ranking import rank_players
from tournaments.systems import SYSTEMS
from trf.format.document import (
    LETTERS,
    NOT_PAIRED,
    Cell,
    Document,
    NationalLine,
    PlayerLine,
    Version,
    points_by_letter,
    total_of,
)
from trf.format.game_checks import CONTRADICTIONS, check_games
from trf.format.headers import encode_time_control
from trf.format.papi import findings as found
from trf.format.papi import schema
from trf.format.ranking_order import POINTS
from trf.format.snapshot import crosstable_of

LIMITS = Limits(seconds=10, megabytes=600, rows=MAX_PLAYERS + 1)
WANTED = {
    "INFO": ("Variable", "Value"),
    "JOUEUR": (
        *("Ref", "RefFFE", "Club", "Ligue", "Fixe", *ffe_players.COLUMNS),
        *(column for number in schema.ROUNDS for column in schema.round_columns(number)),
    ),
}
_NEEDED = {"INFO": WANTED["INFO"], "JOUEUR": ("Ref", "Nom", *schema.round_columns(1))}
_SPEEDS = {columns[0]: speed for speed, columns in RATING_COLUMNS.items()}
_GAME_LETTERS = {code: LETTERS[outcome] for outcome, code in schema.RESULT_CODES.items()}
_GAME_LETTERS[schema.DOUBLE_FORFEIT] = "-"
_BYE_LETTERS = {2: "H", 3: "F", 6: "F"}
_COLOURS = {schema.WHITE: "w", schema.BLACK: "b"}
_MOST_ERRORS = 100


@dataclass
class PapiDocument(Document):
    """With what a TRF has no place for."""

    speed: FideList = FideList.STANDARD
    homologation: str = ""
    people: dict[int, FfePlayer] = field(default_factory=dict)  # By start number.
    refs: dict[int, int] = field(default_factory=dict)  # The same.


def read_papi(data: bytes) -> tuple[PapiDocument | None, list[Finding]]:
    try:
        tables = read_tables(data, WANTED, LIMITS)
    except Refused as refusal:
        return None, [found.UNREADABLE(reason=refusal.args[0])]
    return document_in(tables)


def document_in(tables: Tables) -> tuple[PapiDocument | None, list[Finding]]:
    if name := tables.lacking(_NEEDED):
        return None, [found.NOT_PAPI(name=name)]
    info = {text_of(row["Variable"]): text_of(row["Value"]) for row in tables.rows("INFO")}
    return document_from(info, list(tables.rows("JOUEUR")))


def document_from(info: Mapping[str, str], rows: list[Row]) -> tuple[PapiDocument | None, list[Finding]]:
    """None, with the errors, if the file does not say what happened."""
    rows = [row for row in rows if row["Ref"] != schema.EXEMPT or text_of(row["Nom"]).upper() != "EXEMPT"]
    if faults := [*_bad_settings(info), *_bad_keys(rows)][:_MOST_ERRORS]:
        return None, faults
    notes = [found.READ()]
    document = _with_settings(info, len(rows), notes)
    by_number = _add_players(document, rows, notes)
    _add_rounds(document, by_number, notes)
    if faults := errors(notes)[:_MOST_ERRORS]:
        return None, faults
    _add_ranks(document, info, by_number, notes)
    return document, notes


def _bad_settings(info: Mapping[str, str]) -> Iterator[Finding]:
    for name, allowed in (
        ("NbrRondes", [str(number) for number in schema.ROUNDS]),
        ("Genre", (schema.SWISS, schema.ROUND_ROBIN)),
        ("ClassElo", _SPEEDS),
        ("DecomptePoints", ("", *schema.SCORINGS)),
    ):
        if (text := info.get(name, "")) not in allowed:
            yield found.BAD_SETTING(name=name, text=text)


def _bad_keys(rows: list[Row]) -> Iterator[Finding]:
    if not rows:
        yield found.NO_PLAYERS()
    taken = {schema.EXEMPT}
    for row in rows:
        if not isinstance(row["Ref"], int) or row["Ref"] < 1 or row["Ref"] in taken:
            yield found.BAD_KEY(name=player_of(row).name)
        taken.add(row["Ref"])


def _with_settings(info: Mapping[str, str], players: int, notes: list[Finding]) -> PapiDocument:
    def day(name: str) -> date | None:
        text = info.get(name, "")
        if parts := re.match(r"([0-9]{1,2})/([0-9]{1,2})/((?:19|20)[0-9]{2})\b", text):
            with suppress(ValueError):
                return date(int(parts[3]), int(parts[2]), int(parts[1]))
        if text:
            notes.append(found.DATE_LEFT_OUT(name=name, text=text))
        return None

    rounds, start, end = int(info["NbrRondes"]), day("DateDebut"), day("DateFin")
    days = [day(f"DateRd{n}") or (start if start == end else None) for n in range(1, rounds + 1)]
    system = System.DUTCH
    if info["Genre"] == schema.ROUND_ROBIN:
        system = System.DOUBLE_ROUND_ROBIN if rounds >= 2 * (players - 1) > 0 else System.ROUND_ROBIN
    elif info.get("Pairing", "") not in ("", "Standard"):
        notes.append(found.ACCELERATED(name=info["Pairing"]))
    control = _time_control(info.get("Cadence", ""))
    return PapiDocument(
        name=info.get("Nom", ""),
        city=info.get("Lieu", ""),
        federation=FRANCE,
        start=start,
        end=end,
        event_type=SYSTEMS[system].trf_type,
        system_code=SYSTEMS[system].trf_code,
        chief_arbiter=info.get("Arbitre", ""),
        time_control_text=control.notation if control else info.get("Cadence", ""),
        time_control_code=encode_time_control(control) if control else "",
        round_dates=days if any(days) else [],
        planned_rounds=rounds,
        scoring=schema.SCORINGS[info.get("DecomptePoints") or "NON"],
        national_federation=FRANCE,
        ranking_method="FIDON",
        version=Version.TRF26 if all(days) else Version.TRF16,  # Only TRF26 insists on the dates.
        speed=_SPEEDS[info["ClassElo"]],
        homologation=text if re.fullmatch("[1-9][0-9]{0,8}", text := info.get("Homologation", "")) else "",
    )


def _time_control(text: str) -> TimeControl | None:
    """French arbiters write G90 + 30, 1h30 + 30s/cp or 50 min + [10s]."""
    text = re.sub(r"^G ?(?=[0-9])|[\[\]]|(/|par ) ?(cp|coup)\b", "", text, flags=re.IGNORECASE)
    text = re.sub(
        r"\b([0-9]) ?[hH] ?([0-5][0-9])?\b", lambda part: str(60 * int(part[1]) + int(part[2] or 0)), text
    )
    with suppress(TimeControlError):
        return parse_time_control(text)
    return None


def _add_players(document: PapiDocument, rows: list[Row], notes: list[Finding]) -> dict[int, Row]:
    """A player's line has only a FIDE rating. The national line has the event's rating, with its letter."""

    def place(pair: tuple[FfePlayer, Row]) -> tuple[object, ...]:
        person, rating = pair[0], pair[0].ratings.get(document.speed)
        return *initial_order(rating.value if rating else None, person.title, person.name), pair[1]["Ref"]

    by_number = {}
    for number, (person, row) in enumerate(sorted(((player_of(row), row) for row in rows), key=place), 1):
        by_number[number], document.people[number], document.refs[number] = row, person, row["Ref"]
        value, letter = person.ratings.get(document.speed, (0, ""))
        document.players.append(
            PlayerLine(
                number,
                person.name,
                person.sex,
                person.title,
                value if letter == FIDE else None,
                person.federation,
                person.fide_id,
                _birth(person.born),
            )
        )
        national = {"id": person.licence, "title": letter, "rating": str(value or "")}
        document.national_lines.append(NationalLine(FRANCE, number, national))
        notes += [
            found.VALUE_LEFT_OUT(player=number, name=person.name, column=column, text=text)
            for column, text in person.left_out.items()
        ]
    return by_number


def _birth(day: date | None) -> Birth | None:
    """The first of January stands for a year alone."""
    if day is None:
        return None
    return Birth(day.year) if (day.month, day.day) == (1, 1) else Birth(day.year, day.month, day.day)


def _add_rounds(document: PapiDocument, rows: Mapping[int, Row], notes: list[Finding]) -> None:
    numbers, planned = {ref: number for number, ref in document.refs.items()}, document.planned_rounds or 0
    in_use = [
        number
        for number in schema.ROUNDS
        if any(row.get(schema.round_columns(number)[1]) in numbers for row in rows.values())
    ]
    notes += [found.LATER_GAMES(round=number, last=planned) for number in in_use if number > planned]
    paired = max((number for number in in_use if number <= planned), default=0)
    worth = points_by_letter(document.scoring)
    for line in document.players:
        for number in range(1, planned + 1):
            colour, ref, result = (rows[line.number].get(each) for each in schema.round_columns(number))
            colour = text_of(colour).upper() or schema.UNPAIRED
            cell = _cell(colour, ref or 0, result or 0, numbers)
            if cell is None or cell.opponent == line.number:
                place: Row = {"name": line.name, "colour": colour, "ref": ref or "–", "result": result}
                notes.append(found.BAD_ROUND(player=line.number, round=number, **place))
            elif number <= paired:
                line.cells.append(cell)
            elif colour != schema.UNPAIRED:
                document.announced_byes[number, line.number] = cell.result.replace("U", "F")
        line.points = total_of(line.cells, worth)


def _cell(colour: str, ref: object, result: object, numbers: Mapping[int, int]) -> Cell | None:
    if not isinstance(ref, int) or not isinstance(result, int) or result not in _GAME_LETTERS:
        return None
    if colour in _COLOURS and ref in numbers:
        return Cell(numbers[ref], _COLOURS[colour], _GAME_LETTERS[result])
    if colour in _COLOURS and ref == schema.EXEMPT:
        return Cell(0, "", "U" if result in (0, 3, 6) else _BYE_LETTERS.get(result, "Z"))
    if colour == schema.BYE and ref in (0, schema.EXEMPT):
        return Cell(0, "", _BYE_LETTERS.get(result, "Z"))
    return NOT_PAIRED if (colour, ref, result) == (schema.UNPAIRED, 0, 0) else None


def _add_ranks(
    document: PapiDocument, info: Mapping[str, str], rows: Mapping[int, Row], notes: list[Finding]
) -> None:
    """The file has none. A manual order is followed here, although no tie-break of ours can keep it."""
    ours = schema.same_tiebreaks(document.planned_rounds or 0) | schema.NEAR_TIEBREAKS
    named = [name for variable in schema.TIEBREAK_VARIABLES if (name := info.get(variable))]
    codes = list(dict.fromkeys(ours[name] for name in named if name in ours))
    document.ranking_order = [POINTS, *codes]
    notes += [found.TIEBREAK_LEFT_OUT(name=name) for name in named if name not in ours]
    notes += [found.OTHER_TIEBREAKS()] if codes else []
    ranks = {line.number: (0, 0) for line in document.players}
    if not any(each.code in CONTRADICTIONS for each in check_games(document)):
        table = replace(crosstable_of(document), tiebreaks=tuple(codes))
        places = {each.player.number: each.rank for each in rank_players(table, table.paired_rounds).places}
        for number, row in rows.items():
            manual = row.get("Fixe") if schema.MANUAL in named else None
            is_set = isinstance(manual, int) and manual >= schema.MANUAL_FROM
            ranks[number] = places.get(number, len(rows) + 1), -int(manual or 0) if is_set else 0
    for rank, line in enumerate(sorted(document.players, key=lambda line: ranks[line.number]), 1):
        line.rank = rank
