"""Standings over the snapshot, with the tie-breaks of FIDE's C.07."""
