"""What events and claims say about two records that an officer wants to merge."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet
from django.dispatch import receiver

from config.core.text import _
from ratings.ledger.doubts import HAVE_MET, Doubt, both_in, comparing_records
from tournaments.claims.models import HELD, Claim
from tournaments.data.players import Entry
from tournaments.data.rounds import Game, Round
from tournaments.models import NEVER_APPLIED, Tournament
from tournaments.results import Result

_PLAYED = [result for result in Result if result.has_begun and not result.is_open]


@receiver(comparing_records)
def compare_records(one: list[int], other: list[int], **_more: object) -> list[Doubt]:
    return [*_from_events(one, other), *_from_claims(one, other)]


def _from_events(one: list[int], other: list[int]) -> Iterator[Doubt]:
    """A private event is not the officer's to see, and anyone can invent one with any IDs."""

    def games_of(keys: list[int], section: Tournament) -> QuerySet[Game]:
        games = Game.objects.filter(round__tournament=section, round__state=Round.State.PUBLISHED)
        return games.filter(Q(white__person__in=keys) | Q(black__person__in=keys), result__in=_PLAYED)

    sections = Tournament.objects.select_related("event").order_by("pk")
    for keys in (one, other):
        sections = sections.filter(pk__in=Entry.objects.filter(person__in=keys).values("tournament"))
    applied = set(sections.exclude(NEVER_APPLIED))
    for section in sections:
        if section not in applied and not section.event.is_shown:
            continue
        # Only an event that the federation has approved can forbid a merge.
        is_proof = section.is_cleared and section in applied
        own, others = games_of(one, section), games_of(other, section)
        if (own & others).exists():
            met = _("They played each other in %(event)s.", event=section)
            yield Doubt(HAVE_MET, is_proof=True) if is_proof else Doubt(met)
        elif game := own.filter(round__in=others.values("round")).order_by("round__number").first():
            text = _(
                "Both played a game in round %(round)s of %(event)s.", round=game.round.number, event=section
            )
            yield Doubt(text, is_proof)
        else:
            yield both_in(section)


def _from_claims(one: list[int], other: list[int]) -> Iterator[Doubt]:
    claims = Claim.objects.filter(HELD).select_related("user", "person")
    own, others = ({each.user: each for each in claims.filter(person__in=keys)} for keys in (one, other))
    for user, claim in (own | others).items():
        if user in own and user in others:
            continue
        yield Doubt(
            _(
                "The account of %(user)s has a confirmed claim on %(name)s. After the merge, it also acts "
                "for the other record.",
                user=user.name,
                name=claim.person.name,
            )
        )
