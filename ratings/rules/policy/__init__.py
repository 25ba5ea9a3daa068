"""What a federation asks beyond FIDE: notice, fees, licences, arbiters and house minimums."""
