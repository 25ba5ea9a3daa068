"""Everything that is done with a stranger's file. The property tests and the fuzzer both call it."""

from tests.samples import trf
from trf.format.conversion import convert_trf
from trf.format.document import Version
from trf.format.snapshot import crosstable_of
from trf.format.validator import validate

EVERY_RECORD = (
    *(
        "062 5",
        "092 Swiss",
        "112 Help, Hanna",
        "122 90+30",
        "142 5",
        "152 W",
        "162  W 1.0    D 0.5",
        "172 BEL NRO",
    ),
    *(
        "192 FIDE_DUTCH",
        "202 BH/C1",
        "222 40/5400+30:1800+30",
        "240 H 004 0002",
        "250       1.0 001 002 0001 0002",
    ),
    *(
        "260 001 005 0001 0004",
        "299          -1.0  002 0001",
        "XXA    1  1.0  0.5",
        "XXS W=1",
        "XXP 1 2",
        "XXZ 3",
    ),
    "BEL    2" + " " * 40 + "1875 OVL     B-12345",
)
TEAMS = (
    *(f"013 {'Rooks':32}   1    2", f"310   1 {'Rooks':32} ROOK    2000    2.0    4.5   1     1    2"),
    *(
        "300   1   1   1    1 0000",
        "320  1.0  2.0   1",
        "330 +-   1   1   1",
        "352 WB",
        "362 TW 3.0   TD 1.0",
    ),
)
VALID_FILES = [trf(), trf(*EVERY_RECORD), trf(*EVERY_RECORD, *TEAMS)]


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
        assert (again.played_games, len(again.document.teams)) == (
            verdict.played_games,
            len(verdict.document.teams),
        )
        assert [p.fide_id for p in again.document.players] == [p.fide_id for p in verdict.document.players]
