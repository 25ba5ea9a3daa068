"""What a captain does before the event. A team's sign-up queues like a player's, and names its sender."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.db import transaction

from config.core.changelog import log
from config.core.errors import Refused
from config.core.mail_languages import note_language
from config.core.text import _
from ratings.rules.names import caseless
from tournaments.data.round_queries import last_paired_round
from tournaments.entries import admission, signups
from tournaments.entries.models import Signup
from tournaments.entries.questions import store_answers
from tournaments.entries.team_confirming import captain_of
from tournaments.entries.twins import Twins
from tournaments.models import Tournament
from tournaments.players.person import Person
from tournaments.players.refresh import rated_for
from tournaments.teams.services import check_name, check_squad_size, delete_team


@dataclass(frozen=True)
class TeamWish:
    name: str
    captain: Person  # Their club is the team's.
    squad: Sequence[Person]  # In board order.
    answers: Mapping[int, str]


@transaction.atomic
def sign_up_team(*, tournament: Tournament, wish: TeamWish) -> Signup:
    tournament = signups.lock_for_entrant(tournament)[tournament.pk]
    terms = admission.terms_of(tournament)
    if not tournament.has_teams or not admission.is_taking_entries(terms):
        raise Refused(_("Entries for %(event)s are closed. Ask the organiser.", event=tournament))
    signups.fill_places(tournament)  # Those who wait go first.
    signup = Signup(team_name=wish.name)
    squad = _checked_squad(signup, tournament, wish)
    signups.queue(signup, terms, wish.captain)
    _store(signup, squad, wish)
    note_language(wish.captain.email)
    signups.confirm_or_pass_on(
        signup, tournament, _("Your entry for %(event)s has arrived.", event=tournament)
    )
    return signup


@transaction.atomic
def change_team_signup(*, signup: Signup, wish: TeamWish) -> None:
    """It keeps its place in the queue."""
    tournament = signups.lock_for_entrant(signup.tournament)[signup.tournament_id]
    signup = signups.still_live(signup)
    if signup.team:
        raise Refused(_("The team was confirmed meanwhile. Ask the organiser to change it."))
    squad = _checked_squad(signup, tournament, wish)
    signup.team_name, signup.person = wish.name, wish.captain
    signup.save()
    signup.members.all().delete()
    _store(signup, squad, wish)
    log(None, tournament.event, _("%(name)s changed its entry", name=wish.name), part=tournament)


def _checked_squad(signup: Signup, tournament: Tournament, wish: TeamWish) -> list[Person]:
    terms, rules = admission.terms_of(tournament), tournament.team_settings
    others = tournament.signups.filter(state__in=Signup.UNSETTLED).exclude(pk=signup.pk)
    check_name(tournament, wish.name)
    if caseless(wish.name) in map(caseless, others.values_list("team_name", flat=True)):
        raise Refused(
            _(
                "%(name)s is entered already. Use the private link of that entry, or ask the organiser.",
                name=wish.name,
            )
        )
    if len(wish.squad) < (fewest := max(rules.fewest_players, 1)):
        raise Refused(_("The squad has too few players. The minimum is %(limit)s.", limit=fewest))
    check_squad_size(tournament, wish.name, len(wish.squad))
    squad = [rated_for(tournament, replace(each, club=wish.captain.club)) for each in wish.squad]
    taken, own = Twins[bool](), Twins[bool]()
    if not rules.is_league:  # There a player may help another team of the club.
        for entry in tournament.entries.all():
            taken.add(entry, True)
        for member in Signup.objects.filter(sent_with__in=others):
            taken.add(member.person, True)
    for person in squad:
        if reason := admission.why_not_admitted(terms, person):
            raise Refused(
                _("%(name)s cannot play in this section. %(reason)s", name=person.name, reason=reason)
            )
        if own.find(person):
            raise Refused(_("%(name)s is in this squad twice. Remove one of the two.", name=person.name))
        if taken.find(person):
            raise Refused(
                _("%(name)s is entered with another team already. Ask the organiser.", name=person.name)
            )
        own.add(person, True)
    return squad


def _store(signup: Signup, squad: Sequence[Person], wish: TeamWish) -> None:
    for person in squad:
        member = Signup(tournament=signup.tournament, sent_with=signup, state=Signup.State.MEMBER)
        member.person = person
        member.save()
    store_answers(signup, wish.answers)


@transaction.atomic
def withdraw_team(*, signup: Signup) -> None:
    tournament = signups.lock_for_entrant(signup.tournament)[signup.tournament_id]
    signup = signups.still_live(signup)
    if signup.team:
        if not captain_of(signup):
            raise Refused(_("This link no longer acts for the team. Ask the organiser."))
        if last_paired_round(tournament):
            raise Refused(_("The tournament has begun. Ask the arbiter."))
        delete_team(None, tournament, signup.team)
        signup.team = None
    news = _("%(name)s has withdrawn from %(event)s.", name=signup.team_name, event=tournament)
    signups.note_withdrawal(signup, tournament, news)
