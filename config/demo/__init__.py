"""Invented events at every stage, made through the real services."""
