import pytest

from ratings.rules import identity
from ratings.rules.identity import Evidence, Identity, Index, Match, compare

ANNA = Identity("Müller, Anna", 1001, "b77", (2001, 5, 17))


@pytest.mark.parametrize(
    ("other", "match", "evidence"),
    [
        (Identity("Berg, Anna", national_id="B77"), Match.SAME, Evidence.NATIONAL_ID),
        (Identity("Berg, Anna", 1001), Match.SAME, Evidence.FIDE_ID),
        (Identity("Anna Mueller", birth=(2001, 5, 17)), Match.SAME, Evidence.NAME_AND_DATE),
        (Identity("Muller, A.", 5, "001001"), Match.POSSIBLE, Evidence.ID_IN_OTHER_COLUMN),
        (Identity("MULLER Anna", birth=2001), Match.POSSIBLE, Evidence.NAME_AND_YEAR),
        (Identity("Muller, Anna", national_id="n/a", birth=0), Match.POSSIBLE, Evidence.NAME),
        (Identity("Muler, Anna", birth=(2001, 0, 0)), Match.POSSIBLE, Evidence.SIMILAR),
        (Identity("Müller, A"), Match.POSSIBLE, Evidence.SIMILAR),
        (Identity("Müller, Anna", birth=(2001, 7, 15)), Match.POSSIBLE, Evidence.SIMILAR),
        (Identity("Müller, Anna", birth=1971), Match.DIFFERENT, Evidence.NONE),
        (Identity("Müller, Anna", 1002), Match.DIFFERENT, Evidence.NONE),
        (Identity("Müller, Anna", national_id="B78"), Match.DIFFERENT, Evidence.NONE),
        (Identity("Müller, Peter", birth=2001), Match.DIFFERENT, Evidence.NONE),
        (Identity("Berg, Jan", national_id="1001"), Match.DIFFERENT, Evidence.NONE),
    ],
)
def test_the_rule_is_symmetric_and_the_index_agrees_with_it(other, match, evidence):
    verdict = compare(ANNA, other)
    assert (verdict.match, verdict.evidence) == (match, evidence)
    assert compare(other, ANNA) == verdict
    expected = [] if match == Match.DIFFERENT else [("anna", verdict)]
    assert Index([(ANNA, "anna")]).candidates(other) == expected


def test_a_crowd_of_namesakes_costs_few_comparisons_and_hides_no_better_match(monkeypatch):
    index = Index((Identity("Wang, Wei", birth=(1940 + n % 80, 1 + n // 80, 1)), n) for n in range(960))
    index.add(Identity("Li, Na", 7), "by ID")
    compared = []
    monkeypatch.setattr(identity, "compare", lambda *two: compared.append(two) or compare(*two))
    found = index.candidates(Identity("Wang, Wei", 7, birth=(2019, 12, 1)))
    assert [each.thing for each in found[:2]] == ["by ID", 959]
    assert len(compared) < 100
