"""Pure: divides the names of a sheet into surname and given name."""

import re
from enum import Enum
from typing import Any

from config.core.sheets.reading import Reading, Record
from config.core.text import _
from ratings.rules.people import PLAYER_TITLES

_PARTICLES = {"van", "von", "de", "der", "den", "ter", "ten", "te", "du", "le", "la", "da", "di", "del"}
_PARTICLES |= {"el", "al", "in", "op", "het", "'t", "dos", "das", "af"}
_PARTICLES |= {"’t", "v.d.", "v/d", "vd", "aan", "uit"}
_TITLE_IN_FRONT = re.compile(rf"({'|'.join(PLAYER_TITLES)}) (\S+ .+)")


class NameOrder(Enum):
    """Of a name without a comma."""

    UNKNOWN = 0
    SURNAME_FIRST = 1
    GIVEN_NAME_FIRST = 2


def settle_names(reading: Reading, order: NameOrder) -> None:
    """Gives each record a `family_name` and a `given_name`, and drops those without a name."""
    keys, faulty = reading.keys, {problem.row for problem in reading.errors}
    whole = [record for record in reading.records if _is_whole_name(record.values, keys)]
    if order is not NameOrder.GIVEN_NAME_FIRST:
        _put_commas_in_gaps(reading, whole, order)
    _take_off_titles(reading, whole)
    guessed = [record for record in whole if _divide_whole_name(record.values, order)]
    for record in reading.records:
        _join_parts(record.values, keys)
        if not record.values["family_name"] and record.row not in faulty:
            key = "family_name" if "family_name" in keys else "name"
            reading.complain("name-missing", record.row, key, _("The name is missing."))
    if guessed:
        what = _(
            "The surname is taken to be “%(surname)s”. Names that are divided like this, without a "
            "comma: %(count)s.",
            surname=guessed[0].values["family_name"],
            count=len(guessed),
        )
        reading.complain("name-order-assumed", guessed[0].row, "name", what, is_error=False)
    reading.records = [record for record in reading.records if record.values["family_name"]]


def _is_whole_name(values: dict[str, Any], keys: list[str]) -> bool:
    """ "Name" is the surname beside "Vorname", and "Nombre" the given name beside "Apellidos"."""
    parts = {"family_name", "given_name"}
    return "name" in values and not parts & values.keys() and len(parts & set(keys)) != 1


def _put_commas_in_gaps(reading: Reading, records: list[Record], order: NameOrder) -> None:
    """Some exports have two blanks where the comma was. In only a few names, they are a slip of the hand."""
    places = [place for place, key in enumerate(reading.keys) if key == "name"]
    undivided = [each for each in records if " " in each.values["name"] and "," not in each.values["name"]]
    found = [
        (record, surname)
        for record in undivided
        if (surname := next(filter(None, (reading.grid.gaps.get((record.row, at)) for at in places)), ""))
        and record.values["name"].startswith(f"{surname} ")
    ]
    if not found or (order is NameOrder.UNKNOWN and 2 * len(found) < len(undivided)):
        return
    for record, surname in found:
        record.values["name"] = f"{surname},{record.values['name'].removeprefix(surname)}"
    if order is NameOrder.UNKNOWN:
        what = _(
            "Two spaces are read as a comma, so the surname is “%(surname)s”. Names like this: %(count)s.",
            surname=found[0][1],
            count=len(found),
        )
        reading.complain("name-gap-as-comma", found[0][0].row, "name", what, is_error=False)


def _take_off_titles(reading: Reading, records: list[Record]) -> None:
    """It is said, because IM is a surname too."""
    for record in records:
        found = _TITLE_IN_FRONT.fullmatch(record.values["name"])
        if found and record.values.get("title", found[1]) == found[1]:
            record.values["title"], record.values["name"] = found.groups()
            what = _(
                "“%(title)s” is read as a title. If it is the surname, put a comma after it.", title=found[1]
            )
            reading.complain("title-in-name", record.row, "name", what, is_error=False)


def _divide_whole_name(values: dict[str, Any], order: NameOrder) -> bool:
    """Says whether it had to guess."""
    name, is_guess = values.pop("name"), False
    family, given = name, ""
    if " " in name and "," not in name:
        family, given, is_guess = _divide(name.split(), order is NameOrder.SURNAME_FIRST)
    values["family_name"], values["given_name"] = family, given
    return is_guess


def _divide(words: list[str], surname_first: bool) -> tuple[str, str, bool]:
    capitals = [word for word in words if word.isupper() and len(word.strip(".")) > 1 and "." not in word]
    if 0 < len(capitals) < len(words):  # DUPONT Jean
        return " ".join(capitals), " ".join(word for word in words if word not in capitals), False
    if surname_first:
        cut = next(
            (at for at, word in enumerate(words[:-1], 1) if word.lower() not in _PARTICLES), len(words)
        )
        return " ".join(words[:cut]), " ".join(words[cut:]), False
    cut = next((at for at in range(1, len(words)) if words[at].lower() in _PARTICLES), len(words) - 1)
    return " ".join(words[cut:]), " ".join(words[:cut]), True


def _join_parts(values: dict[str, Any], keys: list[str]) -> None:
    name, family, given = (values.pop(key, "") for key in ("name", "family_name", "given_name"))
    if name and not family and (given or "family_name" not in keys):
        family = _without(name, given)
    elif name and "given_name" not in keys:
        given = _without(name, family)
    if not given and "," in family:
        family, given = (part.strip(" ,") for part in family.split(",", 1))
    parts = (values.pop("prefix", ""), family, values.pop("second_surname", ""))
    values["family_name"] = " ".join(filter(None, parts))[:100] if family else ""
    values["given_name"] = given


def _without(name: str, part: str) -> str:
    """A column "Name" may hold the other column's part too."""
    return name.removeprefix(f"{part}, ").removeprefix(f"{part} ").removesuffix(f" {part}").strip(" ,")
