"""Released names."""

from tournaments.data.round_queries import *  # noqa: F403
