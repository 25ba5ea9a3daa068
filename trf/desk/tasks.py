"""Importing them registers their chores."""

from trf.desk import dockets, reminders

__all__ = ["dockets", "reminders"]
