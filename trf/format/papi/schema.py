"""The tables and codes of a Papi 3.3.8 file. The FFE describes none, so they follow real files."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from tournaments.results import Outcome, Scoring

MAX_ROUNDS = 24
EXEMPT = 1  # The `Ref` of the row that stands for the pairing-allocated bye.
WHITE, BLACK, BYE, UNPAIRED = "B", "N", "F", "R"  # Blancs and Noirs.
RESULT_CODES = {
    Outcome.PENDING: 0,
    Outcome.LOSS: 1,
    Outcome.DRAW: 2,
    Outcome.WIN: 3,
    Outcome.FORFEIT_LOSS: 4,
    Outcome.FORFEIT_WIN: 6,
}
DOUBLE_FORFEIT = 5
SCORINGS = {"NON": Scoring(), "OUI": Scoring(Decimal(3), Decimal(1), pairing_bye=Decimal(3))}
SWISS, ROUND_ROBIN = "Suisse", "ToutesRondes"
MANUAL = "Manuel"  # The tie-break that goes by `Fixe`.
MANUAL_FROM = 1000
TIEBREAK_VARIABLES = ("Dep1", "Dep2", "Dep3")
NEAR_TIEBREAKS = {"Performance": "TPR", "SommeDesBuchholz": "AOB"}


class Column(NamedTuple):
    name: str
    kind: str
    size: int | None = None  # Of a text.


def round_columns(number: int) -> tuple[str, str, str]:
    """Colour, opponent and result."""
    return f"Rd{number:02}Cl", f"Rd{number:02}Adv", f"Rd{number:02}Res"


def same_tiebreaks(rounds: int) -> dict[str, str]:
    """Papi's names with our codes. They give the same values if every round was played."""
    same = {"Solkoff": "BH", "Cumulatif": "PS", "Nombre de Victoires": "WIN"}
    same |= {"Sonnenborn-Berger": "SB", "Koya": "KS"}
    cut = 1 if rounds <= 7 else 2  # Beyond 12 rounds Papi drops three, which C.07 does not.
    return same | ({"Brésilien": f"BH/C{cut}", "Harkness": f"BH/M{cut}"} if rounds <= 12 else {})


def _columns(text: str) -> Iterator[Column]:
    """A number is the length of a text."""
    for name, kind in (each.split(":") for each in text.split()):
        yield Column(name, "text", int(kind)) if kind.isdecimal() else Column(name, kind)


ROUNDS = range(1, MAX_ROUNDS + 1)
TABLES = {
    "INFO": tuple(_columns("Variable:50 Value:50")),
    "JOUEUR": (
        *_columns(
            """Ref:long RefFFE:long Nr:integer NrFFE:6 Nom:20 Prenom:20 Sexe:1 NeLe:datetime Cat:4
            Elo:integer Rapide:integer Blitz:integer Federation:3 ClubRef:long Club:80 Ligue:3
            Fide:1 RapideFide:1 BlitzFide:1 FideCode:10 FideTitre:2 AffType:1
            Pointe:boolean InscriptionRegle:integer InscriptionDu:integer
            Adresse:96 CP:36 Tel:10 EMail:50 Commentaire:255
            Pts:integer PtA:integer PtF:integer Dep1:single Dep2:single Dep3:single
            Place:integer Perf:integer Board:integer Fixe:integer Flotteur:24"""
        ),
        *(each for n in ROUNDS for each in _columns("{}:1 {}:integer {}:byte".format(*round_columns(n)))),
    ),
    "RES": tuple(_columns("Ref:long Str:5")),
}
UNIQUE_COLUMNS = ("RefFFE", "Nr", "NrFFE", "FideCode", *(round_columns(number)[1] for number in ROUNDS))
RESULT_TEXTS = ("   ", "0-1", "1/2", "1-0", "F-1", "F-F", "1-F")  # The rows of RES, less a blank each side.

_PRIZE_GROUPS = "Poussin Pupille Benjamin Minime Cadet Junior Veteran Feminin Francais NC Club Ligue"
_TABLE_SETTINGS = {"Methode": "SommeDesPoints", "NbrMini": "4", "PlaceMaxi": "6"}
# The rows of INFO that are the same for every tournament of ours.
FIXED_INFO = {
    **dict.fromkeys(("UserRef", "InscriptionDateMajoration", "PrixClubChoisi", "PrixLigueChoisie"), ""),
    **{f"FTP{part}": "" for part in ("Directory", "FileName", "Login", "Password", "URL")},
    **{f"Inscription{a}{b}": "" for a, b in product(("", "Majoree"), ("Defaut", "Jeune", "Titre"))},
    **{f"Prix{place}": "" for place in range(1, 21)},
    **{f"Prix{group}{place}": "" for group, place in product(_PRIZE_GROUPS.split(), "123")},
    **{f"PrixElo{band}{part}": "" for band, part in product(range(1, 11), (1, 2, 3, "Mini", "Maxi"))},
    **{f"Classement{of}{name}": text for of in ("Club", "Ligue") for name, text in _TABLE_SETTINGS.items()},
    **dict.fromkeys(("PrixCatCumul", "PrixEloCumul", "PrixSpeciauxCumul"), "Non Cumulables"),
    "PrixAttribution": "A la Place",
    "PrixCatInferieur": "OUI",
    "Protection": "Aucune",
    "FormatSaisie": "International",
    "Version": "3.3.8",
    "EloBase1": "0",
    "EloBase2": "0",
}
