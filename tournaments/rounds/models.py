"""Django looks for this app's models here."""

from tournaments.data.rounds import *  # noqa: F403
