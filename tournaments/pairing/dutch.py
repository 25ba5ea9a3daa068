"""FIDE Dutch (C.04.3, the 2026 edition) through gacrux."""

from gacrux.gacruxexeptions import GacruxNoLegalPairing

from config.core.text import _
from tournaments.crosstable import Colour, Crosstable
from tournaments.pairing.baku import accelerated
from tournaments.pairing.gacrux_engine import QuickDutch
from tournaments.pairing.gacrux_input import gacrux_tournament
from tournaments.pairing.order import in_board_order
from tournaments.pairing.pairing import NoLegalPairing, Pairing


def pair_dutch(table: Crosstable, round_number: int) -> Pairing:
    table = accelerated(table)
    tournament = gacrux_tournament(table, round_number - 1)
    # Without this key gacrux would draw the colour afresh on every call.
    tournament["topColor"] = (table.initial_colour or Colour.WHITE).value
    engine = QuickDutch(tournament, round_number, {"experimental": [], "verbose": 0})
    try:
        brackets = engine.compute_pairing(False)
    except GacruxNoLegalPairing:
        raise NoLegalPairing(
            _(
                "Round %(round)s has no legal pairing: every choice repeats a game or a bye, pairs barred "
                "players or breaks the colour limits (C.04.3 1.9.3). Bring back a player who withdrew, "
                "cancel or give a bye, or end the tournament after the last round played.",
                round=round_number,
            )
        ) from None
    pairs, bye = [], None
    for bracket in brackets:
        for pair in bracket["pairs"]:
            white, *black = (table.players[cid - 1].number for cid in (pair["w"], pair["b"]) if cid)
            if black:
                pairs.append((white, black[0]))
            else:
                bye = white
    return Pairing(round_number, in_board_order(table, round_number, pairs), bye)
