"""Pure: what differs between chess and draughts."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from config.core.text import Text, _
from tournaments.results import DRAUGHTS_SCORING, Scoring


@dataclass(frozen=True)
class Sport:
    code: str  # Stored, in sections and federations.
    heading: Text  # Of the form for a new event.
    link: Text  # To that form, from that of another sport.
    scoring: Scoring
    # Suggestions. Where all meet all, the opponents' scores separate nobody.
    usual_tiebreaks: tuple[str, ...]
    all_play_all_tiebreaks: tuple[str, ...]
    own_tiebreaks: tuple[str, ...] = ()  # Codes of `standings.tiebreaks`. Without any, those of FIDE's C.07.
    # FIDE's lists, IDs, titles, norms, FIDE mode and PGN. Its lists also share a scale with national ones.
    follows_fide: bool = False
    marks: Mapping[str, str] = field(default_factory=dict)  # What it writes for chess's 1 and ½.
    system_labels: Mapping[str, Text] = field(default_factory=dict)  # Where the usual name would mislead.
    label: Text | None = None  # In a list of games.

    def written(self, notation: str) -> str:
        return "".join(self.marks.get(mark, mark) for mark in notation)

    @property
    def unused_entry_fields(self) -> tuple[str, ...]:
        return () if self.follows_fide else ("fide_id", "k_factor", "title", "women_title", "norm_federation")


CHESS = Sport(
    "chess",
    _("Create an event"),
    _("It is a chess event"),
    Scoring(),
    usual_tiebreaks=("BH/C1", "BH", "SB"),
    all_play_all_tiebreaks=("DE", "WIN", "SB"),
    follows_fide=True,
    label=_("Chess"),
)
DRAUGHTS = Sport(
    "draughts",
    _("Create a draughts event"),
    _("It is a draughts event"),
    DRAUGHTS_SCORING,
    usual_tiebreaks=("SOL", "DSB", "MOR"),
    all_play_all_tiebreaks=("VIC", "MUT", "DSB"),
    own_tiebreaks=("SOL", "SOL/C1", "SOL/M1", "DSB", "MOR", "VIC", "MUT"),
    marks={"1": "2", "½": "1"},
    system_labels={"dutch": _("Swiss (not an FMJD-approved pairing)")},
    label=_("Draughts"),
)
SPORTS = {each.code: each for each in (CHESS, DRAUGHTS)}
