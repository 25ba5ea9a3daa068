from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from config.core.languages import speaking
from config.core.pages import numbers_in, refusal_shown_on
from config.core.roles import Action
from config.core.writes.edits import edit_form
from tournaments.live_pages import framable
from tournaments.pages import EventPage, TournamentPage, event_view, tournament_view
from tournaments.rankings import clubmates, services
from tournaments.rankings.forms import RankingForm
from tournaments.rankings.models import ClubRanking
from tournaments.rankings.ranking import FRENCH_SCHOOLS, Rules
from tournaments.rankings.showing import Shown
from tournaments.rankings.tables import individual_sections, table_of


def _shown(request: HttpRequest, ranking: ClubRanking) -> Shown:
    table, template = table_of(ranking), "tournaments/rankings/table.html"
    address = ranking.get_absolute_url()
    return Shown(request, ranking.name, ranking.event.name, address, template, table, table.rows)


@event_view(Action.VIEW)
def ranking_page(page: EventPage, ranking_id: int) -> HttpResponse:
    rankings = page.event.club_rankings
    shown = _shown(page.request, rankings.get(pk=ranking_id))
    return page.render("tournaments/rankings/ranking.html", rankings=rankings.all(), **shown.context)


@event_view(Action.VIEW)
def printout(page: EventPage, ranking_id: int) -> HttpResponse:
    ranking = page.event.club_rankings.get(pk=ranking_id)
    language = "" if "as" in page.request.GET else page.event.language  # A download is the reader's.
    with speaking(language):
        shown = _shown(page.request, ranking)
    return shown.printed(language)


@framable
def embed(request: HttpRequest, event_id: int, ranking_id: int) -> HttpResponse:
    ranking = get_object_or_404(ClubRanking.objects.select_related("event"), pk=ranking_id, event=event_id)
    if not ranking.event.is_shown:
        raise Http404
    return _shown(request, ranking).embedded()


@event_view(Action.EDIT)
def edit(page: EventPage, ranking_id: int | None = None) -> HttpResponse:
    event, request = page.event, page.request
    ranking = event.club_rankings.get(pk=ranking_id) if ranking_id else None
    is_french = not ranking and request.GET.get("preset") == "french-schools"
    if ranking:
        initial = vars(ranking) | {"left_out": [each.pk for each in ranking.left_out.all()]}
    elif is_french:
        initial = {"name": _("School ranking"), **vars(FRENCH_SCHOOLS)}
    else:
        initial = {"name": _("Club ranking"), **vars(Rules())}
    sections = individual_sections(event.tournaments.all())
    form = edit_form(request, lambda data: RankingForm(data, sections, initial))
    if form.is_valid():
        with refusal_shown_on(form):
            saved = services.save_ranking(
                actor=page.actor,
                event=event,
                ranking_id=ranking_id,
                name=form.cleaned_data["name"],
                rules=form.rules,
                left_out=form.cleaned_data["left_out"],
            )
            return page.done(_("The ranking is saved."), saved.get_absolute_url())
    return page.render(
        "tournaments/rankings/form.html", form=form, ranking=ranking, is_french=is_french, sections=sections
    )


@event_view(Action.EDIT, post_only=True)
def remove(page: EventPage, ranking_id: int) -> HttpResponse:
    services.remove_ranking(actor=page.actor, event=page.event, ranking_id=ranking_id)
    return page.done(_("The ranking is removed."))


@tournament_view(Action.PAIR, post_only=True)
def set_clubmates(page: TournamentPage) -> HttpResponse:
    section, posted = page.tournament, page.request.POST
    if rounds := numbers_in(posted, "meet_in"):
        clubmates.let_meet_once(actor=page.actor, tournament=section, number=rounds[0])
        message = _("Clubmates may meet in round %(round)s. Pair that round again.") % {"round": rounds[0]}
        return page.done(message, page.came_from())
    is_on = "apart" in posted
    clubmates.keep_apart(actor=page.actor, tournament=section, is_on=is_on)
    message = (
        _("Clubmates are kept apart from the next round on.") if is_on else _("Clubmates may meet again.")
    )
    return page.done(message, reverse("barred_pairs", args=[section.pk]))
