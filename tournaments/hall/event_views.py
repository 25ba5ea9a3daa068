"""The public pages that cover every section of an event: find my board, the projector and the poster."""

from datetime import time
from typing import NamedTuple

from django.core.paginator import Page
from django.http import Http404, HttpResponse
from django.urls import reverse

from config.core.pages import numbers_in, paged, search_text
from config.core.roles import Action
from tournaments.hall.cached import by_revision, digest, published, published_of_each, settled_stamp
from tournaments.hall.finding import round_in_play, seats_matching
from tournaments.hall.forms import SelectionForm
from tournaments.hall.paper import Paper, on_paper
from tournaments.hall.sheets import Seat
from tournaments.hall.slides import Slide, slide_of, usual_slides, whole_slide
from tournaments.hall.team_sheets import sheets_of
from tournaments.live_pages import HallPage, hall_of, hall_view, live_view
from tournaments.models import Announcement, Tournament
from tournaments.pages import EventPage, TournamentPage, event_view, in_events_language


class _Playing(NamedTuple):
    section: Tournament
    round: int  # 0 before round 1.
    starts: time | None


class _Found(NamedTuple):
    playing: _Playing
    seat: Seat
    entry_id: int


def _playing(section: Tournament) -> _Playing:
    table = published(section).table
    number = round_in_play(section, table)
    times = by_revision(section, "times", lambda: {r.number: r.time for r in section.rounds.all()})
    return _Playing(section, number, times.get(number))


def _found(page: HallPage) -> "Page[_Found]":
    search, found = search_text(page.request), []
    for section in page.sections if search else ():
        state, playing = published(section), _playing(section)
        seats = seats_matching(section, state.table, search)
        found += [_Found(playing, seat, state.entry_ids[seat.player.number]) for seat in seats]
    return paged(page.request, found, 30)


def _news(announcements: list[Announcement]) -> list[tuple[int, str]]:
    return [(each.pk, each.text) for each in announcements]


def _hall_stamp(page: HallPage) -> str:
    """Of all the results in the hall, only those of the players found change it at once."""
    published_of_each(page.sections)
    sections = [settled_stamp(each, _playing(each)[1:]) for each in page.sections]
    return digest((sections, [each.seat.mark for each in _found(page)], _news(page.announcements)))


@hall_view(_hall_stamp)
def event_hall(page: HallPage) -> HttpResponse:
    return page.render(
        "tournaments/hall/event_hall.html",
        playing=list(map(_playing, page.sections)),
        found=_found(page),
        search=search_text(page.request),
    )


def _hall_address(page: EventPage) -> str:
    return page.request.build_absolute_uri(reverse("event_hall", args=[page.event.pk]))


def _project(page: EventPage, slides: list[Slide], announcements: list[Announcement]) -> HttpResponse:
    return page.render(
        "tournaments/hall/projector.html",
        slides=slides,
        announcements=announcements,
        address=_hall_address(page),
    )


def _projector_stamp(page: HallPage) -> str:
    sections = [(each.pk, each.stamp) for each in page.sections]
    return digest((sections, _news(page.announcements), page.event.today))


@hall_view(_projector_stamp)
@in_events_language
def event_projector(page: HallPage) -> HttpResponse:
    """`?show=` names one kind of list, and `?section=` the sections, for a hall with several screens."""
    kind, wanted = page.request.GET.get("show", ""), numbers_in(page.request.GET, "section")
    sections = [each for each in page.sections if each.pk in wanted] or page.sections
    published_of_each(sections)
    slides = [whole_slide(each, kind) for each in sections if kind in sheets_of(each)]
    return _project(page, slides or usual_slides(sections, page.event.today), page.announcements)


def _section_stamp(page: TournamentPage, **_more: object) -> str:
    return digest((page.tournament.stamp, _news(hall_of(page.request, page.event.pk).announcements)))


@live_view(_section_stamp)
@in_events_language
def projector(page: TournamentPage, kind: str) -> HttpResponse:
    """One list of one section."""
    if kind not in sheets_of(page.tournament):
        raise Http404
    slide = slide_of(page.tournament, kind, SelectionForm(page.request.GET))
    return _project(page, [slide], hall_of(page.request, page.event.pk).announcements)


@on_paper
def render_poster(page: EventPage) -> Paper:
    return Paper("tournaments/hall/poster.html", {"address": _hall_address(page)})


event_poster = event_view(Action.VIEW)(render_poster)
