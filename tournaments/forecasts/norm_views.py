"""Who has a norm, who still can, and the forms that go to FIDE."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from django.http import Http404, HttpResponse

from config.core.errors import Refused
from config.core.languages import ENGLISH, active_language
from config.core.pages import matches, paged, search_text
from config.core.roles import Action, Role
from config.core.text import Text, _, p_
from config.installation import program_name
from ratings.lists.queries import last_import_id
from ratings.rules.federation_codes import FEDERATIONS, NO_FEDERATION, member_federations
from ratings.rules.findings import Finding, errors
from ratings.rules.norms.reasons import games_not_counted
from ratings.rules.norms.search import Assessment
from ratings.rules.norms.terms import Opponent, Status
from tournaments.crosstable import Player
from tournaments.forecasts.queries import norm_snapshot
from tournaments.hall.cached import by_revision
from tournaments.models import Registration, Tournament
from tournaments.pages import TournamentPage, tournament_view
from tournaments.rating.norms import NormEvent
from tournaments.rating.readiness import check_set_up
from tournaments.results import Outcome

_TITLES_ON_FORMS = ("GM", "IM", "WGM", "WIM", "FM", "WFM")
_UNPLAYED = {
    **dict.fromkeys((Outcome.FORFEIT_WIN, Outcome.UNRATED_WIN, Outcome.PAIRING_BYE, Outcome.FULL_BYE), "+"),
    **dict.fromkeys((Outcome.UNRATED_DRAW, Outcome.HALF_BYE), "="),
    **dict.fromkeys((Outcome.FORFEIT_LOSS, Outcome.UNRATED_LOSS, Outcome.ZERO_BYE), "−"),
}
_MATCHES_ASSESSED = 10  # Of a search in an event that has several groups.
_SINGLE_ROUND_DAYS = 3  # B.01 1.1.3a


class Candidate(NamedTuple):
    player: Player
    entry_id: int
    title: str
    assessment: Assessment


def _require_norms(page: TournamentPage) -> None:
    if not page.tournament.norms or not page.tournament.is_paired_here:
        raise Refused(_("Norms are calculated for sections that offer them and are paired here."))


class _Basis(NamedTuple):
    event: NormEvent
    entry_ids: dict[int, int]
    lacking: list[date]
    obstacles: list[Finding]

    def candidates(self, players: Sequence[Player]) -> list[Candidate]:
        return [
            Candidate(player, self.entry_ids[player.number], title, assessment)
            for player, title, assessment in self.event.assess_all(players)
        ]


def _basis_of(tournament: Tournament) -> _Basis:
    snapshot, lacking = norm_snapshot(tournament)
    event = NormEvent(snapshot.table)
    entry_ids = {number: entry.pk for number, entry in snapshot.entries.items()}
    return _Basis(event, entry_ids, lacking, errors(check_set_up(event.table)))


@tournament_view(Action.VIEW)
def norms(page: TournamentPage) -> HttpResponse:
    """A request assesses one group of players at most, and only once for each change to the tournament."""
    _require_norms(page)
    tournament, search = page.tournament, search_text(page.request)
    key = f"norms:{last_import_id()}"  # A long event goes by later lists too.
    basis = by_revision(tournament, key, lambda: _basis_of(tournament))
    groups = paged(page.request, basis.event.groups, 1, "group")
    [players], has_more = groups, False
    if search and groups.has_other_pages():
        named = [player for player in basis.event.table.players if matches(search, player.name)]
        found, has_more = basis.candidates(named[:_MATCHES_ASSESSED]), len(named) > _MATCHES_ASSESSED
    else:
        everyone = by_revision(tournament, f"{key}:{groups.number}", lambda: basis.candidates(players))
        found = [each for each in everyone if matches(search, each.player.name)]
    missed = [each for each in found if each.assessment.failures]
    return page.render(
        "tournaments/forecasts/norms.html",
        achieved=[each for each in found if each.assessment.has_norm],
        possible=paged(page.request, [each for each in found if each.assessment.routes], 60, "possible"),
        undecided=[each for each in missed if each.assessment.is_undecided],
        missed=paged(page.request, [each for each in missed if not each.assessment.is_undecided], 60),
        groups=groups,
        players=players,
        last_number=players[-1].number if players else 0,
        has_more=has_more,
        obstacles=basis.obstacles,
        norm_event=basis.event,
        lacking=basis.lacking,
        search=search,
    )


@tournament_view(Action.INSPECT)
def certificate(page: TournamentPage, entry_id: int, title: str) -> HttpResponse:
    """Form IT1."""
    _require_norms(page)
    entry = page.tournament.entries.get(pk=entry_id)
    basis = _basis_of(page.tournament)
    event, table = basis.event, basis.event.table
    player = table.by_number[entry.start_number]
    if title not in event.titles_open_to(player):
        raise Http404
    assessment = event.assess(player, title)
    if not assessment.has_norm:
        raise Refused(
            _(
                "%(name)s has no %(title)s norm here, so there is no certificate.",
                name=player.name,
                title=title,
            )
        )
    if basis.obstacles:
        raise Refused(
            _("The event does not meet the conditions for norms. Fix the errors listed here first.")
        )
    judgement = assessment.judgement
    adjusted = dict(zip((each.number for each in judgement.counted), judgement.adjusted_ratings, strict=True))
    counted, opponents = {each.number: each for each in judgement.counted}, judgement.opponents
    titles = Counter(_title_on_form(each) for each in opponents)
    return page.render(
        "tournaments/forecasts/it1.html",
        paper_language=_language_of_form(page),
        entry=entry,
        title=title,
        judgement=judgement,
        rows=[
            (
                counted.get(each.number, each),
                table.by_number[each.opponent.number] if each.opponent else None,
                adjusted.get(each.number),
                _UNPLAYED.get(table.encounter(player.number, each.number).outcome, ""),
            )
            for each in judgement.attempt.rounds
            if each.status is not Status.TO_COME
        ],
        foreign=sum(judgement.federations.values()) - judgement.federations[judgement.attempt.federation],
        rated=sum(bool(each.rating) for each in opponents),
        from_host=judgement.federations[table.details.federation],
        titles=[(name, titles[name]) for name in _TITLES_ON_FORMS],
        chief=page.event.officials.filter(is_chief=True).first(),
        norm_event=event,
        remarks=list(_remarks(page, event, assessment)),
    )


def _language_of_form(page: TournamentPage) -> str:
    return ENGLISH if "english" in page.request.GET else active_language()


def _title_on_form(opponent: Opponent) -> str:
    """Of two titles, the one that does most for a norm, so that the counts add up."""
    return next((each for each in _TITLES_ON_FORMS if each in (opponent.title, opponent.women_title)), "")


def _remarks(page: TournamentPage, event: NormEvent, assessment: Assessment) -> Iterator[Text]:
    judgement = assessment.judgement
    if not event.table.is_finished:
        yield _("Provisional: the event has not ended.")
    if page.tournament.registration not in (Registration.APPROVED, Registration.ELSEWHERE):
        yield _("The event's registration is not confirmed (1.1.1).")
    if judgement.attempt.federation not in (*FEDERATIONS, NO_FEDERATION):
        yield _("The player's federation is missing or is not a FIDE member. Correct it before you sign.")
    if ignored := assessment.ignored_rounds:
        yield _("Rounds left out (1.4.1e-f): %(rounds)s.", rounds=", ".join(map(str, ignored)))
    yield from (each.text for each in games_not_counted(judgement.attempt))
    if any(each.status is Status.GIVEN for each in judgement.counted):
        yield _("The last round's forfeit is counted as a loss (1.4.2c).")
    elif judgement.games == 8:
        yield _("Eight games, credited as nine (1.4.1b-c).")
    if judgement.attempt.exemption:
        yield _("Exempt from the rules on federations by %(article)s.", article=judgement.attempt.exemption)
    if event.is_large_swiss:
        yield _("The event meets 1.5.6a: 40 players averaging 2000 in every round.")
    if judgement.attempt.title.endswith("GM") and event.rounds_by_day.count(1) >= _SINGLE_ROUND_DAYS:
        yield _("The event has three days with a single round (1.1.3a).")
    for approval in page.tournament.granted:
        yield _("Approved by FIDE: %(what)s.", what=approval.label)


@tournament_view(Action.INSPECT)
def summary(page: TournamentPage) -> HttpResponse:
    """Form IT3."""
    if not page.tournament.is_paired_here:
        raise Refused(_("The summary is filled in for sections that are paired here."))
    event = NormEvent(norm_snapshot(page.tournament)[0].table)
    players, host = event.table.players, page.event.federation.code

    groups: dict[object, list[str]] = {
        p_("players", "Rated"): [player.federation for player in players if player.rating],
        p_("players", "Unrated"): [player.federation for player in players if not player.rating],
    }
    for title in _TITLES_ON_FORMS:
        groups[title] = [player.federation for player in players if title in player.titles]
    rows = []
    for label, group in groups.items():
        local = group.count(host)
        rows.append((label, (len(group), len(member_federations(group)), local, len(group) - local)))
    return page.render(
        "tournaments/forecasts/it3.html",
        paper_language=_language_of_form(page),
        rows=rows,
        norm_event=event,
        rounds=event.table.planned_rounds,
        rounds_by_day="-".join(map(str, event.rounds_by_day)),
        organisers=page.event.memberships.filter(role=Role.ORGANISER).select_related("user"),
        code=", ".join(filter(None, (each.fide_event_code for each in page.tournament.periods.all()))),
        program=program_name(),
    )
