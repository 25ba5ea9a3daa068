"""Says which games do not count for a norm, and why."""

from collections.abc import Iterator

from config.core.text import _
from ratings.rules.norms.judgement import Failure
from ratings.rules.norms.terms import Attempt, NotCounted, Status

SEARCH_STOPPED = Failure(
    "1.4.1f",
    _(
        "The search stopped at its limit before it had tried every choice of wins to leave out, so a norm "
        "is not ruled out."
    ),
)
_SENTENCES = {
    NotCounted.OUTSIDE_FIDE: Failure(
        "1.4.2a",
        _(
            "These rounds do not count, because the opponent's federation code (%(codes)s) is not that of "
            "a FIDE member: %(rounds)s. If a code is wrong or out of date, correct it."
        ),
    ),
    NotCounted.UNRATED_WITHOUT_POINTS: Failure(
        "1.4.2b",
        _(
            "These rounds do not count, because the opponent is unrated and scored nothing against rated "
            "players: %(rounds)s."
        ),
    ),
    NotCounted.NO_MOVE: Failure(
        "1.4.2c",
        _("These rounds do not count, because the game ended before both players had moved: %(rounds)s."),
    ),
}


def games_not_counted(attempt: Attempt) -> Iterator[Failure]:
    lost = [each for each in attempt.rounds if each.not_counted and each.status is Status.MISSED]
    for reason, failure in _SENTENCES.items() if lost else ():
        if rounds := [each for each in lost if each.not_counted is reason]:
            codes = sorted({each.opponent.federation for each in rounds if each.opponent})
            yield failure.filled(codes=", ".join(codes), rounds=", ".join(str(r.number) for r in rounds))
