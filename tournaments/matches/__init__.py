"""Pure: a section of teams. Its pairings, table, line-ups and board prizes."""
