"""The search for players, and a player's record. Only its holders see events outside the calendar."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from config.core.guests import open_to_guests
from config.core.pages import matches, paged, search_text
from config.core.roles import Action
from tournaments.crosstable import Colour
from tournaments.pages import TournamentPage, tournament_view
from tournaments.people import outlook, progress, tallies
from tournaments.people.appearances import appearances_of
from tournaments.people.as_rated import add_corrections, with_emptied
from tournaments.people.records import Profile, has_record, lines_of
from tournaments.people.search import Matches, described, find_people
from tournaments.people.tables import add_points, excerpts_of


@open_to_guests
def search(request: HttpRequest) -> HttpResponse:
    text = search_text(request)
    found = find_people(text) if text else Matches([])
    page = paged(request, found.people, 30)
    context = {"search": text, "page": page, "people": described(list(page)), "has_more": found.has_more}
    return render(request, "tournaments/people/search.html", context)


@tournament_view(Action.VIEW)
def record_of_entry(page: TournamentPage, entry_id: int) -> HttpResponse:
    """Cached pages link here, since an entry may be linked to someone else meanwhile."""
    person_id = get_object_or_404(page.tournament.entries, pk=entry_id).person_id
    if person_id and has_record(person_id):
        return redirect("person_record", person_id)
    messages.info(page.request, _("This player has no public record."))
    return redirect("player_card", page.tournament.pk, entry_id)


def render_record(request: HttpRequest, profile: Profile, *, is_held: bool) -> HttpResponse:
    """Its view is in `claims`, which knows who holds a record."""
    today, text = timezone.localdate(), search_text(request)
    appearances = appearances_of(profile.person_ids, listed_only=not is_held)
    appearances = with_emptied(appearances, profile.person_ids, listed_only=not is_held)
    outlook.add_lists(appearances, today)
    opponents, by_id = tallies.opponents_in(appearances)
    against = next(
        (each for each in opponents if each.person_id and str(each.person_id) == request.GET.get("against")),
        None,
    )
    chosen = [
        each
        for each in appearances
        if not against or any(by_id.get(game.opponent_id) is against for game in each.games)
    ]
    shown, rated = paged(request, chosen, 10), outlook.bearing_on_lists(appearances, today)
    add_corrections(list(shown), profile.person_ids)
    excerpts = excerpts_of([*shown, *rated])
    add_points(shown, excerpts, profile.sport.scoring)
    lines = {each: lines_of(each, excerpts.get(each), by_id, profile.sport) for each in shown}
    if against:
        lines = {
            each: [line for line in own if line.person_id == against.person_id] for each, own in lines.items()
        }
    colours = tallies.by_colour(appearances)
    context = {
        "profile": profile,
        "person": profile.person,
        "is_held": is_held,
        "tournaments": sum(bool(each.games) for each in appearances),
        "total": tallies.Tally.of(game for each in appearances for game in each.games),
        "as_white": colours[Colour.WHITE],
        "as_black": colours[Colour.BLACK],
        "appearances": shown,
        "rows": lines.items(),
        "against": against,
        "opponents": paged(
            request, [each for each in opponents if not text or matches(text, each.name)], 15, "opponents"
        ),
        "search": text,
        "ratings": progress.fide_ratings(appearances) + progress.national_ratings(profile.person_ids),
        "outlooks": outlook.outlooks(rated, excerpts, today),
        "titles": progress.titles_in_reach(appearances, profile.title, profile.women_title),
        "awaits_norms": any(each.awaits_norms for each in appearances),
    }
    return render(request, "tournaments/people/record.html", context)
