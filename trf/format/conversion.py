"""Rewrites a file that was read."""

from trf.format.document import Version
from trf.format.validator import Verdict
from trf.format.writer import Purpose, Written, write_trf


def convert_trf(verdict: Verdict, version: Version) -> Written:
    """A finished event that is fit for rating becomes a report; any other keeps what an engine needs."""
    document = verdict.document
    assert document, "Only a readable file can be converted."
    is_over = document.paired_rounds >= (document.planned_rounds or 0)
    return write_trf(
        document, version, Purpose.RATING if verdict.fit_for_rating and is_over else Purpose.EXCHANGE
    )
