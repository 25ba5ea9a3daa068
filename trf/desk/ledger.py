"""Keeps the ledger in step with the reports that the federation has accepted."""

from collections.abc import Collection

from django.dispatch import receiver
from django.urls import reverse

from config.core.changelog import key_of
from config.core.models import User
from config.core.notices import notify
from config.core.text import _
from ratings.federations.access import officers_of
from ratings.ledger.models import Batch
from ratings.ledger.recording import Source, record_games
from tournaments.events.proposals import terms_decided
from tournaments.models import ReportingPeriod, Tournament
from trf.desk.matching import Matching, match_report
from trf.desk.registering import register_players
from trf.reports.models import Submission


@receiver(terms_decided)
def follow_decision(actor: User, tournament: Tournament, settings: Collection[str], **_more: object) -> None:
    if set(settings) - {"entry_fee", "youth_fee"}:
        for period in tournament.periods.all():
            # One that the arbiter sent on directly never entered the ledger.
            if (passed := Submission.passed_of(period)) and passed.decided_by_id:
                record_accepted(actor, period)


def record_accepted(actor: User, period: ReportingPeriod) -> None:
    """The last accepted version's games, on each list. Call it with the federation locked.

    The games of a player who may be in the register already are held back until an officer decides.
    """
    submission, tournament = Submission.passed_of(period), period.tournament
    federation, matching = tournament.event.federation, Matching(period, {}, {}, 0)
    if submission:
        submission.report.period, submission.report.tournament = period, tournament
        matching = match_report(submission.report)
    source = Source(
        key_of(period), str(period), tournament.get_absolute_url(), tournament.event_class, period.last_day
    )
    people = register_players(actor, matching)
    places = {number: place for place, number in enumerate(people)}
    recorded = Batch.objects.filter(source=source.key, replaced_by=None, kind=Batch.Kind.GAMES)
    for code in dict.fromkeys((*tournament.rating_lists, *recorded.values_list("list_code", flat=True))):
        games = [
            game._replace(white=places[game.white], black=places[game.black])
            for game in matching.settled(matching.games.get(code, []))
        ]
        record_games(actor, federation, code, source, list(people.values()), games)
    if submission and matching.undecided:
        text = _("Some games of %(name)s are not recorded yet. Decide who their players are.", name=period)
        url = reverse("report_players", args=[tournament.pk, submission.report_id])
        notify(officers_of(federation), text, url, once=f"players:{submission.report_id}")
