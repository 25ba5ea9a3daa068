"""Rated games, and the national lists that are computed from them."""
