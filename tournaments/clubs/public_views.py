"""What everyone sees of a club."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from config.core.calendars import calendar_file
from config.core.collation import alphabetical
from config.core.guests import open_to_guests
from config.core.markup import as_html
from config.core.pages import matches, paged, search_text
from tournaments.clubs import queries
from tournaments.clubs.attendance import night_sections
from tournaments.clubs.pages import ClubPage, club_view
from tournaments.data.clubs import Club
from tournaments.events.listing import listed_clubs
from tournaments.events.overview import overview_of
from tournaments.events.public_views import appointments_for
from tournaments.hall.embed_views import frame_code
from tournaments.live_pages import framable
from tournaments.players.club_rating import rating_of

_COMPETITIONS, _DAYS = 8, 8
_SECTIONS_IN_FEED = 100


@open_to_guests
def clubs(request: HttpRequest) -> HttpResponse:
    search = search_text(request)
    found = [each for each in listed_clubs() if matches(search, each.name, each.city)]
    found.sort(key=lambda each: alphabetical(each.name))
    context = {"clubs": paged(request, found, 50), "search": search}
    return render(request, "tournaments/clubs/clubs.html", context)


def _shown(request: HttpRequest, club: Club, *, with_private: bool = False) -> dict[str, object]:
    events = paged(request, queries.events_of(club, with_private=with_private), _COMPETITIONS)
    return {
        "events": events,
        "competitions": [(each, overview_of(each)) for each in events],
        "coming": queries.coming_rounds(club)[:_DAYS],
    }


@club_view(public=True)
def club(page: ClubPage) -> HttpResponse:
    nights = night_sections(page.club).order_by("-end_date") if page.is_manager else ()
    return page.render(
        "tournaments/clubs/club.html",
        about=as_html(page.club.about),
        nights=[each for each in nights if each.is_paired_here],
        has_members=page.is_manager and page.club.members.exists(),
        **_shown(page.request, page.club, with_private=page.is_manager),
    )


@club_view(public=True)
def calendar(page: ClubPage) -> HttpResponse:
    sections = queries.public_sections(page.club).order_by("-end_date")[:_SECTIONS_IN_FEED]
    return calendar_file(page.request, page.club.name, appointments_for(page.request, sections))


@club_view(public=True)
def rating_list(page: ClubPage) -> HttpResponse:
    if not page.club.has_rating:
        raise Http404
    rows = queries.ranked(page.club, rating_of(page.club))
    return page.render("tournaments/clubs/rating.html", rows=rows)


@club_view(public=True)
def rated_player(page: ClubPage, rated_id: int) -> HttpResponse:
    rating = rating_of(page.club)
    if not (player := rating.players.get(rated_id)):
        raise Http404
    steps = paged(page.request, player.steps[::-1], 100)
    rows = [
        (
            each,
            rating.sections[each.sitting.section],
            [(line, rating.players[line.opponent]) for line in each.result.lines],
        )
        for each in steps
    ]
    return page.render("tournaments/clubs/rated_player.html", player=player, steps=steps, rows=rows)


@club_view(public=True)
def snippets(page: ClubPage) -> HttpResponse:
    offered = []
    embeds = [("embed_club", _("Calendar and results")), ("embed_club_rating", _("Club rating"))]
    for route, title in embeds if page.club.has_rating else embeds[:1]:
        address = page.request.build_absolute_uri(reverse(route, args=[page.club.pk]))
        offered.append((route, title, address, frame_code(address, title)))
    feed = page.request.build_absolute_uri(reverse("club_calendar", args=[page.club.pk]))
    return page.render("tournaments/clubs/snippets.html", offered=offered, feed=feed)


@framable
def embed(request: HttpRequest, club_id: int) -> HttpResponse:
    shown = get_object_or_404(Club, pk=club_id, hidden="")
    return render(request, "tournaments/clubs/embed.html", {"club": shown, **_shown(request, shown)})


@framable
def embed_rating(request: HttpRequest, club_id: int) -> HttpResponse:
    shown = get_object_or_404(Club, pk=club_id, hidden="", has_rating=True)
    rows = [row for row in queries.ranked(shown, rating_of(shown)) if row[0]]
    return render(request, "tournaments/clubs/embed.html", {"club": shown, "rows": rows, "is_rating": True})
