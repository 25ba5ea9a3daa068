"""Everything that is done with a stranger's file. The property tests and the fuzzer both call it."""

from trf.format.conversion import convert_trf
from trf.format.document import Version
from trf.format.snapshot import crosstable_of
from trf.format.validator import validate


def exercise(data):
    verdict = validate(data)
    assert all(str(finding.message) for finding in verdict.findings)
    if verdict.document is None:
        assert verdict.contradictions
        return
    if not verdict.document.teams and not verdict.contradictions:
        assert len(crosstable_of(verdict.document).players) == len(verdict.document.players)
    for version in Version:
        again = validate(convert_trf(verdict, version).data)
        assert again.document, [str(finding.message) for finding in again.contradictions]
        assert (again.played_games, len(again.document.teams)) == (verdict.played_games, len(verdict.document.teams))
        assert [p.fide_id for p in again.document.players] == [p.fide_id for p in verdict.document.players]
