"""Accounts that hold a player's record."""
