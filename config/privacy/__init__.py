"""Everything that is held about one person: finding, exporting and anonymising it."""
