"""What Touchmove writes or asks for in a language, it reads in every language."""

import re
import subprocess
import sys
from itertools import product

import pytest

from config.core.languages import offered, speaking
from config.core.sheets.reading import guess_keys, open_sheet
from config.core.sheets.values import BadValue
from config.core.sheets.writing import Sheet, as_csv
from config.core.sport_words import in_words_of
from config.core.text import _
from ratings.federations.registers import LICENCE_COLUMNS
from ratings.ledger.public_views import _COLUMNS
from ratings.ledger.starting import RATING_COLUMNS
from ratings.people_sheet import read_people
from ratings.rules.policy.spans import Span, read_span
from tournaments.entries.sheet import TEAM_ENTRY_COLUMNS

ENTRY = {
    "Section": "A",
    "Surname": "Berg",
    "Given name": "Ann",
    "FIDE ID": 90000011,
    "Rating": 1800,
    "Federation": "NED",
    "Born": "2001-07-21",
    "Sex": "F",
    "National ID": "8123456",
    "Club": "Rook",
    "E-mail": "ann@example.org",
    "Phone": "0612345678",
    "Paid": "yes",
    "Team": "Rook 1",
    "Board": 1,
}
RATED = (1, "8123456", "Berg, Ann", "Rook", 1800, "N", 40, 5, 12, "yes")
START = {"No.": 1, "Name": "Berg, Ann", "Rating": 1800, "Fed.": "NED", "FIDE ID": 90000011, "Club": "Rook"}
SHEETS = {
    "entries": (list(map(_, ENTRY)), ENTRY.values(), TEAM_ENTRY_COLUMNS),
    "start list": (list(map(_, START)), START.values(), TEAM_ENTRY_COLUMNS),
    "rating list": ([label for label, _value in _COLUMNS.values()], RATED, RATING_COLUMNS),
}


def read_back(language, headings, row, columns):
    with speaking(language):
        data = as_csv(Sheet(_("Entries"), headings, [list(row)]))
    grid = open_sheet(data, columns)
    return [each.values for each in read_people(grid, columns, guess_keys(grid, columns)).records]


@pytest.mark.parametrize("name", SHEETS)
def test_a_download_reads_back_whatever_its_language(name):
    [expected] = read_back("en-gb", *SHEETS[name])
    assert expected.items() >= {"family_name": "Berg", "given_name": "Ann", "club": "Rook"}.items()
    for language, sport in product(offered(), ("chess", "draughts")):
        with in_words_of(sport):
            assert read_back(language, *SHEETS[name]) == [expected], (language, sport)


@pytest.mark.parametrize("language", offered())
def test_a_column_is_known_by_the_name_that_the_import_gives_it(language):
    for columns in (TEAM_ENTRY_COLUMNS, RATING_COLUMNS, LICENCE_COLUMNS):
        # A language may have one word for a name and for a part of it.
        named = [each for each in columns if each.key not in ("family_name", "given_name")]
        with speaking(language):
            data = as_csv(Sheet(_("Entries"), [each.label for each in named], []))
        assert guess_keys(open_sheet(data, columns), columns) == [each.key for each in named]


def test_a_name_that_is_a_heading_in_dutch_stays_a_name():
    assert not open_sheet(b"Bond;James\nBerg;Ann", TEAM_ENTRY_COLUMNS).heading_row


@pytest.mark.parametrize(
    "typed",
    [
        "1 month + 2 weeks + 3 days + 4 working days",
        "1 maand + 2 weken + 3 dagen + 4 werkdagen",
        "1 mois + 2 semaines + 3 jours + 4 jours ouvrés",
        "1 måned + 2 uger + 3 dage + 4 hverdage",
        "1 AY + 2 hafta + 3 gün + 4 İŞ GÜNÜ",
    ],
)
def test_a_span_is_typed_in_any_language(typed):
    assert read_span(typed) == Span(months=1, days=17, working_days=4)


@pytest.mark.parametrize("language", ["da", "fr", "nl", "tr"])
def test_the_examples_of_spans_can_be_typed(language):
    with pytest.raises(BadValue) as refused:
        read_span("soon")
    with speaking(language):
        examples = re.findall(r"[“«]\s?(.*?)\s?[”»]", str(refused.value))
    assert "days" not in " ".join(examples)
    assert list(map(read_span, examples)) == [Span(0, 15), Span(0, 42), Span(1), Span(0, 7, 2)]


@pytest.mark.parametrize("typed", ["-3 days", "1.5 weken", "3", "3 jaar", "½ ay"])
def test_a_span_is_not_guessed(typed):
    with pytest.raises(BadValue):
        read_span(typed)


@pytest.mark.long
def test_the_command_knows_translated_headings_without_django(tmp_path):
    (sheet := tmp_path / "entries.csv").write_text("Naam;Rating;Bond\nBerg, Ann;1800;NED\n")
    command = [sys.executable, "-m", "config.cli", "entries", sheet, "--json"]
    assert '"federation": "NED"' in subprocess.check_output(command, text=True)
