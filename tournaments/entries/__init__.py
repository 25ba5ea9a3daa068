"""Entries without retyping: players who enter themselves, sheets, and their contact details."""
