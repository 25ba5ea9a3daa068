"""The settings of a team event in records 192, 212, 320, 352 and 362, in both directions."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from tournaments.crosstable import System
from tournaments.matches.tiebreaks import TeamTiebreak, team_tiebreak_of
from tournaments.sports import Sport
from tournaments.systems.round_robin import SWAPPED
from tournaments.team_rules import MAX_BOARDS, BoardOrder, ColourModel, Score, TeamRules
from tournaments.team_table import TeamTable
from trf.format.columns import TEAM_BYES
from trf.format.document import Document
from trf.format.headers import is_known_system_code
from trf.format.ranking_order import POINTS
from trf.format.systems import names_a_round_robin, names_a_swiss

MATCH_SYMBOLS = {"TW": "win", "TD": "draw", "TL": "loss"}
_SWISS = re.compile(r"(FIDE_TEAM|CUSTOM_TEAM_SWISS)(?:_TYPE([AB]))?(?:_([MG]P)(_[MG]P)?)?(_BAKU)?")
_ROUND_ROBINS = {
    System.ROUND_ROBIN: ("BERGER_TEAM_ROUNDROBIN", "Team Round Robin"),
    System.DOUBLE_ROUND_ROBIN: ("BERGER_TEAM_DOUBLEROUNDROBIN", "Team Double Round Robin"),
    System.DOUBLE_ROUND_ROBIN_SWAPPED: ("FIDE_TEAM_DOUBLEROUNDROBIN", f"Team Double Round Robin {SWAPPED}"),
}
_PRIMARY = {"MPTS": Score.MATCH, "PTS:MP": Score.MATCH, "GPTS": Score.GAME, "PTS:GP": Score.GAME}
_OTHER = "OTHER_"


def _code(document: Document) -> str:
    """Some programs put it in 092."""
    codes = (document.system_code, document.event_type.upper())
    return next(filter(is_known_system_code, codes), "")


def team_rules_of(document: Document, boards_seen: int) -> TeamRules:
    """What the file does not say keeps FIDE's default. Tie-breaks that we do not know are left out."""
    colours = board_colours_of(document)
    rules = TeamRules(
        boards=len(colours) or min(boards_seen, MAX_BOARDS) or _smallest_squad(document),
        colours=colours or "WB",
        primary=_primary_named(document.ranking_order) or Score.MATCH,
        board_order=BoardOrder.FREE,
    )
    points = {MATCH_SYMBOLS[symbol]: value for symbol, value in document.match_scoring.items()}
    rules = replace(
        rules,
        win=points.get("win", rules.win),
        draw=points.get("draw", rules.draw),
        loss=points.get("loss", rules.loss),
    )
    if swiss := _SWISS.fullmatch(_code(document)):
        family, kind, primary, secondary, _baku = swiss.groups()
        is_exact = family == "FIDE_TEAM" and primary  # The bare code means type A and both scores.
        usual = ColourModel.NONE if is_exact else ColourModel.TYPE_A
        rules = replace(
            rules,
            colour_model=ColourModel(kind.lower()) if kind else usual,
            primary=Score(primary) if primary else rules.primary,
            uses_secondary=bool(secondary or not is_exact),
        )
    for record in document.records_of(TEAM_BYES):
        match, game = (
            None if record.values[name] is None else record.points(name)
            for name in ("match_points", "points")
        )
        rules = replace(rules, bye_match_points=match, bye_game_points=game)
    named = map(team_tiebreak_named, tiebreak_names(document.ranking_order, rules.primary))
    return replace(rules, tiebreaks=tuple(each.code for each in named if each))


def board_colours_of(document: Document) -> str:
    """Empty if record 352 is missing, or cannot be read."""
    colours = re.sub(r"[ ,]", "", document.board_colours)
    return colours if re.fullmatch("[WB]+", colours) and len(colours) <= MAX_BOARDS else ""


def _smallest_squad(document: Document) -> int:
    return min(max(min(len(team.members) for team in document.teams), 1), MAX_BOARDS)


def _primary_named(order: list[str]) -> Score | None:
    return _PRIMARY.get(order[0]) if order else None


def tiebreak_names(order: list[str], primary: Score) -> list[str]:
    """Those of a ranking order that come after the primary score."""
    return [name for name in order[_primary_named(order) is primary :] if name != POINTS]


def team_tiebreak_named(name: str) -> TeamTiebreak | None:
    """OTHER_BH is an organiser's own tie-break, and so not Buchholz."""
    found = team_tiebreak_of(re.sub(r"^PTS:([MG])P$", r"\1PTS", name.removeprefix(_OTHER)))
    return None if found and found.is_on_fide_list and name.startswith(_OTHER) else found


def team_ranking_order(tiebreaks: Iterable[TeamTiebreak], primary: Score, system: str) -> list[str]:
    """A round robin's code has no primary score, so this list names it."""

    def written(tiebreak: TeamTiebreak) -> str:
        if score := _PRIMARY.get(tiebreak.code):
            return f"{POINTS}:{score}" if score is primary else "MPvGP"
        return tiebreak.code.replace("MPVGP", "MPvGP") if tiebreak.is_on_fide_list else _OTHER + tiebreak.code

    needs_name = primary is Score.GAME and system in _ROUND_ROBINS
    return [f"{POINTS}:{primary}" if needs_name else POINTS, *map(written, tiebreaks)]


def team_system_names(system: str, rules: TeamRules, sport: Sport) -> tuple[str, str]:
    """For records 192 and 092."""
    if system in _ROUND_ROBINS:
        return _ROUND_ROBINS[System(system)]
    if system not in (System.DUTCH, System.DUTCH_BAKU) or not sport.follows_fide:
        return f"CUSTOM_TEAM_SWISS_{rules.primary}", "Team Swiss"
    kind = "" if rules.colour_model is ColourModel.NONE else f"_TYPE{rules.colour_model.upper()}"
    secondary = f"_{rules.primary.other}" if rules.uses_secondary else ""
    baku = "_BAKU" if system == System.DUTCH_BAKU else ""
    return f"FIDE_TEAM{kind}_{rules.primary}{secondary}{baku}", "Team Swiss"


def team_system_of(document: Document, teams: TeamTable) -> System | None:
    """None: a system that Touchmove does not pair. A file that names none is judged by its matches."""
    code, words = _code(document), document.event_type.lower()
    if re.search("KNOCK|SCHEVENINGEN|SCHILLER|DUBOV|BURSTEIN", code or words.upper()):
        return None
    if code and "ROUNDROBIN" not in code:
        return System.DUTCH_BAKU if code.endswith("_BAKU") else System.DUTCH
    if code == _ROUND_ROBINS[System.DOUBLE_ROUND_ROBIN_SWAPPED][0] or SWAPPED in words:
        return System.DOUBLE_ROUND_ROBIN_SWAPPED
    count = len(teams.teams)
    cycle, rounds = count - 1 + count % 2, max(document.planned_rounds or 0, document.paired_rounds)
    is_double = rounds > cycle or bool(re.search("DOUBLE|_G2", code or words.upper()))
    system = System.DOUBLE_ROUND_ROBIN if is_double else System.ROUND_ROBIN
    if code or names_a_round_robin(document):
        return system
    meetings = Counter(frozenset((match.home, match.away)) for match in teams.matches)
    fits = rounds in (cycle, 2 * cycle) and max(meetings.values(), default=9) <= 1 + is_double
    is_swiss = names_a_swiss(document) or any(record.ids for record in document.records_of(TEAM_BYES))
    return system if fits and not is_swiss else System.DUTCH


def names_team_system(document: Document) -> bool:
    return bool(_code(document) or names_a_swiss(document) or names_a_round_robin(document))
