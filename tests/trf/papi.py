"""Papi files for tests, and mdbtools as a reader that shares nothing with ours."""

import csv
import io
import json
import shutil
import subprocess
from collections import Counter
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from pyopenvba.access import AccessDatabase, ColumnSpec

from tests.outside import case_path, lacking

CASES = ("swiss-finished.papi", "swiss-running.papi", "round-robin.papi")
INFO = {"Nom": "Rapide des Lanternes", "Genre": "Suisse", "NbrRondes": "3", "ClassElo": "Rapide"}
PRIVATE = ("Imaginaire", "Nullepart", "0199000000", "prive@example", "Note priv")  # In the reference cases.


def papi_case(name):
    return case_path(f"papi/{name}").read_bytes()


def expected(name):
    return json.loads(papi_case("expected.json"))[name]


def has_private_details(data):
    return any(text.encode(encoding) in data for text in PRIVATE for encoding in ("ascii", "utf-16-le"))


def row(ref, *rounds, **columns):
    """A round is written like `B 3 2`: colour, opponent's Ref and result. `-` is no opponent."""
    values = {"Ref": ref, "Nom": f"JOUEUR{ref}", "Prenom": "Pat", "Rapide": 2000 - ref, "RapideFide": "N"}
    for number, (colour, opponent, result) in enumerate(map(str.split, rounds), 1):
        cell = {"Cl": colour, "Adv": None if opponent == "-" else int(opponent), "Res": int(result)}
        values |= {f"Rd{number:02}{part}": value for part, value in cell.items()}
    return values | columns


def mdbtools(program, *arguments):
    if not shutil.which(program):
        lacking("mdbtools is not installed")
    return subprocess.run([program, *arguments], capture_output=True, check=True, encoding="utf-8").stdout


def exported(path, table):
    return list(csv.DictReader(io.StringIO(mdbtools("mdb-export", "-T", "%Y-%m-%d", path, table))))


def settings_in(path):
    return {each["Variable"]: each["Value"] for each in exported(path, "INFO")}


def players_in(path):
    return {
        f"{each['Nom']}, {each['Prenom']}": each for each in exported(path, "JOUEUR") if each["Ref"] != "1"
    }


def summary_of(path):
    """As expected.json has it, worked out from what mdbtools reads."""
    settings, players = settings_in(path), players_in(path)
    win, draw = (3, 1) if settings["DecomptePoints"] == "OUI" else (1, 0.5)
    points, games, paired = Counter(dict.fromkeys(players, 0)), 0, 0
    for name, player in players.items():
        for number in range(1, int(settings["NbrRondes"]) + 1):
            colour, opponent, result = (player[f"Rd{number:02}{part}"] for part in ("Cl", "Adv", "Res"))
            points[name] += {"3": win, "6": win, "2": draw}.get(result, 0)
            games += colour == "B" and result in ("1", "2", "3")
            paired = max(paired, number if opponent else 0)
    return {
        "name": settings["Nom"],
        "players": len(players),
        "rounds": int(settings["NbrRondes"]),
        "paired_rounds": paired,
        "played_games": games,
        "points_for_win": win,
        "points": dict(points),
    }


def access_file(**tables):
    """Any Access database. Its columns are those of each table's first row."""
    with TemporaryDirectory() as folder:
        database = AccessDatabase.create_new(Path(folder) / "new.accdb")
    kinds = {int: "long", str: "text", datetime: "datetime"}
    for name, rows in tables.items():
        table = database.create_table(name, [ColumnSpec(key, kinds[type(rows[0][key])]) for key in rows[0]])
        for values in rows:
            table.insert_row(values)
    return database.to_bytes()
