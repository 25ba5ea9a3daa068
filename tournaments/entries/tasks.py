"""Importing it registers its chore."""

from tournaments.entries import signups

__all__ = ["signups"]
