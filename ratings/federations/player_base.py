"""The FFE's player base, as it is kept in the licence register."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet

from ratings.federations.models import Federation, NationalLicence
from ratings.rules.ffe_players import FRANCE, LICENCE_NUMBER, FfePlayer, player_of
from ratings.rules.names import name_key

MATCHES_SHOWN = 10
_SHORTEST_SEARCH = 3
_CANDIDATES = 100
_IN_COLUMNS = ("NrFFE", "AffType", "Club")


def has_player_base(federation: Federation) -> bool:
    return federation.code == FRANCE and federation.is_in_fide


def rows_of_base(federation: Federation) -> QuerySet[NationalLicence]:
    return federation.licences.filter(ffe_columns__isnull=False)


def as_licence(federation: Federation, season: int, player: FfePlayer) -> NationalLicence:
    """Of the date of birth it keeps only the year."""
    columns = {name: value for name, value in player.ffe_columns().items() if name not in _IN_COLUMNS}
    columns |= {"Sexe": {"m": "M", "w": "F"}.get(player.sex), "FideTitre": player.title}
    columns |= {"Federation": player.federation, "NeLe": player.born and f"{player.born.year}-01-01"}
    return NationalLicence(
        federation_id=federation.pk,
        season=season,
        number=player.licence,
        kind=player.licence_class or "N",
        name=player.name,
        name_key=name_key(player.name)[:400],
        fide_id=player.fide_id,
        club=player.club,
        ffe_columns={name: value for name, value in columns.items() if value},
    )


def _columns_of(licence: NationalLicence) -> dict[str, Any]:
    family_name, _comma, given_name = licence.name.partition(",")
    own = dict(zip(_IN_COLUMNS, (licence.number, licence.kind, licence.club), strict=True))
    own |= {"Nom": family_name, "Prenom": given_name, "FideCode": str(licence.fide_id or "")}
    return dict(licence.ffe_columns or {}) | own


def _numbered(federation: Federation, numbers: Iterable[str]) -> list[NationalLicence]:
    """Sorted here: with ORDER BY, SQLite would scan the register by season."""
    return sorted(rows_of_base(federation).filter(number__in=set(numbers)), key=lambda each: each.season)


def base_columns(federation: Federation, numbers: Iterable[str]) -> dict[str, dict[str, Any]]:
    """By licence number, as a row of JOUEUR."""
    return {each.number: _columns_of(each) for each in _numbered(federation, numbers)}


def search_base(federation: Federation, text: str) -> list[FfePlayer]:
    """By licence number, or by the beginnings of a name's words. One must begin the surname."""
    number, words = text.strip().upper(), name_key(text).split()[:5]
    if not has_player_base(federation) or len("".join(words)) < _SHORTEST_SEARCH:
        return []
    found: dict[str, NationalLicence] = {}
    if LICENCE_NUMBER.fullmatch(number):
        found = {each.number: each for each in _numbered(federation, [number])}
    for word in (each for each in words if len(each) > 1):
        # A range and not `startswith`, which SQLite answers by scanning the table.
        rows = rows_of_base(federation).filter(name_key__gte=word, name_key__lt=word + "z" * 8)
        others = (Q(name_key__contains=f" {other}") for other in words if other != word)
        found |= {each.number: each for each in rows.filter(*others).order_by("name_key")[:_CANDIDATES]}

    def order(each: NationalLicence) -> tuple[bool, bool, str]:
        return not set(words) <= set(each.name_key.split()), each.kind == "N", each.name_key

    return [player_of(_columns_of(each)) for each in sorted(found.values(), key=order)[:MATCHES_SHOWN]]
