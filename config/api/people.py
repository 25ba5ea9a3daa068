"""People's public records. A token shows no more of them."""

from datetime import date

from ninja import Field, Query, Router, Schema

from config.api.access import PUBLIC, Call, Id
from config.api.common import WITHOUT_NUL, problems
from config.api.paging import Page, Paging, page_of
from config.core.templatetags.touchmove import figure
from tournaments.people.appearances import appearances_of
from tournaments.people.records import profile_or_404
from tournaments.people.search import MOST_FOUND, find_people
from tournaments.people.tables import add_points_alone

router = Router(tags=["People"])


class PeopleQuery(Paging):
    q: str = Field("", max_length=100, pattern=WITHOUT_NUL, description="Words of the name, in any order")


class PersonOut(Schema):
    id: int
    name: str


class PersonPage(Page):
    has_more: bool = Field(description=f"More than {MOST_FOUND} match, and the rest are left out")
    items: list[PersonOut]


class AppearanceOut(Schema):
    id: int | None = Field(description="Of the tournament. Null for reported games that have no event here")
    name: str
    start_date: date
    end_date: date
    points: str = Field(description="With the results of the round in play")
    is_from_report: bool = Field(description="Then the points lack byes and forfeits")


class RecordOut(PersonOut):
    tournaments: list[AppearanceOut]


@router.get("/people", response={200: PersonPage, **problems(401)}, **PUBLIC)
def list_people(request: Call, query: Query[PeopleQuery]) -> PersonPage:
    """People with a public record, unless they chose to be left out of the search."""
    found = find_people(query.q)
    page = page_of(request, query, found.people, lambda each: PersonOut(id=each.id, name=each.name))
    return PersonPage(has_more=found.has_more, **page)


@router.get("/people/{person_id}", response={200: RecordOut, **problems(401, 404)}, **PUBLIC)
def get_person(request: Call, person_id: Id) -> RecordOut:
    """A person's public tournaments, the latest first."""
    profile = profile_or_404(person_id)
    appearances = appearances_of(profile.person_ids)
    add_points_alone(appearances, profile.sport.scoring)
    tournaments = [
        AppearanceOut(
            id=each.tournament_id,
            name=each.name,
            start_date=each.start,
            end_date=each.end,
            points=figure(each.points),
            is_from_report=not each.entry_id,
        )
        for each in appearances
    ]
    return RecordOut(id=profile.person.pk, name=profile.name, tournaments=tournaments)
