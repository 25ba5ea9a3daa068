"""The quick start."""

from tests.subjects import SIGNED_IN

ALLOWED = {"quick_start": SIGNED_IN}
