"""With the real catalogue: what French needs beyond one translation for each message."""

from datetime import date
from decimal import Decimal

import pytest
from django.template import Context, Template
from django.test import Client
from django.urls import reverse
from django.utils.translation import gettext

from config.core.languages import speaking
from config.core.sheets.values import BadValue
from config.core.sport_words import in_words_of, reworded
from config.core.template_loader import Loader
from config.core.terms import read_amount, steps_of
from config.core.text import Text, _, dated
from ratings.federations.models import Federation
from tournaments.events.planner import IdeaForm
from tournaments.models import Event
from trf.desk.models import Docket, Dossier


@pytest.mark.parametrize(
    ("chess", "draughts"),
    [
        ("L’échiquier 3 a deux résultats.", "Le damier 3 a deux résultats."),
        ("à l’échiquier 1, près de l’échiquier 2", "au damier 1, près du damier 2"),
        ("Cet échiquier n’a pas d’Elo.", "Ce damier n’a pas de rating."),
        ("Parties et Elo enregistrés", "Parties et ratings enregistrés"),
        ("Elo de départ", "Rating de départ"),
        ("Liste Elo : le nouvel Elo et les Elo", "Liste de rating : le nouveau rating et les ratings"),
    ],
)
def test_draughts_words_keep_the_grammar(chess, draughts):
    assert reworded(chess, "fr", "draughts") == draughts
    assert reworded(chess, "nl", "draughts") == chess


def test_what_users_typed_keeps_its_words():
    message = _("Board %(board)s", board="Échiquier Elo")
    with speaking("fr"):
        with in_words_of("draughts"):
            assert (str(message), gettext("Rating")) == ("Damier Échiquier Elo", "Rating")
        assert gettext("Rating") == "Elo"


def test_a_draughts_event_has_no_chessboard(cast):
    tournament = cast.tournament(4)
    cast.play(tournament, 1)
    Event.objects.update(is_public=True, federation=Federation.objects.get(code="NED", sport="draughts"))
    page = Client(headers={"Accept-Language": "fr"}).get(reverse("rounds", args=[tournament.pk]), follow=True)
    assert "Trouver mon damier" in page.text
    assert "échiquier" not in page.text


def test_a_colon_between_values_has_its_space(tmp_path):
    source = "{{ a }}: {{ a }}:{{ a }} <b>{{ a }}:</b> {% blocktranslate %}{{ a }}: z{% endblocktranslate %}"
    (tmp_path / "a.html").write_text(source)
    loader = Loader(Template("").engine, [tmp_path])
    template = loader.get_template("a.html")
    assert template.render(Context({"a": 1})) == "1: 1:1 <b>1:</b> 1: z"
    with speaking("fr"):
        assert template.render(Context({"a": 1})) == "1\xa0: 1:1 <b>1\xa0:</b> 1: z"


@pytest.mark.django_db
def test_countries_have_the_readers_names_and_order():
    stored = _("%(who)s", who=Federation.objects.get(code="GER")).to_json()
    assert str(Text.from_json(stored)) == "Germany (GER)"
    with speaking("fr"):
        assert str(Text.from_json(stored)) == "Allemagne (GER)"
        codes = [str(code) for code, _label in IdeaForm().fields["federation"].choices]
    assert codes[:6] == ["", "AFG", "RSA", "ALB", "ALG", "GER"]


def test_the_board_names_lists_for_its_reader():
    with speaking("fr"):
        assert str(Docket(lists="FIDE rapid, KNDB").lists_label) == "FIDE rapide, KNDB"


@pytest.mark.parametrize("typed", ["0: 3,50, 2230: 6", "0:3,50,2230:6", "0 : 3,5 ; 2230 : 6"])
def test_steps_take_a_decimal_comma(typed):
    assert steps_of(read_amount, "").read(typed) == ((0, Decimal("3.5")), (2230, 6))


def test_a_comma_before_a_short_step_still_separates():
    assert steps_of(read_amount, "").read("0:3,14:6") == ((0, 3), (14, 6))


def test_an_amount_takes_spaces_between_thousands():
    assert read_amount("1 000") == read_amount("1\N{NARROW NO-BREAK SPACE}000,00") == 1000
    with pytest.raises(BadValue):
        read_amount("1 0")


def test_the_parts_of_a_fee_have_the_readers_comma():
    dossier = Dossier(fee_lines=[[_("Fee").to_json(), "15.50"]])
    with speaking("fr"):
        assert [amount for _what, amount in dossier.lines] == ["15,50"]


def test_the_first_of_a_month_is_an_ordinal():
    first, eleventh = date(2026, 12, 1), date(2026, 12, 11)
    with speaking("fr"):
        assert dated(first, "long_day") == "1er décembre 2026"
        assert dated(first, "digits") == "01/12/2026"
        assert dated(eleventh, "long_day") == "11 décembre 2026"
    assert dated(first) == "1 Dec 2026"


def test_a_shipped_policy_is_explained_in_french(client, db):
    idea = {"federation": "FRA", "start": "2027-05-01", "end": "2027-05-02", "time_control": "90+30"}
    page = client.get(reverse("planner"), idea, headers={"Accept-Language": "fr"}).text
    assert "Les textes de 2026-27" in page
    assert "sous forme de fichier Papi" in page
    assert "sponsoring club" not in page
