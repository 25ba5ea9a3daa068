import pytest

from config.privacy.mentions import Mentions

JO = Mentions(["Smít, Jo"], ["90000123", "1004", "jo@example.org"], ["Smít, Jo Ann", "de Smít, Jo"])


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Smít, Jo – Bol, Bo 1–0", "X – Bol, Bo 1–0"),
        ("JO SMÍT and jo smit (90000123) wrote from Jo@Example.org.", "X and X (X) wrote from X."),
        ("Smít, Jo Ann; Smít, Jo; de Smít, Jo", "Smít, Jo Ann; X; de Smít, Jo"),
        ("Smít, John; Smít, Jo-Jo; 190000123", "Smít, John; Smít, Jo-Jo; 190000123"),
        ("Rated 1004", "Rated 1004"),
    ],
)
def test_only_their_own_name_is_replaced(text, left):
    assert JO.replaced(text, "X") == left


def test_the_wording_of_a_stored_sentence_stays():
    sentence = {"text": "Round of %(name)s", "values": {"name": "Round"}}
    assert Mentions(["Round"], ()).replaced([sentence], "X") == [sentence | {"values": {"name": "X"}}]
