from django.apps import apps
from django.db import models

from config.privacy.catalogue import HOLDINGS, NOT_ABOUT_PLAYERS, OF_ACCOUNTS
from config.privacy.subjects import subject_of

DECLARED = {each.label for each in HOLDINGS}
OTHERS = {*NOT_ABOUT_PLAYERS.split(), *OF_ACCOUNTS.split()}


def test_every_table_is_classified():
    """If this fails, add one line to config/privacy/catalogue.py."""
    assert {model._meta.label for model in apps.get_models()} == DECLARED | OTHERS
    assert not DECLARED & OTHERS


def test_a_table_that_points_to_a_player_is_not_passed_over():
    of_players = {"ledger.Person", "players.Entry", "entries.Signup"}
    for label in OTHERS:
        fields = apps.get_model(label)._meta.get_fields()
        links = (each for each in fields if isinstance(each, models.ForeignKey | models.ManyToManyField))
        assert not of_players & {each.related_model._meta.label for each in links}, label


def test_every_line_names_columns_that_exist(cast):
    person = cast.federation.people.create(name="Aal, An", fide_id=90_000_001)
    subject = subject_of(cast.federation, "person", person.pk)
    for each in HOLDINGS:
        rows = each.find(subject, each.rows)
        assert len(list(each.export(subject, rows))) == (each.label == "ledger.Person"), each.label
        if each.erase and each.label != "ledger.Person":
            each.erase(subject, rows)
