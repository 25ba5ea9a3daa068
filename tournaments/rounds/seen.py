"""A round's buttons act only on what their page showed. Each form carries a stamp of that."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from config.core.errors import Refused
from config.core.models import Job, User
from config.core.roles import Action
from config.core.text import _
from tournaments.changes import lock
from tournaments.data.round_queries import last_published_round
from tournaments.data.rounds import Round
from tournaments.models import Tournament
from tournaments.results import Result
from tournaments.rounds.drafts import digest_of_pairings
from tournaments.rounds.tasks import pair_round

_FORFEITS = [result for result in Result if result.is_forfeit]


class Outdated(Refused):
    """The page did not show the round as it is now."""


def stamp_of(shown: Round, viewer: User, job: Job | None) -> str:
    """All that a button could lose. Take it before reading what the page shows, so that it is never newer.

    No button loses a played result, so the results that keep arriving are no part of it. Nor are the
    viewer's own forfeits, which the desk enters without loading the page again.
    """
    forfeits = shown.games.filter(result__in=_FORFEITS).exclude(entered_by=viewer)
    facts = (
        shown.number,
        shown.tournament.rounds.count(),
        last_published_round(shown.tournament),
        digest_of_pairings(shown),
        list(forfeits.values_list("board", "result")),
        list(shown.games.filter(colours_reversed=True).values_list("board")),
        job.pk if job and job.is_active else None,
    )
    return hashlib.sha256(repr(facts).encode()).hexdigest()


@contextmanager
def unchanged_since(
    seen: str | None, actor: User, tournament: Tournament, number: int | None
) -> Iterator[None]:
    """Holds the lock. Without a `number` it is about the next round. Without `seen`, any state will do."""
    if seen is None:
        yield
        return
    with transaction.atomic():
        tournament = lock(tournament, actor, Action.PAIR)
        number = number or last_published_round(tournament) + 1
        current = tournament.rounds.filter(number=number).first()
        if current is None or seen != stamp_of(current, actor, pair_round.latest(current)):
            raise Outdated(
                _(
                    "The round changed after you opened the page, so nothing was done. Check it as it is "
                    "now, and then try again."
                )
            )
        yield
