"""Registering an event: its form, its sections, and its way through the federation."""
