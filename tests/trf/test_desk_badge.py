from tests.builders import signed_in
from tests.tournaments.test_claims import confirmed
from tests.trf.test_complaints import club, parent, report  # noqa: F401
from trf.desk.services import decide_on_report


def test_the_badge_of_the_desk_counts_wrong_games(cast, parent, club):  # noqa: F811
    _keeper, tournament, game = club
    confirmed(parent, game.black.person, cast.organiser)
    report(signed_in(parent), game.black.person, game, "1-0")
    decide_on_report(actor=cast.officer, report=cast.submit(tournament), accept=True)
    assert '<span class="count">1</span>' in signed_in(cast.officer).get("/desk/").text.split("/lists/")[0]
