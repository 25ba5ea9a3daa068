"""What the public sees of a section of teams. The expected figures are worked out by hand in `played`."""

import csv
import io
from dataclasses import replace
from datetime import date, time

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags

from config.core.controls import one_line
from config.core.notices import send_queued_mail
from tests.builders import signed_in
from tests.hostile.checks import check_answer
from tests.hostile.text import HOSTILE
from tests.team_builders import _changed, penalise, store_round, team_section
from tournaments.control.cards import diplomas, name_cards
from tournaments.data import teams as stored
from tournaments.data.rounds import Game, Round
from tournaments.hall.cached import kept_for, settled_stamp
from tournaments.hall.team_sheets import TEAM_SHEETS
from tournaments.models import Event, Play, Tournament
from tournaments.news import pairing_mail
from tournaments.news.next_game import next_game
from tournaments.people.tasks import store_final_tables
from tournaments.prizes.models import PrizeGroup
from tournaments.prizes.services import awards_of, trophies_of
from tournaments.results import DRAUGHTS_SCORING, Outcome, Result
from tournaments.team_rules import PrizeMeasure, TeamRules
from tournaments.team_table import Forfeit, Match, TeamBye, seated

RULES = TeamRules(boards=2, tiebreaks=("MPVGP", "EMGSB"), prize_measure=PrizeMeasure.PERCENTAGE)
WIN, DRAW, LOSS, OPEN = Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS, Result.PENDING


def match(number, home, away, ours, theirs, *results, **more):
    """The results name the home player first."""
    boards = tuple(
        replace(board, result=result if board.home_is_white else result.mirrored) if result else board
        for board, result in zip(seated(RULES, ours, theirs), results, strict=True)
    )
    return Match(number, home, away, boards, **more)


def shown_section(cast, **settings):
    section = team_section(cast, rules=RULES, **settings)
    cast.approve(section)
    return _changed(section, play=Play.RUNNING)


@pytest.fixture
def played(cast):
    """Team 1 has players 1 to 3, and so on. After two rounds, in match and game points:

    Team 1: 2–0 and 1–1, so 3 and 3.    Team 2: 1½–½ and 1–1, so 3 and 2½.
    Team 3: 0–2 and 1–1, so 1 and 1.    Team 4: ½–1½ and 1–1, so 1 and 1½.
    """
    section = shown_section(cast)
    first = match(1, 1, 3, [1, 2], [7, 8], WIN, WIN), match(1, 4, 2, [10, 11], [4, 5], DRAW, LOSS)
    second = match(2, 2, 1, [4, 5], [1, 3], WIN, LOSS), match(2, 3, 4, [7, None], [10, 11], WIN, None)
    return store_round(store_round(section, 1, first), 2, second)


def in_play(section):
    matches = match(3, 1, 4, [1, 2], [10, 11], OPEN, OPEN), match(3, 2, 3, [4, 5], [7, 8], OPEN, OPEN)
    return store_round(section, 3, matches)


def get(route, section, *args, **query):
    return Client().get(reverse(route, args=[section.pk, *args]), query)


def text(route, section, *args, **query):
    return words(get(route, section, *args, **query))


def words(response):
    assert response.status_code == 200
    return " ".join(strip_tags(response.text.replace("<", " <")).split())


def sheet(section, kind, **query):
    content = get("download_sheet", section, kind, "csv", **query).content
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def api(section, path, **query):
    return Client().get(f"/api/v1/tournaments/{section.pk}/{path}".rstrip("/"), query).json()


def team_key(section, number):
    return section.teams.get(number=number).pk


def match_row(section, number, table=1):
    return stored.Match.objects.get(round__tournament=section, round__number=number, table=table)


def test_the_table_with_a_penalty_and_after_an_earlier_round(played):
    # EMGSB of team 1: team 3's 1 × 2, and team 2's 3 × 1.
    assert sheet(played, "standings") == [
        ["#", "Team", "Matches", "Won", "Drawn", "Lost", "MP", "GP", "EMGSB"],
        ["1", "Team 1", "2", "1", "1", "0", "3", "3", "5"],
        ["2", "Team 2", "2", "1", "1", "0", "3", "2.5", "4.5"],
        ["3", "Team 4", "2", "0", "1", "1", "1", "1.5", "2.5"],
        ["4", "Team 3", "2", "0", "1", "1", "1", "1", "1"],
    ]
    why = text("team", played, team_key(played, 2))
    assert "Standings after round 2 Rank 2 Match points 3 Game points 2½" in why
    assert "Team 1 (place 1) has the same points. Secondary score decides." in why
    assert "Rd 1, Team 4: 1 × 1½ = 1.5" in why
    assert "1 Player4, Pat 2260 1½ 2 1 b ½ 1 w 1" in why
    penalise(played, 1, match_points=1, round_number=2)
    page = text("standings", played)
    assert page.index("Team 2 2 1 1 0 3 2½") < page.index("Team 1 Points adjusted 2 1 1 0 2 3")
    assert "Penalty for Team 1 (match points: −1, game points: 0). The card came late." in page
    earlier = text("standings", played, round=1)
    assert "Team 1 1 1 0 0 2 2" in earlier
    assert "Penalty" not in earlier


def test_a_match_card_names_the_home_player_first_and_explains_an_award(played):
    row = match_row(played, 1, 2)
    row.boards.filter(number=2).update(awarded=Result.BLACK_BY_FORFEIT, reason="He was not registered.")
    page = text("match", _changed(played), row.pk)
    assert "Team 4 1½ – ½ Team 2" in page
    assert "2 Black Player11, Pat 2190 0–1 White Player5, Pat" in page
    assert "For the teams, board 2 counts as +/−. He was not registered." in page
    assert "2 Black No player −/+ White Player11, Pat" in text("match", played, match_row(played, 2, 2).pk)


def test_drafts_and_secret_line_ups_are_not_public(cast):
    section = shown_section(cast, teams=5)
    store_round(
        section,
        1,
        [Match(1, 1, 2), Match(1, 3, 4, forfeit=Forfeit.AWAY)],
        [TeamBye(1, 5, Outcome.PAIRING_BYE)],
    )
    store_round(section, 2, [Match(2, 1, 3)], state=Round.State.DRAFT)
    row, reserve = match_row(section, 1), section.entries.get(start_number=3)
    row.boards.create(number=1, home=reserve)
    assert get("match", section, match_row(section, 2).pk).status_code == 404
    assert get("match", cast.finished(), row.pk).status_code == 404
    for page in (text("match", section, row.pk), text("slips", section), str(sheet(section, "boards"))):
        assert "Team 2" in page
        assert "Player3" not in page
    assert ["Player3, Pat", "Team 1", "1", "", "", "The line-up is not public yet"] in sheet(section, "names")
    answer = api(section, "rounds/1/matches")
    assert [(m["boards"], m["forfeit"], m["home"]["match_points"]) for m in answer["items"]] == [
        ([], None, None),
        ([], "away", "2"),
    ]
    assert [(t["number"], t["bye"], t["match_points"]) for t in answer["without_match"]] == [
        (5, "pairing-bye", "1")
    ]
    Event.objects.update(hidden="Spam")
    assert get("match", section, row.pk).status_code == get("team", section, row.home_id).status_code == 302


def test_the_stamp_of_the_standings_moves_with_all_but_the_results_in_play(played):
    stamps = [settled_stamp(in_play(played))]
    Game.objects.filter(round__tournament=played, round__number=3, board=1).update(result=DRAW)
    assert settled_stamp(_changed(played)) == stamps[0]
    assert "Team 1 ½ – ½ In play Team 4" in text("team", played, team_key(played, 1)) + text(
        "match", played, match_row(played, 3).pk
    )
    for change in (
        lambda: penalise(played, 2, 1),
        lambda: stored.Adjustment.objects.update(reason="Another reason."),
        lambda: match_row(played, 3).boards.filter(number=2).update(home=played.entries.get(start_number=3)),
        lambda: match_row(played, 1).boards.update(awarded=DRAW),
        lambda: stored.Match.objects.filter(round__number=3, table=2).update(forfeit="home"),
        lambda: stored.TeamSettings.objects.update(is_league=True, places_up=1),
        lambda: played.teams.filter(number=1).update(name="Rooks"),
    ):
        change()
        stamps.append(settled_stamp(_changed(played)))
    assert len(set(stamps)) == 8


def test_a_league_has_a_grid_and_zones(played):
    stored.TeamSettings.objects.update(is_league=True, places_up=1, places_down=1)
    assert sheet(played, "crosstable")[1] == ["1", "Team 1", "3", "3", "3w2", "2b1", "1"]
    _changed(played, system="round-robin")
    assert sheet(played, "crosstable")[2] == ["2", "Team 2", "3", "2.5", "1", "×", "1½", "", "2"]
    assert [row[-1] for row in sheet(played, "standings")] == ["Note", "Promotion", "", "", "Relegation"]


def test_a_player_finds_their_match_and_board(played):
    in_play(played)
    found = text("find_board", played, q="team 3")
    assert "Player8, Pat Match 2: Team 2 – Team 3 against Player5, Pat Board 2, White" in found
    assert "Player9, Pat Match 2: Team 2 – Team 3 Not in the line-up" in found
    card = text("player_card", played, played.entries.get(start_number=11).pk)
    assert "Points: 1." in card
    assert "2 White No opponent on this board + Board 2" in card
    assert get("why_paired", played, 3, 4).url == reverse(
        "match", args=[played.pk, match_row(played, 3, 2).pk]
    )
    pgn = get("pgn", played, round=3).text.split("[Event")[4]
    assert all(
        tag in pgn for tag in ('[Round "3.2"]', '[Board "2"]', '[WhiteTeam "Team 3"]', '[BlackTeam "Team 2"]')
    )
    assert [(card.match, card.table) for card in name_cards(played)][-2:] == [(2, 2), (2, 2)]
    leaders = text("event", played.event)
    assert "Team 1 3" in leaders
    assert "Results: 0 of 2" in leaders


def test_a_league_player_hears_of_the_match_and_is_mailed_once_it_is_seated(cast, settings, mailoutbox):
    settings.EMAIL_URL = "memorymail://"
    section = shown_section(cast, system="round-robin")
    stored.TeamSettings.objects.update(is_league=True)
    store_round(section, 1, [Match(1, 1, 4), match(1, 2, 3, [4, 5], [7, 8], OPEN, OPEN)])
    section.teams.filter(number=2).update(venue="The Old Mill")
    stored.Match.objects.update(date=date(2031, 3, 4), time=time(19, 30))
    waiting, playing = (section.entries.get(start_number=number) for number in (1, 5))
    coming = next_game(_changed(section), waiting)
    assert (coming.is_to_play, coming.seat.is_undecided, coming.card.day) == (True, True, date(2031, 3, 4))
    for number, entry in enumerate((waiting, playing)):
        signup = section.signups.create(entry=entry, token=f"t{number}", particulars={"family_name": "A"})
        pairing_mail.choose(signup=signup, is_wanted=True, address=f"p{number}@example.org")
    pairing_mail.mail_pairings()
    send_queued_mail()
    (mail,) = (each for each in mailoutbox if "Round 1" in each.subject)
    assert "Player5, Pat has Black on board 2 against Player8, Pat" in mail.subject
    assert "Match 2: Team 2 – Team 3\n\nVenue: The Old Mill\n\nStart: Tuesday 4 March, 19:30" in mail.body


def test_team_prizes_and_board_prizes(cast, played):
    rows = [("Teams", "100; 50", "Cup", ""), ("Best", "10", "", "0"), ("Sub", "", "Book", "101")]
    values = {"groups-TOTAL_FORMS": 3, "groups-INITIAL_FORMS": 0, "sharing": "equal"}
    for at, row in enumerate(rows):
        values |= {
            f"groups-{at}-{k}": v for k, v in zip(("name", "amounts", "trophies", "board"), row, strict=True)
        }
    assert signed_in(cast.organiser).post(reverse("edit_prizes", args=[played.pk]), values).status_code == 302
    played.refresh_from_db()
    # Board 1: player 4 has 1½ of 2. Board 2: player 2 has 1 of 1, but needs 70% of two rounds.
    assert [(each.place.player.name, each.amount) for each in awards_of(played)[1]] == [
        ("Team 1", 75),
        ("Team 2", 75),
        ("Player4, Pat", 10),
        ("Player5, Pat", 10),
    ]
    assert [(each.name, each.winners[0].player.name) for each in trophies_of(played)] == [
        ("Cup", "Team 1"),
        ("Book", "Player3, Pat"),
    ]
    page = text("prizes", played)
    assert "2 tied teams pool 150.00" in page
    assert "Prize fund: 170.00" in page
    assert "Player2, Pat Team 1 Too few games for a board prize: 1 of 2." in page
    found = {each.card.player.name: each for each in diplomas(played)}
    assert (found["Player4, Pat"].rank, found["Player4, Pat"].categories) == (2, [("Board 1", 1)])
    assert (found["Team 4"].is_for_a_winner, found["Team 3"].is_for_a_winner) == (True, False)


def test_a_team_is_in_a_category_if_all_who_played_are(played):
    played.entries.filter(start_number__in=(1, 2, 10, 11)).update(sex="w")  # Player 3 played for team 1 too.
    PrizeGroup.objects.create(
        tournament=played, name="Girls", sex="w", cents=[], trophies=["Shield", "Medal"]
    )
    assert [each.winners[0].player.name for each in trophies_of(_changed(played))] == ["Team 4"]


def test_a_record_has_the_place_of_the_team_and_a_win_on_an_empty_board(played):
    _changed(played, play=Play.FINISHED)
    store_final_tables()
    person = played.entries.get(start_number=11).person_id
    page = words(Client().get(reverse("person_record", args=[person])))
    assert "Team 4: place 3 of 4 Points 1" in page
    assert "2 No opponent on this board +" in page


def test_draughts_writes_its_own_points_and_ranks_boards_by_percentage(played, monkeypatch):
    monkeypatch.setattr(Tournament, "scoring", DRAUGHTS_SCORING)
    stored.TeamSettings.objects.update(prize_measure=PrizeMeasure.PERFORMANCE)
    page = text("match", _changed(played, game="draughts"), match_row(played, 1, 2).pk)
    assert "Team 4 1 – 3 Team 2" in page
    assert "1–1 Black Player4, Pat" in page
    assert "0–2 White Player5, Pat" in page
    assert sheet(played, "board-lists")[1:3] == [
        ["", "Board 1", "", "", "", "", "Percentage"],
        ["1", "Player4, Pat", "Team 2", "3", "2", "75", ""],
    ]


def test_the_api(played):
    table = api(played, "teams", limit=1, offset=1)
    assert (table["count"], table["after_round"], table["tiebreaks"]) == (4, 2, ["MPVGP", "EMGSB"])
    points = {"match_points": "3", "game_points": "2.5", "tiebreaks": ["2.5", "4.5"]}
    assert table["items"] == [{"rank": 2, "number": 2, "name": "Team 2", **points}]
    assert [p["points"] for p in api(played, "squads")["items"][0]["players"]] == ["1", "1", "1"]
    board = api(played, "rounds/2/matches")["items"][1]["boards"][1]
    assert (board["home"], board["away"]["start_number"], board["result"]) == (None, 11, "+/-")
    last = api(played, "rounds/1/pairings")["items"][-1]
    assert (last["match_id"], last["match_board"]) == (match_row(played, 1, 2).pk, 2)
    assert api(played, "rounds/2/byes")["items"] == []
    best = api(played, "standings")["items"][0]
    assert (best["rank"], best["player"]["start_number"], best["points"]) == (None, 4, "1.5")
    assert api(played, "")["team_rules"]["boards"] == 2


def hostile(length):
    """As a form stores it."""
    return one_line(HOSTILE)[:length]


def addresses(section):
    key, entry = section.pk, section.entries.first()
    plain = ("standings", "crosstable", "find_board", "hall", "slips", "pgn", "prizes", "embed_standings")
    plain += ("embed_pairings", "diplomas", "name_cards", "badges", "table_cards")
    yield from (reverse(name, args=[key]) for name in plain)
    yield from (reverse(name, args=[key]) + "?players=1&q=a" for name in ("standings", "crosstable"))
    yield reverse("print_round", args=[key]) + "?part=matches&part=boards&part=slips&part=crosstable"
    for kind in TEAM_SHEETS:
        yield from (reverse(name, args=[key, kind]) for name in ("printout", "projector"))
        yield from (reverse("download_sheet", args=[key, kind, ending]) for ending in ("csv", "xlsx"))
    yield from event_addresses(section.event)
    if entry:
        yield reverse("player_card", args=[key, entry.pk])
    yield from (reverse("team", args=[key, team.pk]) for team in section.teams.all())
    yield from (
        reverse("match", args=[key, m.pk]) for m in stored.Match.objects.filter(round__tournament=section)
    )
    yield from (f"/api/v1/tournaments/{key}/{path}" for path in ("teams", "squads", "standings"))


def event_addresses(event):
    return [reverse(name, args=[event.pk]) + "?q=pat" for name in ("event", "event_hall", "event_projector")]


@pytest.mark.long
def test_every_page_from_no_team_to_a_round_in_play_keeps_text_as_text(cast, played):
    in_play(penalise(played, 1, 1, reason=hostile(400)))
    played.teams.update(name=hostile(100), club=hostile(100), venue=hostile(200))
    stored.Match.objects.filter(table=2).update(forfeit="home", reason=hostile(400), venue=hostile(200))
    stored.Board.objects.filter(number=1).update(awarded=DRAW, reason=hostile(400))
    stored.TeamSettings.objects.update(is_league=True, places_up=1)
    PrizeGroup.objects.create(tournament=played, name="All", cents=[500], trophies=["Cup"])
    PrizeGroup.objects.create(tournament=played, name="Best", cents=[500], board=PrizeGroup.EACH_BOARD)
    client, sections = (
        signed_in(cast.organiser),
        [_changed(played), shown_section(cast), shown_section(cast, teams=0)],
    )
    for section in sections:
        for address in addresses(section):
            response = client.get(address)
            assert response.status_code == 200, address
            check_answer(response)


@pytest.mark.long
def test_more_divisions_add_no_queries_to_the_pages_of_an_event(cast, played):
    def queries():
        counts = []
        for address in event_addresses(played.event):
            kept_for.cache_clear()
            with CaptureQueriesContext(connection) as made:
                assert Client().get(address).status_code == 200
            counts.append(len(made))
        return counts

    def add_division(name):
        more = store_round(shown_section(cast), 1, [match(1, 1, 2, [1, 2], [4, 5], WIN, DRAW)])
        Tournament.objects.filter(pk=more.pk).update(event=played.event, name=name)

    add_division("B")
    queries()
    before = queries()
    add_division("C")
    add_division("D")
    assert queries() == before
