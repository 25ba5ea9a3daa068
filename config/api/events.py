"""Events and their tournaments. The schemas read their fields from the models."""

import datetime
from dataclasses import asdict
from typing import Any

from django.db.models import Max
from ninja import Field, Query, Router, Schema

from config.api.access import PUBLIC, Call, Id, reach, require
from config.api.common import WITHOUT_NUL, problems
from config.api.paging import Page, Paging, page_of
from config.core.roles import Action
from config.core.templatetags.touchmove import figure
from ratings.rules.names import name_key
from tournaments.data.keizer import keizer_rules
from tournaments.data.round_queries import round_in_play
from tournaments.data.rounds import Round
from tournaments.data.teams import TeamSettings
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
    state: str = Field(validation_alias="play", description="entries, running or finished")
    is_called_off: bool
    is_chess960: bool = False
    has_teams: bool = False


class EventOut(Schema):
    id: int
    name: str
    venue: str
    city: str
    federation: str = Field(validation_alias="federation.code")
    time_zone: str
    url: str = Field(description="Its page")
    tournaments: list[TournamentSummary]

    @staticmethod
    def resolve_url(event: Event, context: dict[str, Call]) -> str:
        return context["request"].build_absolute_uri(event.get_absolute_url())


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

    @staticmethod
    def resolve_time(scheduled: Round) -> str | None:
        return f"{scheduled.time:%H:%M}" if scheduled.time else None


class TeamRulesOut(Schema):
    boards: int
    primary: str = Field(description="MP or GP: the score that ranks first")
    tiebreaks: list[str]
    is_league: bool


class AbsenceReasonOut(Schema):
    name: str
    share: str = Field(description="Of the player's own value, such as 1/3")
    cap: int | None = Field(description="Only so many of a player's absences score: the first ones")


class KeizerRulesOut(Schema):
    top_value: int = Field(description="What first place is worth at present")
    step: int = Field(description="Each place is worth this much less than the one above")
    adds_own_value: bool = Field(description="A total includes the player's own value")
    is_stable: bool = Field(description="Totals are worked out again until the order repeats")
    bye_share: str = Field(description="Of the player's own value, such as 2/3")
    forfeit_share: str | None = Field(description="Of the winner's own value. Null: the opponent's value")
    gap: int = Field(description="Nobody meets an opponent from the last so many rounds")
    present_by_default: bool
    reasons: list[AbsenceReasonOut]


class TournamentOut(TournamentSummary):
    event_id: int
    revision: int = Field(description="Rises with each change to players, pairings or results")
    time_control: str | None
    rating_lists: list[str]
    seeding_order: list[str] = Field([], description="The lists that give the start numbers")
    tiebreaks: list[str]
    scoring: ScoringOut
    rounds: list[RoundOut]
    round_in_play: int = Field(0, description="The round that the hall's pages show. 0 before round 1")
    team_rules: TeamRulesOut | None = Field(None, description="Null unless it has teams")
    keizer_rules: KeizerRulesOut | None = Field(None, description="Null unless it is a Keizer season")

    @staticmethod
    def resolve_keizer_rules(tournament: Tournament) -> dict[str, Any] | None:
        if not tournament.pairing_system.ranks_by_values:
            return None
        rules = keizer_rules(tournament)
        return asdict(rules) | {
            "top_value": rules.top_for(tournament.entries.count()),
            "bye_share": str(rules.bye_share),
            "forfeit_share": None if rules.forfeit_share is None else str(rules.forfeit_share),
            "reasons": [
                {"name": str(each.label), "share": str(each.share), "cap": each.cap} for each in rules.reasons
            ],
        }

    @staticmethod
    def resolve_team_rules(tournament: Tournament) -> TeamSettings | None:
        return tournament.team_settings if tournament.has_teams else None

    @staticmethod
    def resolve_time_control(tournament: Tournament) -> str | None:
        return tournament.time_control.notation if tournament.time_control else None

    @staticmethod
    def resolve_scoring(tournament: Tournament) -> dict[str, str]:
        return {name: figure(getattr(tournament.scoring, name)) for name in ScoringOut.model_fields}

    @staticmethod
    def resolve_round_in_play(tournament: Tournament) -> int:
        return round_in_play(tournament)


@router.get("/events", response={200: EventPage, **problems(401)}, **PUBLIC)
def list_events(request: Call, search: Query[EventsQuery]) -> dict[str, Any]:
    """The public events, the latest first. An unlisted one is left out, and reached by its ID."""
    events = listed_events()
    if search.federation:
        events = events.filter(federation__code=search.federation.upper())
    for word in name_key(search.q).split():
        events = events.filter(search_key__contains=word)
    dated = events.alias(end=Max("tournaments__end_date")).order_by("-end", "-id")
    rows = dated.select_related("federation").prefetch_related("tournaments")
    return page_of(request, search, rows)


@router.get("/events/{event_id}", response={200: EventOut, **problems(401, 404)}, **PUBLIC)
def get_event(request: Call, event_id: Id) -> Event:
    """One event, with its tournaments."""
    event = Event.objects.select_related("federation").get(pk=event_id)
    require(request, event, Action.VIEW)
    return event


@router.get("/tournaments/{tournament_id}", response={200: TournamentOut, **problems(401, 404)}, **PUBLIC)
def get_tournament(request: Call, tournament_id: Id) -> Tournament:
    """One tournament, with its settings and schedule."""
    tournament, _can = reach(request, tournament_id, Action.VIEW)
    return tournament
