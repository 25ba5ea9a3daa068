"""Django looks for this app's models here."""

from tournaments.data.players import *  # noqa: F403
