"""Django looks for this app's models here."""

from tournaments.data.players import *  # noqa: F403
from tournaments.data.player_matches import MatchDecision as MatchDecision
