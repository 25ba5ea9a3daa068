import pytest
from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from config.core.errors import Refused
from config.core.models import User
from ratings.ledger.corrections import Change, correct_game, undo_correction
from ratings.ledger.models import LedgerGame
from ratings.ledger.services import create_list
from ratings.ledger.versions import Outcome
from tests.builders import person, signed_in, spaced
from tests.ratings.keeper import Keeper, ratings_in
from tests.tournaments.test_claims import confirmed
from tests.trf.desk import at, on
from tournaments.data.rounds import Game
from tournaments.models import Event
from tournaments.results import Result
from trf.complaints import drafts, services
from trf.desk.services import decide_on_report


@pytest.fixture
def parent(db):
    return User.objects.create_user("parent@example.org", "Parent")


def report(client, record, game, wanted, route="report_game", **more):
    data = {"wanted": wanted, "message": "See the scoresheet.", **more}
    return client.post(reverse(route, args=[record.pk, game.pk]), data)


def uphold(client, url):
    return client.post(url, {"uphold": "", "seen": client.get(url).context["case"].stamp})


def test_the_arbiter_refuses_and_then_corrects(cast, parent):
    tournament = cast.tournament(rounds=1, system="round-robin")
    for number in (1, 2):
        cast.enter(tournament, person(number, rating=2000, k_factor=20))
    [game] = cast.play(tournament, 1)
    record, own, arbiter = game.black.person, signed_in(parent), signed_in(cast.arbiter)
    assert report(own, record, game, "1-0").status_code == 403
    confirmed(parent, record, cast.officer)
    assert report(own, game.white.person, game, "1-0").status_code == 403
    assert "says that already" in report(own, record, game, "0-1").text
    url = report(own, record, game, "1-0").url
    assert "reported this game already" in report(own, record, game, "1/2-1/2").text
    assert list(User.objects.filter(notices__url=url)) == [cast.arbiter]
    assert "1 report of a wrong game waits" in arbiter.get(tournament.get_absolute_url()).text
    assert {signed_in(each).get(url).status_code for each in (cast.organiser, cast.assistant)} == {404}
    assert Client().get(url).url.startswith("/accounts/login/")
    assert uphold(own, url).status_code == 403
    # Equal ratings expect half a point, so with K = 20 a game is worth 10 (B.02 8.3).
    forecasts = [each[1:] for each in arbiter.get(url).context["forecasts"]]
    assert forecasts == [(game.white.name, 10, -10), (game.black.name, -10, 10)]
    assert "Give the reason" in arbiter.post(url, {"refuse": ""}).text
    arbiter.post(url, {"refuse": "", "reason": "You signed 1-0."})
    assert "You signed 1-0." in own.get("/my-players/").text
    assert parent.notices.filter(url=url).count() == 1

    url = report(own, record, game, "1-0", has_wrong_colour="on").url
    seen = arbiter.get(url).context["case"].stamp
    cast.score(game, Result.DRAW)
    assert "The game changed" in arbiter.post(url, {"uphold": "", "seen": seen}).text
    uphold(arbiter, url)
    now = Game.objects.get()
    assert (now.white, now.black, now.outcome) == (game.black, game.white, Result.WHITE_WINS)
    assert "Corrected" in own.get(url).text

    own.post(report(own, record, now, "0-1").url, {"withdraw": ""})
    assert "one game 3 times" in report(own, record, now, "0-1").text


@pytest.fixture
def club(cast, time_machine):
    """Two members at 1500, whose one game White wins."""
    time_machine.move_to(at("2027-01-04"))
    rating_list = create_list(
        actor=cast.officer, federation=cast.federation, name="Club", method_code="k-factor"
    )
    keeper = Keeper(cast, rating_list)
    keeper.load("ID;Name;Rating\n1;Player1, Pat;1500\n2;Player2, Pat;1500", usual_games=100)
    keeper.publish("2027-01-01")
    tournament = cast.tournament(system="round-robin", rating_list=rating_list.code, **on("2027-03-05"))
    for number in (1, 2):
        cast.enter(tournament, person(number, rating=None, fide_id=None, national_id=str(number)))
    cast.approve(tournament)
    [game] = cast.play(tournament, 1)
    time_machine.move_to(at("2027-03-08"))
    return keeper, tournament, game


def test_a_waiting_report_moves_to_the_officer_and_the_next_list_is_right(cast, parent, club, time_machine):
    keeper, tournament, game = club
    record, winner, loser = game.black.person, int(game.white.national_id), int(game.black.national_id)
    confirmed(parent, record, cast.organiser)
    url = report(signed_in(parent), record, game, "1-0").url
    forecasts = signed_in(cast.arbiter).get(url).context["forecasts"]
    assert [each[2:] for each in forecasts] == [(10, -10), (-10, 10)]
    assert uphold(signed_in(cast.officer), url).status_code == 403

    decide_on_report(actor=cast.officer, report=cast.submit(tournament), accept=True)
    services.pass_on()
    services.pass_on()
    assert cast.officer.notices.filter(url=url).count() == 1
    time_machine.move_to(at("2027-04-02"))
    april = keeper.publish("2027-04-01")
    own, arbiter, officer = map(signed_in, (parent, cast.arbiter, cast.officer))
    assert url not in arbiter.get("/wrong-games/").text
    assert uphold(arbiter, url).status_code == 403
    assert "1 report of a wrong game waits" in officer.get("/desk/").text
    [effect] = officer.get(url).context["effects"]
    assert {(move.before, move.after) for move in effect.moves} == {(1510, 1490), (1490, 1510)}
    assert not own.get(url).context["effects"]
    uphold(officer, url)
    game.refresh_from_db()
    assert (game.outcome, game.outcome_for_rating) == (Result.WHITE_WINS, Result.BLACK_WINS)
    time_machine.move_to(at("2027-05-02"))
    assert ratings_in(keeper.publish("2027-05-01")) == {winner: 1490, loser: 1510}
    assert ratings_in(april) == {winner: 1510, loser: 1490}


@pytest.mark.long
def test_the_officer_voids_adds_and_turns_a_game(cast, parent, club):
    _keeper, tournament, game = club
    record, other = game.black.person, game.white.person
    confirmed(parent, record, cast.officer)
    decide_on_report(actor=cast.officer, report=cast.submit(tournament), accept=True)
    own, officer = signed_in(parent), signed_in(cast.officer)
    live = LedgerGame.objects.filter(batch__replaced_by=None)
    games = live.values_list("white", "black", "white_halves", "black_halves")
    uphold(officer, report(own, record, game, "-/+").url)
    assert not games.all()
    uphold(officer, report(own, record, game, "1/2-1/2").url)
    assert list(games.all()) == [(other.pk, record.pk, 1, 1)]
    uphold(officer, report(own, record, game, "1-0", has_wrong_colour="on").url)
    assert list(games.all()) == [(record.pk, other.pk, 2, 0)]
    # As for an uploaded report, whose games only the ledger has.
    uphold(officer, report(own, record, live.get(), "0-1", "report_rated_game").url)
    assert list(games.all()) == [(record.pk, other.pk, 0, 2)]


@pytest.mark.long
def test_reports_are_limited(cast, parent, time_machine):
    tournament = cast.tournament(6, rounds=5, system="round-robin")
    cast.play(tournament, 1, 2, 3, 4)
    games = iter(Game.objects.filter(round__tournament=tournament, round__number__lt=5))
    for entry in tournament.entries.all():
        parent.claims.create(person=entry.person, fide_id=entry.fide_id, relation="child", state="confirmed")

    def complain(game):
        complaint = drafts.about_game(game.white.person, game.pk)
        complaint.wanted = "0-1"
        services.complain(actor=parent, complaint=complaint)

    time_machine.move_to(at("2027-01-04"))
    for _count in range(5):
        complain(next(games))
    with pytest.raises(Refused, match="5 games in 24 hours"):
        complain(next(games))
    time_machine.move_to(at("2027-01-06"))
    for _count in range(5):
        complain(next(games))
    time_machine.move_to(at("2027-01-08"))
    with pytest.raises(Refused, match="10 of your reports"):
        complain(next(games))


def test_the_officer_corrects_a_fide_game_that_is_known_from_the_ledger(cast, parent):
    tournament = cast.tournament(rounds=1, system="round-robin")
    for number in (1, 2):
        cast.enter(tournament, person(number, rating=2000))
    cast.approve(tournament)
    cast.play(tournament, 1)
    decide_on_report(actor=cast.officer, report=cast.submit(tournament), accept=True)
    rated, officer = LedgerGame.objects.get(), signed_in(cast.officer)
    confirmed(parent, rated.black, cast.officer)
    url = report(signed_in(parent), rated.black, rated, "1/2-1/2", "report_rated_game").url
    assert [each[2:] for each in officer.get(url).context["forecasts"]] == [(10, 0), (-10, 0)]
    uphold(officer, url)
    assert LedgerGame.objects.get(batch__replaced_by=None).black_halves == 1


def test_the_record_says_how_a_corrected_game_was_rated(cast, club):
    _keeper, tournament, game = club
    decide_on_report(actor=cast.officer, report=cast.submit(tournament), accept=True)
    Event.objects.update(is_public=True)

    def notes():
        pages = (Client().get(f"/people/{each.person_id}/") for each in (game.white, game.black))
        lines = (line for page in pages for _each, own in page.context["rows"] for line in own)
        return [" ".join(map(str, line.notes)) for line in lines]

    def correct(change):
        rated = LedgerGame.objects.get(batch__replaced_by=None)
        return correct_game(actor=cast.officer, federation=cast.federation, change=change(rated), reason="So")

    assert notes() == ["", ""]
    drawn = correct(lambda rated: Change.of_result(rated, 1, 1))
    assert notes() == ["Rated as a draw."] * 2
    voided = correct(Change.voiding)
    assert notes() == ["This game is not rated."] * 2
    for each in (voided, drawn):
        undo_correction(actor=cast.officer, correction=each)
    rated = LedgerGame.objects.get(batch__replaced_by=None)
    return_game = Outcome(rated.black_id, rated.white_id, 1, 1)
    added = correct(lambda rated: Change.adding(rated.batch, rated.day, return_game))
    assert sorted(notes()) == ["", ""] + ["Added by the federation, for rating only."] * 2
    undo_correction(actor=cast.officer, correction=added)
    Game.objects.update(rating_result=Result.BLACK_WINS, colours_reversed=True)
    assert notes() == [
        "Rated as a loss. Rated as played with Black.",
        "Rated as a win. Rated as played with White.",
    ]

    correct(lambda rated: Change.of_result(rated, 1, 1))
    Game.objects.all().delete()  # As for an uploaded report, only the ledger knows the game.
    assert notes() == ["Corrected by the federation."] * 2


def text_of(client, url):
    return spaced(strip_tags(client.get(url).text)).replace("–", "-")


def test_the_player_learns_that_the_standings_stay(cast, parent, club):
    _keeper, tournament, game = club
    decide_on_report(actor=cast.officer, report=cast.submit(tournament), accept=True)
    Event.objects.update(is_public=True)
    record, own = game.black.person, signed_in(parent)
    confirmed(parent, record, cast.officer)
    form, page = reverse("report_game", args=[record.pk, game.pk]), f"/people/{record.pk}/"
    for relation, won, box in (("child", "The player won", "your child’s"), ("self", "I won", "your")):
        parent.claims.update(relation=relation)
        assert won in text_of(own, form)
        assert f"This is {box} record" in text_of(own, page)
    assert "was corrected" not in own.get(page).text

    url = report(own, record, game, "1-0").url
    uphold(signed_in(cast.officer), url)
    answer = text_of(own, url)
    assert f"It is now rated as {game.white.name} 0-1 {game.black.name}" in answer
    assert "counts for rating and norms only. The standings stay" in answer
    assert '<span class="text-nowrap">0-1</span>' in own.get(url).text.replace("–", "-")
    assert "1 game was corrected for rating" in own.get(page).text.split("<article")[1].split("<details")[0]


def test_a_voided_game_of_an_uploaded_report_leaves_a_note(cast, club):
    _keeper, tournament, game = club
    decide_on_report(actor=cast.officer, report=cast.submit(tournament), accept=True)
    Event.objects.update(is_public=True)
    Game.objects.all().delete()  # Only the ledger knows the game.
    voiding = Change.voiding(LedgerGame.objects.get())
    correct_game(actor=cast.officer, federation=cast.federation, change=voiding, reason="So")
    for _has_entries in (True, False):
        page = text_of(Client(), f"/people/{game.white.person_id}/")
        assert f"{game.black.name} Removed by the federation. This game is not rated." in page
        assert "Points 0" in page
        tournament.entries.all().delete()
