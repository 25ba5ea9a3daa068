"""Writes a Papi file, reads it back and compares it with the tournament."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime

from config.core.errors import Refused
from config.core.jet import read_tables
from config.core.text import Text, _
from tournaments.crosstable import Crosstable, System
from tournaments.results import Result
from tournaments.sports import SPORTS
from tournaments.systems import SYSTEMS
from trf.format.papi import schema
from trf.format.papi.reading import LIMITS, WANTED, document_in
from trf.format.papi.rows import Extras, Rows, licence_of
from trf.format.snapshot import crosstable_of
from trf.format.writer import Written

MAX_PLAYERS = 2000
TEAMS = _("A Papi file cannot hold a team event.")


def obstacles(table: Crosstable) -> Iterator[Text]:
    """What Papi cannot hold."""
    if table.details.is_team_event or table.teams:
        yield TEAMS
        return
    if not SPORTS[table.details.sport].follows_fide:
        yield _("A Papi file holds only chess tournaments.")
    if table.system not in list(System):
        yield _("A Papi file cannot hold the system “%(name)s”.", name=SYSTEMS[table.system].label)
    if not 1 <= table.planned_rounds <= schema.MAX_ROUNDS:
        yield _(
            "A Papi file holds 1 to %(limit)s rounds, and this tournament has %(rounds)s.",
            limit=schema.MAX_ROUNDS,
            rounds=table.planned_rounds,
        )
    if len(table.players) > MAX_PLAYERS:
        yield _("Touchmove writes Papi files for %(limit)s players at most.", limit=MAX_PLAYERS)
    scoring = table.scoring
    is_known = replace(scoring, pairing_bye=scoring.win) in schema.SCORINGS.values()
    if not is_known or scoring.pairing_bye not in (scoring.win, scoring.draw, 0):
        yield _(
            "A Papi file cannot hold the scoring %(scoring)s. It has 1, ½, 0 or 3, 1, 0, and a bye is worth "
            "a win, a draw or nothing.",
            scoring=scoring.notation,
        )
    for game in table.for_rating().games:
        if game.result is Result.ADJOURNED:
            yield _(
                "The game %(white)s – %(black)s in round %(round)s is adjourned. Enter its result first, "
                "because a Papi file cannot hold an adjourned game.",
                white=table.by_number[game.white].name,
                black=table.by_number[game.black].name,
                round=game.round,
            )
        elif not _has_code(game.result):
            yield _(
                "A Papi file cannot hold the result of %(white)s – %(black)s in round %(round)s: %(result)s "
                "(%(label)s).",
                white=table.by_number[game.white].name,
                black=table.by_number[game.black].name,
                round=game.round,
                result=game.result.notation,
                label=game.result.label,
            )
    holders: dict[object, str] = {}
    for player in table.players:
        for number in filter(None, (licence_of(player), player.fide_id)):
            if number in holders:
                yield _(
                    "%(one)s and %(other)s both have the ID %(id)s, which a Papi file does not allow.",
                    one=holders[number],
                    other=player.name,
                    id=number,
                )
            holders[number] = player.name


def _has_code(result: Result) -> bool:
    is_penalty = result in (Result.HALF_ZERO, Result.ZERO_HALF, Result.BOTH_LOSE)
    return not is_penalty and all(outcome in schema.RESULT_CODES for outcome in result.outcomes)


def require_writable(table: Crosstable) -> None:
    if obstacle := next(obstacles(table), None):
        raise Refused(obstacle)


def write_papi(
    table: Crosstable, extras: Extras, progress: Callable[[float], None] = lambda _share: None
) -> Written:
    from trf.format.papi.database import build_database  # Importing its library takes up to a second.

    require_writable(table)
    rows = Rows(table, extras)
    data = build_database(rows.info, rows.players, progress)
    if difference := difference_in(data, table, rows):
        raise RuntimeError(f"The Papi file does not read back as written: {difference}")
    return Written(data, rows.findings)


def difference_in(data: bytes, table: Crosstable, rows: Rows) -> str:
    """Between the file and the rows that it was made of, and between its meaning and the tournament."""
    tables = read_tables(data, WANTED, LIMITS)
    if {row["Variable"]: row["Value"] for row in tables.rows("INFO")} != rows.info:
        return "the settings"
    meant = [{name: _as_read(row.get(name)) for name in WANTED["JOUEUR"]} for row in rows.players]
    if sorted(tables.rows("JOUEUR"), key=lambda row: row["Ref"]) != meant:
        return "the players"
    document, findings = document_in(tables)
    if document is None:
        return str(findings[0].message)
    ours, theirs = table.for_rating(), crosstable_of(document)
    games = {(g.round, rows.refs[g.white], rows.refs[g.black], g.result) for g in ours.games}
    if games != {(g.round, document.refs[g.white], document.refs[g.black], g.result) for g in theirs.games}:
        return "the games"
    points = {ref: ours.points(number) for number, ref in rows.refs.items()}
    return "" if points == {ref: theirs.points(n) for n, ref in document.refs.items()} else "the points"


def _as_read(value: object) -> object:
    return value.date().isoformat() if isinstance(value, datetime) else value
