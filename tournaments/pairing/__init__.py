"""Pairing over the snapshot. `rounds.pair_next_round` is the way in."""
