"""The search for players, and a player's record."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from config.core.guests import open_to_guests
from config.core.pages import paged, search_text
from ratings.ledger.models import Person
from tournaments.people import public
from tournaments.people.groups import groups_of
from tournaments.people.search import Matches, find_people


@open_to_guests
def search(request: HttpRequest) -> HttpResponse:
    text = search_text(request)
    found = find_people(text) if text else Matches([])
    context = {"search": text, "people": paged(request, found.people, 30), "has_more": found.has_more}
    return render(request, "tournaments/people/search.html", context)


@open_to_guests
def record(request: HttpRequest, person_id: int) -> HttpResponse:
    group = groups_of([person_id]).get(person_id)
    if not group or group.is_anonymised:
        raise Http404
    names = public.with_public_name(Person.objects.filter(pk__in=group.ids)).values_list(
        "public_name", flat=True
    )
    if not (name := next(filter(None, names), None)):
        raise Http404
    if group.current_id != person_id:
        return redirect("person_record", group.current_id)
    return render(request, "tournaments/people/record.html", {"name": name, "person_id": person_id})
