"""The first question of the form for a new event. The answer is not stored: it chooses the fields to show."""

from collections.abc import Sequence
from typing import NamedTuple

from config.core.text import Text, _
from ratings.ledger.models import RatingList
from tournaments.models import FIDE_LISTS, UNRATED
from tournaments.sports import Sport


class Kind(NamedTuple):
    code: str
    label: Text
    description: Text
    lists: Sequence[str]  # The rating lists of such an event. The first is proposed.


def kinds_of_event(sport: Sport, lists: Sequence[RatingList]) -> list[Kind]:
    """Those that are possible here. Each shows more fields than the one before."""
    national = [each.code for each in lists if each.method.is_computed]
    fide = list(FIDE_LISTS) if sport.follows_fide else []
    kinds = (
        Kind("club", _("Not rated"), _("A club night or a school event. It needs no approval."), [UNRATED]),
        Kind("national", _("Nationally rated"), _("It counts for a federation's own list."), national),
        Kind("fide", _("FIDE-rated"), _("Standard, rapid or blitz, with or without title norms."), fide),
    )
    return [kind for kind in kinds if kind.lists]
