from collections.abc import Collection, Iterator

from django.db import transaction

from config.core.changelog import differences, log
from config.core.errors import Refused
from config.core.languages import in_english
from config.core.models import User
from config.core.roles import Action
from config.core.text import Text, _, n_
from tournaments.changes import lock_sections
from tournaments.data.clubmates import ClubmateBar
from tournaments.models import Event, Tournament
from tournaments.rankings.models import MAX_COUNTED, MAX_RANKINGS, ClubRanking
from tournaments.rankings.ranking import Rules


@in_english()
def _described(ranking: ClubRanking) -> dict[Text, object]:
    def chosen(name: str) -> object:
        """`get_…_display` would translate it at once."""
        return dict(getattr(ClubRanking, name).field.flatchoices)[getattr(ranking, name)]

    return {
        _("Name"): ranking.name,
        _("Teams are made by"): chosen("group_by"),
        _("Players counted"): ranking.counted,
        _("Female players, at least"): ranking.least_female,
        _("Male players, at least"): ranking.least_male,
        _("Several teams"): _("yes") if ranking.several_teams else _("no"),
        _("Incomplete teams"): chosen("incomplete"),
        _("Ranked by"): chosen("measure"),
        _("Ties"): chosen("ties"),
        _("Sections left out"): ", ".join(each.short_name for each in ranking.left_out.all()),
    }


def faults_of_rankings(event: Event) -> Iterator[Text]:
    rankings = list(event.club_rankings.all())
    if len(rankings) > MAX_RANKINGS:
        yield _("An event has at most %(limit)s club or school rankings.", limit=MAX_RANKINGS)
    for each in rankings:
        if not 1 <= each.counted <= MAX_COUNTED:
            yield n_(
                "A ranking counts from 1 to %(count)s player of a team.",
                "A ranking counts from 1 to %(count)s players of a team.",
                count=MAX_COUNTED,
            )
        if each.least_female + each.least_male > each.counted:
            yield _("The minimums of female and male players add up to more than the players counted.")


@transaction.atomic
def save_ranking(
    *,
    actor: User,
    event: Event,
    name: str,
    rules: Rules,
    left_out: Collection[int] = (),
    ranking_id: int | None = None,
) -> ClubRanking:
    sections = lock_sections(event, actor, Action.EDIT)
    ranking = event.club_rankings.get(pk=ranking_id) if ranking_id else ClubRanking(event=event)
    before = _described(ranking) if ranking_id else {}
    for field, value in {"name": name, **vars(rules)}.items():
        setattr(ranking, field, value)
    ranking.save()
    ranking.left_out.set(each for each in sections if each.pk in left_out)
    if fault := next(faults_of_rankings(event), None):
        raise Refused(fault)
    if changes := differences(before, _described(ranking)):
        log(actor, event, _("Set the ranking %(ranking)s", ranking=name), changes=changes)
    return ranking


@transaction.atomic
def remove_ranking(*, actor: User, event: Event, ranking_id: int) -> None:
    lock_sections(event, actor, Action.EDIT)
    ranking = event.club_rankings.get(pk=ranking_id)
    log(actor, event, _("Removed the ranking %(ranking)s", ranking=ranking.name))
    ranking.delete()


def copy_rankings(event: Event, copy: Event) -> None:
    """With the setting for clubmates. The copy has the same sections, in the same order."""
    twins: dict[Tournament, Tournament] = dict(
        zip(event.tournaments.all(), copy.tournaments.all(), strict=True)
    )
    for each in event.club_rankings.prefetch_related("left_out"):
        made = copy.club_rankings.create(name=each.name, **vars(each.rules))
        made.left_out.set(twins[section] for section in each.left_out.all())
    for bar in ClubmateBar.objects.filter(tournament__event=event).select_related("tournament"):
        if bar.is_on:
            ClubmateBar.objects.create(tournament=twins[bar.tournament], rounds=list(ClubmateBar.ALL_ROUNDS))
