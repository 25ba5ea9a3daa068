"""The pages that show a tournament's rating changes and norms. The rules are in `tournaments.rating`."""
