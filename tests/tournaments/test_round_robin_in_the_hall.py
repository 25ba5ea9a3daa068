"""What the public sees of a round robin whose rounds are all published at once."""

import json
import re

from django.test import Client
from django.urls import reverse

from config.cli import main
from tests.builders import signed_in
from tournaments.crosstable import Crosstable, Game, Player
from tournaments.hall.corrections import correction_notes
from tournaments.models import Event
from tournaments.prizes.awards import Sharing
from tournaments.prizes.models import PrizeGroup
from tournaments.prizes.services import set_prizes
from tournaments.results import DRAUGHTS_SCORING, Result
from tournaments.standings.ranking import rank_players


def all_published(cast, players):
    rounds = players - 1 + players % 2
    tournament = cast.tournament(players, system="round-robin", rounds=rounds)
    Event.objects.update(is_public=True)
    tournament.games = {number: cast.publish(tournament, number) for number in range(1, rounds + 1)}
    return tournament


def get(tournament, path):
    return Client().get(f"/tournaments/{tournament.pk}/{path}")


def words(tournament, path):
    return " ".join(get(tournament, path).text.split())


def api(tournament, path=""):
    return Client().get(f"/api/v1/tournaments/{tournament.pk}{path}").json()


def card(tournament, number):
    return f"cards/{tournament.entries.get(start_number=number).pk}/"


def test_the_hall_follows_the_round_in_play(cast):
    tournament = all_published(cast, 4)
    for number in (1, 2):
        assert f"Round {number}: find my board" in words(tournament, "my-board/")
        assert f"Round {number}, by board" in words(tournament, "hall/projector/boards/")
        assert f"Round {number}, by name" in words(tournament, "hall/print/names/")
        assert f"Round {number}, board 1" in words(tournament, "hall/slips/")
        assert f'[Round "{number}.1"]' in words(tournament, "hall/round.pgn")
        assert api(tournament)["round_in_play"] == number
        for game in tournament.games[number]:
            cast.score(game, Result.DRAW)
    assert "Round 1, board 1" in words(tournament, "hall/slips/?round=1")


def test_standings_are_live_and_name_the_games_outstanding(cast):
    """The boards are 1–4 and 2–3, then 4–3 and 1–2, then 2–4 and 3–1. Each first board stays open."""
    tournament = all_published(cast, 4)
    prizes = [PrizeGroup(name="Main", cents=[5000])]
    set_prizes(actor=cast.organiser, tournament=tournament, sharing=next(iter(Sharing)), groups=prizes)
    assert "Starting order" in words(tournament, "standings/")
    for _first, second in tournament.games.values():
        cast.score(second, Result.WHITE_WINS)

    page = api(tournament, "/standings")
    assert (page["after_round"], page["games_outstanding"], page["is_final"]) == (3, 3, False)
    rows = {row["player"]["start_number"]: (row["points"], row["games_outstanding"]) for row in page["items"]}
    assert rows == {1: ("1", 1), 2: ("1", 1), 3: ("1", 1), 4: ("0", 3)}
    assert api(tournament, "/standings?after_round=2")["games_outstanding"] == 2
    for path in (
        "standings/",
        "hall/projector/standings/",
        "hall/print/standings/",
        card(tournament, 4),
        "prizes/",
    ):
        assert "Games without a result: 3." in words(tournament, path), path
    assert "Live standings" in words(tournament, "standings/")
    assert get(tournament, "hall/download/standings.csv").text.splitlines()[-1].endswith(",3")

    for first, _second in tournament.games.values():
        cast.score(first, Result.DRAW)
    final = words(tournament, "standings/")
    assert ("Final standings" in final, "without a result" in final) == (True, False)


def test_the_command_counts_the_games_outstanding(cast, tmp_path, capsys):
    tournament = all_published(cast, 4)
    for game in (*tournament.games[1], tournament.games[2][1]):
        cast.score(game, Result.WHITE_WINS)
    (path := tmp_path / "event.trf").write_bytes(
        signed_in(cast.arbiter).get(reverse("exchange_file", args=[tournament.pk])).content
    )
    assert main(["standings", str(path), "--json"]) == 0
    out, notes = capsys.readouterr()
    shown = json.loads(out)
    assert (shown["after_round"], shown["outstanding"]) == (2, [{"round": 2, "white": 4, "black": 3}])
    assert "Games without a result: 1." in notes


def test_a_swiss_keeps_its_standings_after_the_last_completed_round(cast):
    tournament = cast.tournament(4)
    Event.objects.update(is_public=True)
    cast.play(tournament, 1)
    cast.score(cast.publish(tournament, 2)[0], Result.DRAW)
    page = words(tournament, "standings/")
    assert ("Standings after round 1" in page, "without a result" in page) == (True, False)


def test_an_open_game_is_no_mutual_result():
    """All three have 2 points, but 1 and 3 have not met yet."""
    games = (Game(1, 1, 2, Result.WHITE_WINS), Game(2, 2, 3, Result.WHITE_WINS), Game(3, 3, 1))
    games += (Game(1, 3, 4, Result.WHITE_WINS),)
    players = tuple(Player(number, f"Player{number}") for number in range(1, 5))
    table = Crosstable(3, players, games, system="round-robin", scoring=DRAUGHTS_SCORING, tiebreaks=("MUT",))
    assert [place.rank for place in rank_players(table, 3).places] == [1, 1, 1, 4]


def test_every_list_has_the_same_points_after_a_withdrawal(cast):
    """6 loses to 1 and leaves. All other games are drawn, so everyone else has four draws that count."""
    tournament = all_published(cast, 6)
    for number, games in tournament.games.items():
        for game in games:
            if 6 not in (game.white.start_number, game.black.start_number):
                cast.score(game, Result.DRAW)
            elif number == 1:
                cast.score(game, Result.WHITE_WINS)
        if number == 1:
            cast.absent(tournament, 6, withdrawn_from=2)

    assert [row["points"] for row in api(tournament, "/standings")["items"]] == ["2"] * 5 + ["0"]
    assert "Points: 2." in words(tournament, card(tournament, 1))
    crosstable = get(tournament, "crosstable/").text
    assert re.findall(r'"number"><strong>(.*?)<', crosstable) == ["2"] * 5 + ["0"]
    assert "<s>(6<i>w</i>1)</s>" in crosstable
    printed = get(tournament, "hall/print/crosstable/").context["sheet"].rows
    assert printed[0][3:5] == [2, "(6w1)"]
    # Before round 2, in which 1 has White on board 3.
    assert get(tournament, "hall/print/boards/?round=2").context["sheet"].rows[2][3] == 0
    assert api(tournament, "/rounds/2/pairings")["items"][2]["white_points"] == "0"
    assert get(tournament, "hall/print/standings/").context["sheet"].rows[-1][:2] == [None, "Player6, Pat"]
    for path in (card(tournament, 1), "crosstable/", "standings/", "hall/print/standings/"):
        assert "The games against Player6, Pat do not count" in words(tournament, path), path


def test_a_free_round_is_no_absence(cast):
    """Of three players, 1 is free in round 1."""
    tournament = all_published(cast, 3)
    for path in (card(tournament, 1), f"ratings/{card(tournament, 1)[6:]}", "my-board/", "hall/print/names/"):
        assert "Free round" in words(tournament, path), path
    crosstable = words(tournament, "crosstable/")
    assert (crosstable.count("<b>free</b>"), crosstable.count("<b>Z</b>")) == (3, 0)
    assert [player["start_number"] for player in api(tournament, "/rounds/1/byes")["free"]] == [1]


def test_both_cards_explain_a_correction_for_rating_only(cast):
    tournament = cast.tournament(6, rounds=3)
    Event.objects.update(is_public=True)
    game = cast.play(tournament, 1)[0]
    cast.play(tournament, 2)
    stamp = get(tournament, f"cards/{game.white_id}/").wsgi_request.META["LIVE_STAMP"]
    cast.score(game, Result.BLACK_WINS, reason="The sheets say so.", for_rating_only=True)
    assert get(tournament, f"cards/{game.white_id}/").wsgi_request.META["LIVE_STAMP"] != stamp
    for entry_id, kept, rated in ((game.white_id, 1, 0), (game.black_id, 0, 1)):
        for page in ("cards", "ratings"):
            text = words(tournament, f"{page}/{entry_id}/")
            assert f"The standings keep this player’s result as {kept}, and it is rated as {rated}." in text
    assert words(tournament, "hall/round.pgn?round=1").count('[Result "0-1"]') == 1
    other = tournament.entries.exclude(pk__in=[game.white_id, game.black_id]).first()
    assert "for rating only" not in words(tournament, f"cards/{other.pk}/")


def test_colours_that_are_corrected_late_are_explained():
    games = (Game(1, 1, 2, Result.WHITE_WINS, colours_reversed=True), Game(1, 3, 4, Result.DRAW))
    table = Crosstable(1, games=games)
    for player in (1, 2):
        [note] = correction_notes(table, player)
        assert "round 1 was played with the colours reversed" in str(note)
    assert correction_notes(table, 3) == []
