"""As `coherence`, for teams and their matches."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import F, Q

from config.core.text import Text, _
from tournaments.data.rounds import Game, Round
from tournaments.data.teams import BarredMatch, Board, Match, SquadPlace, TeamBye, TeamSettings
from tournaments.matches.presets import faults_of_rules
from tournaments.models import Tournament
from tournaments.results import Outcome


def faults_of_teams(section: Tournament) -> Iterator[Text]:
    """Take the first and stop: each check relies on those before it."""
    settings = TeamSettings.objects.filter(tournament=section).first()
    matches = Match.objects.filter(round__tournament=section)
    byes = TeamBye.objects.filter(round__tournament=section)
    has_rows = settings or section.teams.exists() or matches.exists() or byes.exists()
    if not (settings and section.pairing_system.pairs_teams if section.has_teams else not has_rows):
        yield _("The team settings of %(name)s are missing, or do not fit the section.", name=section)
    if not settings:
        return
    yield from (fault for _field, fault in faults_of_rules(settings.rules, section.pairing_system))
    if _has_strangers(section):
        yield _("%(name)s names a team or a player of another section.", name=section)
    unpaired = Q(round__state=Round.State.SCHEDULED)
    if matches.filter(unpaired).exists() or byes.filter(unpaired, kind=Outcome.PAIRING_BYE).exists():
        yield _("%(name)s has pairings in a round that is not paired.", name=section)
    seats = Counter(
        (number, team)
        for number, *pair in matches.values_list("round__number", "home", "away")
        for team in pair
    )
    settled = byes.filter(Q(round__state=Round.State.PUBLISHED) | Q(kind=Outcome.PAIRING_BYE))
    seats.update(settled.values_list("round__number", "team"))
    for (number, _team), count in seats.most_common(1):
        if count > 1:
            yield _("A team is paired twice in round %(round)s of %(name)s.", round=number, name=section)
    if not _boards_fit_games(section, settings.boards):
        yield _("The boards of %(name)s do not agree with its games.", name=section)


def _has_strangers(section: Tournament) -> bool:
    boards = Board.objects.filter(match__round__tournament=section)
    references = (
        (Match.objects.filter(round__tournament=section), ("home", "away", "proposed_by", "card_by")),
        (boards, ("home", "away")),
        (TeamBye.objects.filter(round__tournament=section), ("team",)),
        (SquadPlace.objects.filter(team__tournament=section), ("entry",)),
        (BarredMatch.objects.filter(tournament=section), ("teams",)),
    )
    return any(
        set(rows.values_list(f"{name}__tournament", flat=True)) - {section.pk, None}
        for rows, names in references
        for name in names
    )


def _boards_fit_games(section: Tournament, size: int) -> bool:
    """A seated match has all its boards, and exactly the games of those with two players."""
    boards = Board.objects.filter(match__round__tournament=section)
    numbers: dict[int, list[int]] = {}
    for key, number in boards.filter(match__is_seated=True).values_list("match", "number"):
        numbers.setdefault(key, []).append(number)
    full = boards.filter(match__is_seated=True, home__isnull=False, away__isnull=False)
    same_players = Q(game__white=F("home"), game__black=F("away")) | Q(
        game__white=F("away"), game__black=F("home")
    )
    fitting = full.filter(same_players, game__round=F("match__round")).count()
    games = Game.objects.filter(round__tournament=section).count()
    return fitting == full.count() == games == boards.exclude(game=None).count() and all(
        own == list(range(1, max(size, len(own)) + 1)) for own in numbers.values()
    )
