"""Events and their tournaments."""

import datetime

from django.db.models import Max
from ninja import Field, Query, Router, Schema

from config.api.access import PUBLIC, Call, Id, reach, require
from config.api.common import WITHOUT_NUL, problems
from config.api.paging import Page, Paging, page_of
from config.core.roles import Action
from config.core.templatetags.touchmove import figure
from ratings.rules.names import name_key
from tournaments.data.round_queries import round_in_play
from tournaments.events.listing import listed_events
from tournaments.models import Event, Tournament

router = Router(tags=["Events"])


class TournamentSummary(Schema):
    id: int
    name: str = Field(description="Often empty for an event's only tournament")
    game: str = Field(description="chess or draughts")
    system: str = Field(description="Such as dutch, dutch-baku, round-robin or elsewhere")
    start_date: datetime.date
    end_date: datetime.date
    state: str = Field(description="entries, running or finished")
    is_called_off: bool


class EventOut(Schema):
    id: int
    name: str
    venue: str
    city: str
    federation: str
    time_zone: str
    url: str = Field(description="Its page")
    tournaments: list[TournamentSummary]


class EventPage(Page):
    items: list[EventOut]


class EventsQuery(Paging):
    q: str = Field("", max_length=100, pattern=WITHOUT_NUL, description="Words of the name or the place")
    federation: str = Field("", pattern="^([A-Za-z]{3})?$", description="FIDE's three-letter code")


class ScoringOut(Schema):
    win: str
    draw: str
    loss: str
    absence: str
    pairing_bye: str


class RoundOut(Schema):
    number: int
    date: datetime.date | None
    time: str | None = Field(description="HH:MM, in the event's time zone")
    is_published: bool


class TournamentOut(TournamentSummary):
    event_id: int
    revision: int = Field(description="Rises with each change to players, pairings or results")
    time_control: str | None
    rating_lists: list[str]
    tiebreaks: list[str]
    scoring: ScoringOut
    rounds: list[RoundOut]
    round_in_play: int = Field(0, description="The round that the hall's pages show. 0 before round 1")


def _summary(tournament: Tournament) -> TournamentSummary:
    return TournamentSummary(
        id=tournament.pk,
        name=tournament.name,
        game=tournament.game,
        system=tournament.system,
        start_date=tournament.start_date,
        end_date=tournament.end_date,
        state=tournament.play,
        is_called_off=tournament.is_called_off,
    )


def _event(request: Call, event: Event) -> EventOut:
    return EventOut(
        id=event.pk,
        name=event.name,
        venue=event.venue,
        city=event.city,
        federation=event.federation.code,
        time_zone=event.time_zone,
        url=request.build_absolute_uri(event.get_absolute_url()),
        tournaments=[_summary(each) for each in event.tournaments.all()],
    )


@router.get("/events", response={200: EventPage, **problems(401)}, **PUBLIC)
def list_events(request: Call, search: Query[EventsQuery]) -> EventPage:
    """The public events, the latest first. An unlisted one is left out, and reached by its ID."""
    events = listed_events()
    if search.federation:
        events = events.filter(federation__code=search.federation.upper())
    for word in name_key(search.q).split():
        events = events.filter(search_key__contains=word)
    dated = events.alias(end=Max("tournaments__end_date")).order_by("-end", "-id")
    rows = dated.select_related("federation").prefetch_related("tournaments")
    return EventPage(**page_of(request, search, rows, lambda event: _event(request, event)))


@router.get("/events/{event_id}", response={200: EventOut, **problems(401, 404)}, **PUBLIC)
def get_event(request: Call, event_id: Id) -> EventOut:
    """One event, with its tournaments."""
    event = Event.objects.select_related("federation").get(pk=event_id)
    require(request, event, Action.VIEW)
    return _event(request, event)


@router.get("/tournaments/{tournament_id}", response={200: TournamentOut, **problems(401, 404)}, **PUBLIC)
def get_tournament(request: Call, tournament_id: Id) -> TournamentOut:
    """One tournament, with its settings and schedule."""
    tournament, _can = reach(request, tournament_id, Action.VIEW)
    control, scoring = tournament.time_control, tournament.scoring
    return TournamentOut(
        **_summary(tournament).dict(),
        event_id=tournament.event_id,
        revision=tournament.revision,
        round_in_play=round_in_play(tournament),
        time_control=control.notation if control else None,
        rating_lists=tournament.rating_lists,
        tiebreaks=tournament.tiebreaks,
        scoring=ScoringOut(**{name: figure(getattr(scoring, name)) for name in ScoringOut.model_fields}),
        rounds=[
            RoundOut(
                number=each.number,
                date=each.date,
                time=f"{each.time:%H:%M}" if each.time else None,
                is_published=each.is_published,
            )
            for each in tournament.rounds.all()
        ],
    )
