"""The methods by their stored codes."""

from dataclasses import dataclass
from typing import Any

from config.core.text import _
from ratings.rules.national.ffe_rapid import FfeRapid
from ratings.rules.national.k_factor import KFactor
from ratings.rules.national.kndb import Kndb
from ratings.rules.national.method import Method, Period, Result


@dataclass(frozen=True)
class NoTerms:
    pass


class Imported(Method[NoTerms]):
    """For a list that someone else computes, such as the FMJD's, whose K we do not have."""

    label, terms, is_computed = _("Imported only"), NoTerms, False

    def rate(self, period: Period, terms: NoTerms) -> dict[int, Result]:
        return {person: Result(state) for person, state in period.states.items()}


METHODS: dict[str, Method[Any]] = {
    "k-factor": KFactor(),
    "ffe-rapid": FfeRapid(),
    "kndb": Kndb(),
    "imported": Imported(),
}
