"""What the page for pairing by hand tells the arbiter."""

from django.urls import reverse

from tests.builders import signed_in
from tests.tournaments.test_control import text_of
from tournaments.results import Result


def test_a_round_started_by_hand_says_each_thing_once_and_warns_of_a_rematch(cast):
    tournament = cast.tournament(4)
    first, second = cast.publish(tournament, 1)
    for game in (first, second):
        cast.score(game, Result.DRAW)
    client, address = signed_in(cast.arbiter), reverse("by_hand", args=[tournament.pk, 2])
    text = text_of(client.post(reverse("start_by_hand", args=[tournament.pk, 2]), follow=True))
    assert ("Players without a board" in text, "Without a board or a bye" in text) == (True, False)

    def pair(white, black):
        page = client.post(address, {"white": white.pk, "black": black.pk}, follow=True)
        return text_of(page), [(each.level_tag, str(each)) for each in page.context["messages"]]

    text, messages = pair(first.black, second.black)
    assert messages == [("success", "The change is saved.")]
    assert ("By hand" in text, "By the engine" in text) == (True, False)
    draft = tournament.rounds.get(number=2)
    assert "Without a board or a bye" in text_of(client.get(draft.get_absolute_url()))

    client.post(address, {"unpair": draft.games.get().pk}, follow=True)
    text, messages = pair(first.black, first.white)
    assert messages == [("warning", "The change is saved, but the round breaks the pairing rules.")]
    assert "Against the rules:" in text
