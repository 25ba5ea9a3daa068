"""Merges, corrections of single games, and history."""

EXEMPT = {
    *("ledger.Merge.changes", "ledger.Merge.dropped_ratings", "ledger.GameCorrection.source"),
    *("ledger.GameCorrection.old", "ledger.GameCorrection.new"),
    *("ledger.GameCorrection.title", "ledger.GameCorrection.reason"),
}
