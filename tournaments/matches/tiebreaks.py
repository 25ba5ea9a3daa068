"""The tie-breaks on offer for teams (C.07 12 and 13): their codes, names and modifiers."""

import re
from dataclasses import dataclass, replace

from config.core.text import Text, _
from tournaments.standings.tiebreaks import PLAIN, Variant, tiebreak_of
from tournaments.systems.base import PairingSystem
from tournaments.team_rules import Score

_CUTS = ("C1", "C2", "M1", "M2")
# Those of articles 6 to 9, which teams borrow. Article 10 is for individuals.
ON_EITHER_SCORE = ("BH", "FB", "AOB", "DE", "SB", "KS", "PS", "WIN", "WON")
ON_MATCHES = ("BPG", "BWG", "REP", "STD", "TPN")


@dataclass(frozen=True, slots=True)
class TeamTiebreak:
    code: str
    name: Text
    meaning: Text
    swiss_only: bool = False  # C.07 8
    modifiers: tuple[str, ...] = ()  # Those that it can take.
    score: Score | None = None  # None: the primary one.
    variant: Variant = PLAIN
    divisor: int | None = None  # Of SSSC, in place of the usual one.

    @property
    def base(self) -> str:
        """The code without its score and modifiers."""
        return re.split("[:/]", self.code)[0]

    @property
    def is_on_fide_list(self) -> bool:
        return self.base not in ("GD", "MPTS", "GPTS")


def _extended(code: str, meaning: Text) -> TeamTiebreak:
    return TeamTiebreak(
        code, _("Extended Sonneborn-Berger (%(code)s)", code=code), meaning, False, (*_CUTS, "P")
    )


def _encounter(code: str, name: Text) -> TeamTiebreak:
    meaning = _(
        "The place among those tied, by their matches with each other: on the primary score, and then on "
        "the secondary one. It is 0 if they decide nothing (13.3)."
    )
    return TeamTiebreak(code, name, meaning, modifiers=("P",))


OWN = {
    each.code: each
    for each in (
        TeamTiebreak(
            "MPVGP", _("Secondary score"), _("Game points or match points, whichever is not primary (13.1).")
        ),
        TeamTiebreak("MPTS", _("Match points"), _("The team's match points (11.1.1).")),
        TeamTiebreak("GPTS", _("Game points"), _("The team's game points (11.1.2).")),
        _extended("EMMSB", _("Each opponent's match points times the match points scored (13.2.1).")),
        _extended("EMGSB", _("Each opponent's match points times the game points scored (13.2.2).")),
        _extended("EGMSB", _("Each opponent's game points times the match points scored (13.2.3).")),
        _extended("EGGSB", _("Each opponent's game points times the game points scored (13.2.4).")),
        _encounter("EDE", _("Extended direct encounter")),
        _encounter("EDEBT", _("Extended direct encounter, then board count and top boards")),
        _encounter("EDEBB", _("Extended direct encounter, then board count and bottom board elimination")),
        _encounter("EDET", _("Extended direct encounter, then top boards")),
        _encounter("EDEB", _("Extended direct encounter, then bottom board elimination")),
        TeamTiebreak(
            "BC",
            _("Board count"),
            _("The sum of each board's number times the points scored on it. Lower is better (12.1)."),
        ),
        TeamTiebreak(
            "TBR",
            _("Top board results"),
            _("The place among those tied, by the points on board 1, then on board 2, and so on (12.2)."),
        ),
        TeamTiebreak(
            "BBE",
            _("Bottom board elimination"),
            _(
                "The place among those tied, by the points without the last board, then without the last "
                "two, and so on (12.3)."
            ),
        ),
        TeamTiebreak(
            "SSSC",
            _("Scores and schedule strength"),
            _("The secondary score, plus Buchholz divided by a fixed factor (13.4)."),
            swiss_only=True,
            modifiers=("P", "F"),
        ),
        TeamTiebreak(
            "GD",
            _("Game point difference"),
            _("The game points scored in matches, minus those of the opponents. It is not in FIDE's list."),
        ),
    )
}
_MEANINGS = {  # Where the players' sentence speaks of games.
    "DE": _("The place among those tied, by their matches with each other; 0 if they decide nothing (6)."),
    "WIN": _("The rounds worth a win, played or not. On game points, each board counts (7.1)."),
    "WON": _("The matches won by playing. On game points, the games won by playing (7.2)."),
    "BPG": _("The matches played with Black on board 1 (7.3)."),
    "BWG": _("The matches won with Black on board 1 (7.4)."),
}
BASES = (*OWN, *ON_EITHER_SCORE, *ON_MATCHES)


def team_tiebreak_of(code: str) -> TeamTiebreak | None:
    """As TRF26 writes it, like BH:MP/C1. ESB:MG is EMGSB, and the Handbook's BH-C1 is taken too."""
    code = re.sub(r"^ESB:([MG]{2})", r"E\1SB", code.strip().upper())
    parts = re.fullmatch(r"([A-Z]+)(?::(MP|GP))?((?:[/-].+)?)", code)
    if not parts:
        return None
    base, score, rest = parts.groups()
    if base in OWN:
        return None if score else _own(OWN[base], re.split(r"[/-]", rest)[1:])
    borrowed = tiebreak_of(base + rest)
    if not borrowed or base not in (ON_EITHER_SCORE if score == Score.GAME else BASES):
        return None
    name = borrowed.name
    if score == Score.MATCH:
        name = _("%(name)s, on match points", name=name)
    elif score:
        name = _("%(name)s, on game points", name=name)
    return TeamTiebreak(
        borrowed.code.replace(base, f"{base}:{score}", 1) if score else borrowed.code,
        name,
        _MEANINGS.get(base, borrowed.meaning),
        borrowed.swiss_only,
        borrowed.modifiers,
        Score(score) if score else None,
        borrowed.variant,
    )


def _own(basic: TeamTiebreak, modifiers: list[str]) -> TeamTiebreak | None:
    by_kind = {each[:1].replace("M", "C"): each for each in modifiers}
    divisor = by_kind.get("K", "") if basic.code == "SSSC" else ""
    if divisor and not re.fullmatch(r"K[1-9][0-9]?", divisor):
        return None
    if len(by_kind) < len(modifiers) or not {*modifiers} <= {*basic.modifiers, divisor or None}:
        return None
    if not modifiers:
        return basic
    cut = by_kind.get("C", "C0")
    written = "/".join(by_kind[kind] for kind in "CKPF" if kind in by_kind)
    return replace(
        basic,
        code=f"{basic.code}/{written}",
        name=_("%(name)s %(modifier)s", name=basic.name, modifier=written),
        modifiers=(),
        variant=Variant(
            cut_lowest=int(cut[1]),
            cut_highest=int(cut[1]) if cut[0] == "M" else 0,
            counts_forfeits="P" in by_kind,
            is_fore="F" in by_kind,
        ),
        divisor=int(divisor[1:]) if divisor else None,
    )


def is_team_tiebreak_code(value: object) -> bool:
    """Whether it is spelled as an event stores it."""
    return isinstance(value, str) and (found := team_tiebreak_of(value)) is not None and found.code == value


def fault_of_team_tiebreak(code: str, system: PairingSystem) -> Text | None:
    found = team_tiebreak_of(code)
    if not found or found.code != code:
        return _("%(code)s is not a tie-break for teams. Choose another.", code=code)
    if found.swiss_only and system.is_predetermined:  # C.07 8
        return _("A round robin cannot use %(name)s. Choose another.", name=found.name)
    return None


def suggested_team_tiebreaks(system: PairingSystem) -> tuple[str, ...]:
    """Our suggestion: C.07 4.1 leaves the choice to the organiser."""
    return ("MPVGP", "EDE", "EMGSB") if system.is_predetermined else ("MPVGP", "EMGSB/C1", "BH/C1")
