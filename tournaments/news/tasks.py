"""Importing it registers its chore."""

from tournaments.news import pairing_mail

__all__ = ["pairing_mail"]
