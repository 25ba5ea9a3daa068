"""Teams, their squads and their matches. The tables are in `data.teams`, and the rules in `matches`."""
