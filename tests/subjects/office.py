"""Yearly statistics, and privacy requests."""

EXEMPT = {"ledger.Person.last_fide_ratings"}
