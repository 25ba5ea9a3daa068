"""Puts the snapshot to the rating rules."""
