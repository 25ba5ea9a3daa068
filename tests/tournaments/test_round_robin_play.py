"""A round robin of six with all five rounds published at the start."""

import pytest

from config.core.errors import Refused
from tests.builders import signed_in, spaced, table_of
from tests.tournaments.test_entries import opened, sign_up
from tournaments.data.round_queries import round_in_play
from tournaments.data.rounds import Game
from tournaments.entries.services import confirm
from tournaments.pairing.berger import pair_berger
from tournaments.players.presence import set_expelled
from tournaments.results import Result
from tournaments.rounds.drafts import store_draft
from tournaments.rounds.postponing import set_day_played
from tournaments.rounds.services import publish_round
from tournaments.snapshot import snapshot_of


@pytest.fixture
def tournament(cast):
    return all_published(cast, cast.tournament(6, system="round-robin", rounds=5))


def all_published(cast, tournament):
    for number in range(1, tournament.rounds.count() + 1):
        snapshot, paired = snapshot_of(tournament), tournament.rounds.get(number=number)
        store_draft(paired, pair_berger(snapshot.table, number), snapshot)  # Quicker than a job.
        publish_round(actor=cast.arbiter, tournament=tournament, number=number)
    return tournament


def games(tournament, number):
    return list(Game.objects.filter(round__tournament=tournament, round__number=number))


def draw(cast, chosen):
    for game in chosen:
        if game.outcome.is_open:
            cast.score(game, Result.DRAW)


def outcomes(tournament, player):
    table = table_of(tournament)
    return [table.encounter(player, number).outcome.value for number in range(1, 6)]


def key(client, game, result):
    game.refresh_from_db()
    url = f"/tournaments/{game.round.tournament_id}/games/{game.pk}/result/"
    return client.post(url, {"result": result, "seen_version": game.version, "confirmed": "false"}).json()


def test_pairings_opens_on_the_round_in_play(cast, tournament, client):
    def opens_on(number):
        url = f"/tournaments/{tournament.pk}/rounds/"
        assert {each.get(url).url for each in (client, signed_in(cast.arbiter))} == {f"{url}{number}/"}
        assert tournament.pairing_system.round_in_play(table_of(tournament)) == number

    draw(cast, [games(tournament, 5)[0], games(tournament, 2)[0]])  # Played early.
    draw(cast, games(tournament, 1)[:1])
    opens_on(1)
    draw(cast, games(tournament, 1))
    opens_on(2)
    draw(cast, games(tournament, 2)[:2] + games(tournament, 3)[:1])  # One game is forgotten.
    opens_on(3)
    draw(cast, games(tournament, 3)[:2])
    set_day_played(actor=cast.arbiter, game=games(tournament, 3)[2], day=tournament.end_date)
    opens_on(4)


def test_a_result_can_be_undone_until_the_next_round_has_one(cast, tournament):
    client, first = signed_in(cast.assistant), games(tournament, 1)
    assert [key(client, game, "1-0")["game"]["is_locked"] for game in first] == [False] * 3
    assert key(client, first[2], "none")["game"]["result"] == ""

    key(client, games(tournament, 2)[0], "1-0")
    assert key(client, first[0], "none")["game"]["result"] == "1-0"
    with pytest.raises(Refused, match="reason"):
        cast.score(first[0], Result.DRAW)
    assert not key(client, first[2], "0-1")["game"]["is_locked"]  # It ended late, and has its own time.
    assert key(client, first[2], "none")["game"]["result"] == ""


def test_a_withdrawal_forfeits_the_open_games_and_a_return_opens_them_again(cast, tournament):
    draw(cast, games(tournament, 1))
    client, url = signed_in(cast.arbiter), tournament.entries.get(start_number=6).get_absolute_url()
    assert "Withdrawn from round 2" in client.get(url).text
    client.post(url, {"absences": "", "withdrawn_from": 2})
    assert outcomes(tournament, 6) == ["draw"] + ["forfeit-loss"] * 4
    assert round_in_play(tournament) == 2
    assert "Round 2, board" in client.get(f"/events/{tournament.event_id}/log/").text

    cast.absent(tournament, 3, withdrawn_from=3)  # 3 meets 6 in round 5.
    assert outcomes(tournament, 3)[4] == outcomes(tournament, 6)[4] == "forfeit-loss"
    cast.absent(tournament, 6)
    assert outcomes(tournament, 6) == ["draw", "pending", "pending", "pending", "forfeit-win"]


def test_a_return_leaves_the_rounds_that_have_passed_and_the_arbiters_own_forfeits(cast, tournament):
    cast.score(games(tournament, 5)[0], Result.WHITE_BY_FORFEIT)  # 3 - 6
    cast.absent(tournament, 6, withdrawn_from=1)
    draw(cast, games(tournament, 1) + games(tournament, 2))
    cast.absent(tournament, 6)
    assert outcomes(tournament, 6) == ["forfeit-loss", "pending", "pending", "pending", "forfeit-loss"]


def test_an_expulsion_forfeits_a_game_that_was_left_open_too(cast, tournament):
    draw(cast, games(tournament, 1)[1:] + games(tournament, 2))  # 1 - 6 stays open.
    with pytest.raises(Refused):
        cast.absent(tournament, 6, withdrawn_from=2)
    entry = tournament.entries.get(start_number=6)
    set_expelled(actor=cast.arbiter, entry=entry, is_expelled=True, reason="A phone")
    assert entry.withdrawn_from == 3
    assert outcomes(tournament, 6) == ["forfeit-loss", "draw"] + ["forfeit-loss"] * 3
    set_expelled(actor=cast.arbiter, entry=entry, is_expelled=False, reason="Appeal")
    cast.absent(tournament, 6)
    assert outcomes(tournament, 6) == ["pending", "draw"] + ["pending"] * 3


def test_the_last_round_names_a_game_that_is_still_open(cast, tournament):
    left = games(tournament, 2)[0]
    draw(cast, Game.objects.exclude(pk=left.pk).order_by("round__number"))
    client, url = signed_in(cast.arbiter), f"/tournaments/{tournament.pk}/rounds/5/"
    page = spaced(client.get(url).text)
    assert "Round 2, board 1" in page
    assert f"/games/{left.pk}/#postpone" in page
    assert client.get(f"{url}state/").json()["open_earlier"] == 1
    draw(cast, [left])
    assert client.get(f"{url}state/").json()["open_earlier"] == 0


def test_a_player_withdraws_by_the_private_link(cast, client):
    tournament = opened(cast, cast.tournament(3, system="round-robin"))
    signup = sign_up(tournament, 4)
    confirm(actor=cast.organiser, event=tournament.event, signup_ids=[signup.pk])
    draw(cast, games(all_published(cast, tournament), 1))
    client.post(signup.get_absolute_url(), {"withdraw": ""})
    assert outcomes(tournament, 4)[:3] == ["draw", "forfeit-loss", "forfeit-loss"]
    page = signed_in(cast.arbiter).post(
        f"{tournament.get_absolute_url()}players/check-in/", {"open": ""}, follow=True
    )
    assert "Check-in for round 2" in page.text
