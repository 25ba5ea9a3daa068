"""The demo's national lists: each starts from a sheet, takes in one event, and is published."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from django.utils import timezone

from config.core.jobs import run_queued_jobs
from config.core.sheets.reading import guess_keys, open_sheet
from config.demo.stage import OFFICIALS, Stage, section_in
from ratings.federations.models import Sport
from ratings.ledger import services
from ratings.ledger.models import RatingList
from ratings.ledger.starting import RATING_COLUMNS, load_ratings
from ratings.people_sheet import read_people
from ratings.rules.people import Arbiter
from tournaments.crosstable import System
from tournaments.players.person import Person
from tournaments.results import DRAUGHTS_SCORING
from trf.desk.services import decide_on_report


def french_rapid(stage: Stage) -> None:
    stage.move_to("FRA", Sport.CHESS, "Europe/Paris", OFFICIALS)
    people = _members(
        stage.people[60:84], "FRA", "Z9", ("Échiquier du Port", "Tour Blanche", "Cavalier Noir")
    )
    rating_list, last = _start(stage, "ffe-rapid", people[:-2], [1890 - 40 * place for place in range(22)])
    plan = section_in(_days_to(last) - 8, 4, "15+5", rating_list.code, a_day=4)
    [rapid] = stage.event("Rapide des Remparts", "Provins", plan)
    decide_on_report(actor=stage.officer, report=stage.submit(rapid, people[14:]), accept=True)
    _publish(stage, rating_list, last)


def dutch_draughts(stage: Stage) -> None:
    stage.move_to("NED", Sport.DRAUGHTS, "Europe/Amsterdam", (Arbiter("Arbiter, Arthur", True),))
    people = _members(stage.people[20:50], "NED", "99", ("De Kroonschijf", "Het Damlijntje", "DV Meerslag"))
    rating_list, last = _start(stage, "kndb", people, [1480 - 23 * place for place in range(30)])
    plan = replace(
        section_in(_days_to(last) - 12, 5, "80+60", rating_list.code, a_day=1, system=System.ROUND_ROBIN),
        sport=Sport.DRAUGHTS,
        fide_mode=False,
        scoring=DRAUGHTS_SCORING,
        tiebreaks=("VIC", "MUT", "DSB"),
    )
    [masters] = stage.event("Veluwe Draughts Masters", "Apeldoorn", plan)
    decide_on_report(actor=stage.officer, report=stage.submit(masters, people[:12:2]), accept=True)
    _publish(stage, rating_list, last)


def _members(people: Sequence[Person], country: str, prefix: str, clubs: Sequence[str]) -> list[Person]:
    return [
        Person(
            each.family_name,
            people[place - 1].given_name,
            sex=people[place - 1].sex,
            federation=country,
            national_id=f"{prefix}{place + 1:04}",
            birth=each.birth,
            club=clubs[place % len(clubs)],
        )
        for place, each in enumerate(people)
    ]


def _days_to(day: date) -> int:
    return (day - timezone.localdate()).days


def _start(
    stage: Stage, code: str, people: Sequence[Person], ratings: Sequence[int]
) -> tuple[RatingList, date]:
    """Publishes a list to build on. Also gives the day of the last one that is due."""
    rating_list, today = RatingList.objects.get(code=code), timezone.localdate()
    days = services.open_days(rating_list, today)
    last = max(day for day in days if day <= today)
    first = max(day for day, is_interim in days.items() if day < last and not is_interim)
    rows = (
        f"{each.national_id};{each.name};{rating};{stage.chance.randrange(12, 300)};{each.club}"
        for each, rating in zip(people, ratings, strict=True)
    )
    grid = open_sheet("\n".join(("ID;Name;Rating;Games;Club", *rows)).encode(), RATING_COLUMNS)
    reading = read_people(grid, RATING_COLUMNS, guess_keys(grid, RATING_COLUMNS))
    load_ratings(
        actor=stage.officer,
        rating_list=rating_list,
        reading=reading,
        usual_games=0,
        today=first - timedelta(days=20),
    )
    _publish(stage, rating_list, first)
    return rating_list, last


def _publish(stage: Stage, rating_list: RatingList, day: date) -> None:
    services.request_preview(actor=stage.officer, rating_list=rating_list, day=day)
    run_queued_jobs()
    preview = rating_list.editions.get(published_at=None)
    services.publish(actor=stage.officer, rating_list=rating_list, edition_id=preview.pk)
