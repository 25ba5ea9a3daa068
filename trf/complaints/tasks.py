"""Importing it registers its chore."""

from trf.complaints import services

__all__ = ["services"]
