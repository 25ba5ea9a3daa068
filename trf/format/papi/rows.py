"""From the snapshot to the rows of a Papi file. Anyone can download it from the FFE: no contact details."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from anyascii import anyascii

from config.core.controls import one_line
from config.core.jet import Row
from ratings.rules.ffe_players import (
    ESTIMATED,
    FIDE,
    LICENCE_NUMBER,
    NATIONAL,
    RATING_COLUMNS,
    FfePlayer,
    Rating,
    player_of,
)
from ratings.rules.findings import Finding
from ratings.rules.time_control import FideList
from tournaments.crosstable import ABSENT, Colour, Crosstable, Player, System
from tournaments.results import Outcome
from tournaments.standings.ranking import rank_players
from tournaments.systems import SYSTEMS
from trf.format.papi import findings as found
from trf.format.papi import schema

_STAND_IN = 800_000_000  # For the FFE's reference, which may be neither empty nor repeated.
_TITLES = {"GM": "g", "IM": "m", "FM": "f", "WGM": "gf", "WIM": "mf", "WFM": "ff"}
# From this age: the category, and the estimates for standard and for faster play (R01 2.4 and 5).
_AGES = (
    (65, "Vet", 1399, 1199),
    (50, "Sep", 1399, 1199),
    (20, "Sen", 1399, 1199),
    (18, "Jun", 1299, 1199),
    (16, "Cad", 1299, 1199),
    (14, "Min", 1299, 1199),
    (12, "Ben", 1299, 999),
    (10, "Pup", 1299, 999),
    (8, "Pou", 1299, 799),
    (0, "Ppo", 1299, 799),
)
_ADULT = 20
_SEASON_MONTH = 9
_PLAYED = (Outcome.WIN, Outcome.DRAW, Outcome.LOSS)
_SIZES = {column.name: column.size for columns in schema.TABLES.values() for column in columns}
_NOTHING_TO_SAY: Row = {
    **dict.fromkeys(("Club", "Ligue", "FideTitre", "Adresse", "CP", "EMail", "Commentaire"), ""),
    **dict.fromkeys(("ClubRef", "InscriptionRegle", "InscriptionDu", "Fixe"), 0),
    "AffType": "N",
    "Pointe": False,
    "Flotteur": "X" * schema.MAX_ROUNDS,
    **{schema.round_columns(number)[0]: schema.UNPAIRED for number in schema.ROUNDS},
    **{schema.round_columns(number)[2]: 0 for number in schema.ROUNDS},
}
_EXEMPT_ROW: Row = {
    "Ref": schema.EXEMPT,
    "RefFFE": _STAND_IN + schema.EXEMPT,
    "Nom": "EXEMPT",
    "Sexe": "M",
    "Cat": "Sen",
    "Federation": "FRA",
    **{column: 1399 for column, _letter in RATING_COLUMNS.values()},
    **{letter: ESTIMATED for _column, letter in RATING_COLUMNS.values()},
}


@dataclass(frozen=True)
class Extras:
    """What Papi asks for and the snapshot does not have."""

    speed: FideList = FideList.STANDARD
    homologation: str = ""
    columns: Mapping[int, Mapping[str, Any]] = field(default_factory=dict)  # By start number; any values.


def licence_of(player: Player) -> str:
    """Empty if the national ID is not a French one."""
    number = player.national_id.replace(" ", "").upper()
    return number if LICENCE_NUMBER.fullmatch(number) else ""


class Rows:
    """For a tournament in which `writing.obstacles` finds nothing."""

    def __init__(self, table: Crosstable, extras: Extras) -> None:
        self.findings: list[Finding] = []
        self.refs = {player.number: ref for ref, player in enumerate(table.players, schema.EXEMPT + 1)}
        self._table, self._extras, self._system = table.for_rating(), extras, SYSTEMS[table.system]
        self._references: set[int] = set()
        self._exempt = _NOTHING_TO_SAY | _EXEMPT_ROW
        standings = rank_players(table, table.paired_rounds)
        self._order = [each.player.number for each in standings.places]
        self._order += [player.number for player, _why in standings.unranked]
        self.info = self._info([each.code for each in standings.tiebreaks])
        ranks = {number: rank for rank, number in enumerate(self._order, 1)}
        self.players = [self._exempt, *(self._player(each, ranks[each.number]) for each in table.players)]
        if count := sum(bool(row["NrFFE"]) and row["RefFFE"] > _STAND_IN for row in self.players[1:]):
            self.findings.append(found.NO_REFERENCE(count=count))
        if any(game.rating_result for game in table.games):
            self.findings.append(found.CORRECTED())
        if any(
            self._is_absent(each, number)
            for each in table.players
            for number in range(table.paired_rounds + 1, table.planned_rounds + 1)
        ):
            self.findings.append(found.ABSENCES_LEFT_OUT())

    def _is_absent(self, player: Player, number: int) -> bool:
        met = self._table.encounter(player.number, number)
        is_announced = met is not ABSENT and met.outcome is Outcome.ZERO_BYE
        return is_announced or player.has_withdrawn_by(number)

    def _text(self, text: str, column: str, player: int | None = None) -> str:
        """Access cannot index emoji and the like."""
        whole = unicodedata.normalize("NFC", one_line(text))
        written = one_line("".join(each if _is_plain(each) else anyascii(each) for each in whole))
        written = written[: _SIZES[column]].rstrip()
        if written != whole:
            self.findings.append(found.SHORTENED(player=player, text=text, value=written))
        return written

    def _info(self, tiebreaks: list[str]) -> dict[str, str]:
        table, details = self._table, self._table.details
        genre, method = schema.SWISS, "Standard"
        if self._system.is_predetermined:
            genre, method = schema.ROUND_ROBIN, "Berger"
        if table.system not in (System.DUTCH, System.ROUND_ROBIN):
            self.findings.append(found.WRITTEN_AS(name=self._system.label, value=f"{genre}, {method}"))
        days = dict(enumerate(details.round_dates[: table.planned_rounds], 1))
        texts = {
            "Nom": details.name,
            "Lieu": details.city,
            "Arbitre": next((each.name for each in details.arbiters if each.chief), ""),
            "Cadence": details.time_control.notation if details.time_control else "",
            "Homologation": self._extras.homologation,
        }
        return {
            **{name: self._text(text, "Value") for name, text in texts.items()},
            "DateDebut": _day(details.start),
            "DateFin": _day(details.end),
            "Genre": genre,
            "Pairing": method,
            "NbrRondes": str(table.planned_rounds),
            "RondeActive": str(table.paired_rounds),
            "ClassElo": RATING_COLUMNS[self._extras.speed][0],
            "DecomptePoints": "OUI" if table.scoring.win == schema.SCORINGS["OUI"].win else "NON",
            **dict(zip(schema.TIEBREAK_VARIABLES, [*self._tiebreaks(tiebreaks), "", ""], strict=False)),
            **{f"DateRd{number}": _day(days.get(number)) for number in schema.ROUNDS},
            **schema.FIXED_INFO,
        }

    def _tiebreaks(self, codes: list[str]) -> list[str]:
        """The FFE's site ranks as Papi does. It gets only tie-breaks that agree, and then our order."""
        table = self._table
        names = {code: name for name, code in schema.same_tiebreaks(table.planned_rounds).items()}
        is_all_played = all(
            met.outcome in _PLAYED
            for player in table.players
            for met in table.encounters(player.number, table.paired_rounds)
        )
        agree = is_all_played and all(code in names for code in codes[:2])
        return [*(names[code] for code in codes[:2] if agree), schema.MANUAL]

    def _player(self, player: Player, rank: int) -> Row:
        ref, licence = self.refs[player.number], licence_of(player)
        known = player_of(self._extras.columns.get(player.number, {}))
        if known.licence != licence:  # The entry has since become someone else.
            known = player_of({})
        if not licence and (player.national_id or player.federation == "FRA"):
            self.findings.append(found.NO_LICENCE(player=player.number, name=player.name))
        reference = known.reference if known.reference not in self._references else None
        self._references.add(reference or 0)
        family, _comma, given = player.name.partition(",")
        category, *estimates = self._by_age(player)
        row = _NOTHING_TO_SAY | {
            "Ref": ref,
            "RefFFE": reference or _STAND_IN + ref,
            "NrFFE": licence or None,
            "Nom": self._text(family.upper(), "Nom", player.number),
            "Prenom": self._text(given, "Prenom", player.number),
            "Sexe": {"m": "M", "w": "F"}.get(player.sex),
            "NeLe": _born(player),
            "Cat": category or known.category or None,
            "Federation": anyascii(player.federation)[:3],
            "Club": self._text(player.club or known.club, "Club", player.number),
            "FideCode": str(player.fide_id) if player.fide_id else None,
            "FideTitre": next((_TITLES[each] for each in player.titles if each in _TITLES), ""),
            "AffType": known.licence_class or "N",
            "Pointe": not player.withdrawn_from,
            "Fixe": schema.MANUAL_FROM + 1 + len(self.refs) - rank,
        }
        if player.club in ("", known.club):
            row |= {"ClubRef": known.club_reference or 0, "Ligue": known.league}
        for speed, columns in RATING_COLUMNS.items():
            estimate = Rating(estimates[speed is not FideList.STANDARD], ESTIMATED)
            row |= dict(zip(columns, self._rating(player, known, speed) or estimate, strict=True))
        for number in range(1, self._table.planned_rounds + 1):
            row |= dict(zip(schema.round_columns(number), self._round(player, number), strict=True))
        return row

    def _by_age(self, player: Player) -> tuple[str | None, int, int]:
        start = self._table.details.start
        if not start or not player.birth:
            return None, *next(each[2:] for each in _AGES if each[0] == _ADULT)
        age = max(start.year - (start.month < _SEASON_MONTH) - player.birth.year, 0)
        return next(each[1:] for each in _AGES if each[0] <= age)

    def _rating(self, player: Player, known: FfePlayer, speed: FideList) -> Rating | None:
        if speed is self._extras.speed:
            is_fide = bool(self._table.details.fide_list and player.rating)
            if player.rating and player.rating != player.national_rating and (is_fide or player.fide_id):
                return Rating(player.rating, FIDE if is_fide else player.letter or FIDE)
            if value := player.national_rating or player.rating:
                return Rating(value, player.letter or (FIDE if is_fide else NATIONAL))
        return known.ratings.get(speed)

    def _round(self, player: Player, number: int) -> tuple[str, int | None, int]:
        table, codes = self._table, schema.RESULT_CODES
        met = table.encounter(player.number, number)
        if met.opponent:
            theirs = table.encounter(met.opponent, number)
            both_away = met.outcome is theirs.outcome is Outcome.FORFEIT_LOSS
            colour = schema.WHITE if met.colour is Colour.WHITE else schema.BLACK
            return colour, self.refs[met.opponent], schema.DOUBLE_FORFEIT if both_away else codes[met.outcome]
        points, (of_colour, of_opponent, _result) = (
            table.scoring.points(met.outcome),
            schema.round_columns(number),
        )
        if points == table.scoring.win:
            if met.outcome is not Outcome.PAIRING_BYE or self._exempt.get(of_opponent):
                return schema.BYE, None, codes[Outcome.FORFEIT_WIN]
            self._exempt |= {of_colour: schema.BLACK, of_opponent: self.refs[player.number]}
            return schema.WHITE, schema.EXEMPT, codes[Outcome.FORFEIT_WIN]
        if points:
            return schema.BYE, None, codes[Outcome.DRAW]
        is_resting = number > table.paired_rounds or self._system.is_predetermined
        return schema.UNPAIRED if is_resting else schema.BYE, None, 0


def _is_plain(character: str) -> bool:
    return character.isascii() or (character <= "\uffff" and unicodedata.category(character)[0] in "LP")


def _day(day: date | None) -> str:
    return f"{day:%d/%m/%Y}" if day else ""


def _born(player: Player) -> datetime | None:
    """The first of January stands for a year alone."""
    try:
        year, month, day = player.birth or (0, 0, 0)
        return datetime(year, month or 1, day or 1) if year >= 1900 else None  # noqa: DTZ001
    except ValueError:
        return None
