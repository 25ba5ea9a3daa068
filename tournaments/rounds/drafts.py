"""A draft, and whether it still follows from the tournament."""

import hashlib

from tournaments.pairing.pairing import Pairing
from tournaments.pairing.rounds import pairing_basis
from tournaments.results import Outcome, Result
from tournaments.rounds.models import Game, Round
from tournaments.snapshot import Snapshot


def basis_of(snapshot: Snapshot) -> str:
    """Who holds each start number is part of it: a corrected rating swaps people and leaves the numbers."""
    holders = [entry.pk for entry in snapshot.entries.values()]
    return hashlib.sha256(f"{pairing_basis(snapshot.table)}{holders}".encode()).hexdigest()


def clear_round(cleared: Round) -> None:
    """Byes that were asked for stay."""
    cleared.games.all().delete()
    cleared.byes.filter(kind=Outcome.PAIRING_BYE).delete()
    cleared.state, cleared.basis = Round.State.SCHEDULED, ""
    cleared.save()


def store_draft(draft: Round, pairing: Pairing, snapshot: Snapshot) -> None:
    clear_round(draft)
    entries = snapshot.entries
    Game.objects.bulk_create(
        Game(
            round=draft,
            board=board,
            white=entries[white],
            black=entries[black],
            result=_known_result(snapshot, draft, white, black),
        )
        for board, (white, black) in enumerate(pairing.boards, 1)
    )
    # In a round robin the odd player out merely sits out, and scores nothing.
    if pairing.bye and snapshot.table.system.is_swiss:
        draft.byes.create(entry=entries[pairing.bye], kind=Outcome.PAIRING_BYE)
    draft.state, draft.basis = Round.State.DRAFT, basis_of(snapshot)
    draft.save()


def _known_result(snapshot: Snapshot, draft: Round, white: int, black: int) -> Result:
    """A round robin's table pairs those who withdrew as well, and they forfeit."""
    players = snapshot.table.by_number
    return {
        (False, False): Result.PENDING,
        (False, True): Result.WHITE_BY_FORFEIT,
        (True, False): Result.BLACK_BY_FORFEIT,
        (True, True): Result.DOUBLE_FORFEIT,
    }[players[white].has_withdrawn_by(draft.number), players[black].has_withdrawn_by(draft.number)]
