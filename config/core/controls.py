"""Control characters in users' text. PostgreSQL refuses NUL; terminals and file formats obey the others."""

import re

# With the two line separators, and the overrides that would turn the text after a name round.
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\ufffe\uffff]")


def without_controls(text: str) -> str:
    """Tabs and line ends stay."""
    return text if text.isprintable() else _CONTROLS.sub(" ", text)


def one_line(text: str) -> str:
    return " ".join(without_controls(text).split())
