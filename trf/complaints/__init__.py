"""A player's report that a game is wrong, and its answer."""
