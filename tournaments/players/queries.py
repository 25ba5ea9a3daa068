"""Released names."""

from tournaments.data.player_queries import *  # noqa: F403
