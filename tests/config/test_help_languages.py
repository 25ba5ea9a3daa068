"""The English manual, for a reader of another language."""

import pytest

from config.help.words import english_words, with_labels


@pytest.mark.parametrize(
    ("question", "english"),
    [("Oversidder", "bye"), ("holdlederens", "captain"), ("wrong game", "wrong game"), ("Xyzzy", "xyzzy")],
)
def test_a_question_is_put_into_english(question, english):
    assert " ".join(english_words(question, "da")) == english


def test_a_dane_searches_in_danish(db, client):
    def page(question):
        return client.get("/help/", {"q": question}, headers={"Accept-Language": "da"}).text

    assert "<mark>captain</mark>" in page("holdleder")
    for question in ("xyzzy", "(*[\\", "\0", "-", "<xyzzyxyz>" * 500):
        assert "<mark>" not in page(question)


def test_a_guide_says_what_a_button_is_called_on_the_readers_screen(db, client):
    text = "<strong>Standings</strong> <strong>Xyzzy</strong>"
    assert with_labels(text, "en-gb") == text
    label = ' <span class="on-screen" lang="da">(Stilling)</span> '
    assert with_labels(text, "da") == text.replace(" ", label)
    assert "(Find mit bræt)" in client.get("/help/player/", headers={"Accept-Language": "da"}).text
