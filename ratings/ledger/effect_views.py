"""Where a preview follows the job that works out its effect on a large list."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from config.core.models import Job
from ratings.federations.access import federation_view
from ratings.federations.models import Federation
from ratings.ledger.effects import effect_from, work_out_effect


@federation_view
def effect(request: HttpRequest, federation: Federation, effect_id: UUID) -> HttpResponse:
    found = effect_from(Job.objects.get(pk=effect_id, kind=work_out_effect.name))
    if found.rating_list.federation_id != federation.pk:
        raise Http404
    return render(request, "ratings/effect.html", {"federation": federation, "effects": [found]})
