"""The commands of `touchmove`. Each takes the parsed options and returns the exit code."""


class Problem(Exception):
    """Bad input or a bad set-up. It ends the command with its message and exit code 2."""
