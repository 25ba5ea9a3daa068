class Refused(Exception):
    """A service will not do this now. Its one argument is a `Text` that says why, and what to do instead."""
