"""What the front page lists: the calendar, the events in play, and the reader's own sections."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Exists, Max, Min, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.utils import timezone

from config.core.models import User
from config.core.pages import search_text
from ratings.ledger.models import RatingList
from ratings.rules.names import name_key
from tournaments.data.players import Entry
from tournaments.data.round_queries import games_of_each
from tournaments.data.rounds import Round
from tournaments.events.listing import listed_events
from tournaments.models import FIDE_LISTS, Event, Membership, Play, Registration, Tournament

_SHOWN_AFTER_ITS_END = timedelta(days=7)


@dataclass(frozen=True)
class LiveSection:
    tournament: Tournament
    round: int
    rounds: int


@dataclass(frozen=True)
class Listing:
    """One event of the calendar."""

    event: Event
    list_names: list[str]
    players: int
    live: list[LiveSection]
    is_finished: bool


def list_names() -> dict[str, str]:
    fide = {code: str(each.label) for code, each in FIDE_LISTS.items()}
    return fide | dict(RatingList.objects.values_list("code", "name"))


def calendar_events(request: HttpRequest) -> QuerySet[Event]:
    """A search looks at past events too."""
    search, wanted = search_text(request), request.GET.get("list", "")
    sections = Tournament.objects.exclude(registration=Registration.CANCELLED)
    if wanted.isascii() and wanted.isprintable() and wanted:
        sections = sections.filter(rating_lists__icontains=wanted[:30])
    events = listed_events().filter(tournaments__in=sections).select_related("federation")
    for word in name_key(search).split():
        events = events.filter(Q(search_key__contains=word) | Q(federation__code=word.upper()))
    dated = events.annotate(start=Min("tournaments__start_date"), end=Max("tournaments__end_date"))
    dated = dated.prefetch_related(Prefetch("tournaments", _counted_sections()))
    if search or "past" in request.GET:
        return (dated if search else dated.filter(end__lt=timezone.localdate())).order_by("-start", "-id")
    return dated.filter(end__gte=timezone.localdate() - _SHOWN_AFTER_ITS_END).order_by("start", "id")


def _counted_sections() -> QuerySet[Tournament]:
    entries = Entry.objects.filter(tournament=OuterRef("pk")).order_by().values("tournament")
    sections = Tournament.objects.exclude(registration=Registration.CANCELLED).order_by("id")
    return sections.annotate(
        player_count=Subquery(entries.annotate(count=Count("pk")).values("count")),
        round_count=Count("rounds"),
        last_published=Max("rounds__number", filter=Q(rounds__state=Round.State.PUBLISHED)),
    )


def _is_live(section: Tournament) -> bool:
    """A section that was abandoned in mid-play stops being live after its last day."""
    return section.play == Play.RUNNING and section.start_date <= section.event.today <= section.end_date


def listings(events: Iterable[Event], names: Mapping[str, str]) -> list[Listing]:
    """The events come from `calendar_events`. This takes one more query at most."""
    sections = {event: list(event.tournaments.all()) for event in events}
    playing = [each for own in sections.values() for each in own if _is_live(each)]
    tables = games_of_each([each for each in playing if each.pairing_system.is_predetermined])

    def live(section: Tournament) -> LiveSection:
        table, counts = tables.get(section.pk), vars(section)
        number = section.pairing_system.round_in_play(table) if table else counts["last_published"]
        return LiveSection(section, number, counts["round_count"])

    return [
        Listing(
            event,
            list_names=list(dict.fromkeys(names[code] for each in own for code in each.rating_lists)),
            players=sum(vars(each)["player_count"] or 0 for each in own),
            live=[live(each) for each in own if _is_live(each)],
            is_finished=all(each.play == Play.FINISHED for each in own),
        )
        for event, own in sections.items()
    ]


def own_sections(user: User) -> QuerySet[Tournament]:
    """Event by event: those in play first, and then the latest."""
    siblings = Tournament.objects.filter(event=OuterRef("event"))
    return (
        Tournament.objects.filter(event__in=Membership.objects.filter(user=user).values("event"))
        .annotate(
            is_in_play=Exists(
                siblings.filter(play=Play.RUNNING).exclude(registration=Registration.CANCELLED)
            ),
            last_day=Subquery(siblings.order_by("-end_date").values("end_date")[:1]),
        )
        .select_related("event__federation")
        .order_by("-is_in_play", "-last_day", "event", "id")
    )
