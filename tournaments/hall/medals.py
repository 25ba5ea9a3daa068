"""Medals for the first three places."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from config.core.text import Text, _

_MOST_SHARING = 3


class Medal(NamedTuple):
    metal: str  # Its CSS class.
    label: Text


_MEDALS = {1: Medal("gold", _("Gold")), 2: Medal("silver", _("Silver")), 3: Medal("bronze", _("Bronze"))}


def medals_for(ranks: Iterable[int], is_final: bool) -> dict[int, Medal]:
    """From the ranks in order. A place that many share has no medal before the end."""
    sharing = Counter(islice(ranks, len(_MEDALS) + _MOST_SHARING))  # The rest cannot matter.
    return {rank: medal for rank, medal in _MEDALS.items() if is_final or sharing[rank] <= _MOST_SHARING}
