"""What pairing a round gives, or why it gave nothing."""

from dataclasses import dataclass

from config.core.errors import Refused


@dataclass(frozen=True, slots=True)
class Pairing:
    round: int
    boards: tuple[tuple[int, int], ...]  # White's and Black's start numbers, in board order.
    bye: int | None = None


class CannotPair(Refused):
    """Something that the arbiter can fix. Its one argument is a `Text` that says how."""


class NoLegalPairing(CannotPair):
    """Every pairing of the round would break an absolute rule."""
