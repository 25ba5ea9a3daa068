"""The tables that need a rule of their own, mostly so that other people's results and ratings stay put."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from config.core.models import LogEntry
from config.privacy.holdings import Find, Rows, blank_text, linked, replace_in
from config.privacy.subjects import Subject
from ratings.ledger.computing import fide_ratings
from ratings.ledger.games import games_of
from ratings.ledger.models import Batch, Person, Row, StartingRating, UndoneMerge
from ratings.ledger.people import PARTICULARS, facts_of
from ratings.rules.names import caseless, name_key
from tournaments.data.clubmates import rounds_apart
from tournaments.data.players import Entry
from tournaments.data.rounds import Round
from tournaments.players.person import Person as Entrant

_PARTICULARS = {each.template for each in (*PARTICULARS.values(), *Entrant("").described())}


def anonymise_people(subject: Subject, rows: Rows) -> None:
    """A national list rates their opponents by their age, membership and FIDE ratings, so those stay."""
    federation, keys = subject.federation, [each.pk for each in subject.people]
    own_lists = federation.rating_lists.values("code")
    is_rated = (
        games_of(keys).filter(batch__list_code__in=own_lists).exists()
        or StartingRating.objects.filter(person__in=keys).exists()
    )
    tomorrow = timezone.localdate() + timedelta(days=1)
    listed = fide_ratings(tomorrow, subject.fide_ids) if is_rated else {}
    for person in subject.people:
        values = blank_text(Person) | {
            "name": subject.label,
            "name_key": name_key(subject.label),
            "fide_id": None,
            "last_fide_ratings": listed.get(person.fide_id or 0, person.last_fide_ratings),
            "birth_year": person.birth_year if is_rated else 0,
            "left_on": person.left_on if is_rated else None,
            "lives_abroad": is_rated and facts_of(person, federation.code).is_expatriate,
            "is_searchable": False,
            "is_anonymised": True,
        }
        rows.filter(pk=person.pk).update(**values)
    federation.batches.create(kind=Batch.Kind.PEOPLE)  # It outdates a preview that is being made.


def anonymise_entries(subject: Subject, rows: Rows) -> None:
    for entry in subject.entries:
        needed = _needed_of(entry)
        values = blank_text(Entry, but=needed) | {"family_name": subject.label, "fide_id": None}
        values |= {
            "birth_year": entry.birth_year if "birth_year" in needed else 0,
            "birth_month": 0,
            "birth_day": 0,
        }
        rows.filter(pk=entry.pk).update(**values)


def _needed_of(entry: Entry) -> set[str]:
    """What the pairings, prizes, norms and forecasts of the others in that section go by."""
    tournament, needed = entry.tournament, {"virtual_points", "letter"}
    if tournament.fide_list:
        needed |= {"title", "women_title", "federation", "norm_federation"}
    if tournament.national_code:
        needed.add("birth_year")
    for ranking in tournament.event.club_rankings.exclude(left_out=tournament):
        needed.add("federation" if ranking.group_by == ranking.GroupBy.FEDERATION else "club")
        if ranking.least_female or ranking.least_male:
            needed.add("sex")
    if rounds_apart([tournament]):
        needed.add("club")
    for group in tournament.prize_groups.all():
        is_of_club = bool(group.club) and caseless(group.club) == caseless(entry.club)
        limits = {"birth_year": group.age, "sex": group.sex and group.sex == entry.sex, "club": is_of_club}
        needed |= {name for name, is_limited in limits.items() if is_limited}
    return needed


def anonymise_list_rows(subject: Subject, rows: Rows) -> None:
    """A list's digest covers its figures and no names, so it can still be reproduced."""
    figures = ("letter", "state", "facts", "lines", "working")
    rows.update(**blank_text(Row, but=figures) | {"name": subject.label, "name_key": name_key(subject.label)})


def their_merges(subject: Subject, rows: Rows) -> Rows:
    """Also one that was undone, since it gave their particulars to someone else for a while."""
    undone = UndoneMerge.objects.filter(person__in=subject.people).values("merged_by")
    return rows.filter(Q(kept__in=subject.people) | Q(batch__in=undone))


def merge_batches(subject: Subject, rows: Rows) -> Rows:
    return rows.filter(federation=subject.federation, kind=Batch.Kind.MERGE)


def by_fide_id(subject: Subject, rows: Rows) -> Rows:
    return rows.filter(fide_id__in=subject.fide_ids)


def their_licences(subject: Subject, rows: Rows) -> Rows:
    numbered = Q(number__in=subject.national_ids) | Q(fide_id__in=subject.fide_ids)
    return rows.filter(numbered, federation=subject.federation)


def issued_ids(subject: Subject, rows: Rows) -> Rows:
    return by_fide_id(subject, rows).filter(tournament__event__federation=subject.federation)


def own_sheets(subject: Subject, rows: Rows) -> Rows:
    return rows.filter(
        pk__in=[key for key, path in rows.values_list("pk", "path") if subject.covers_page(path)]
    )


def published_games(subject: Subject, rows: Rows) -> Rows:
    return linked("white", "black")(subject, rows).filter(round__state=Round.State.PUBLISHED)


def public_events(subject: Subject, rows: Rows) -> Rows:
    return rows.filter(federation=subject.federation, is_public=True, hidden="")


def series_of_federation(subject: Subject, rows: Rows) -> Rows:
    own = Q(club__federation=subject.federation) | Q(legs__event__federation=subject.federation)
    return rows.filter(pk__in=rows.filter(own).values("pk"))


def as_arbiter(path_to_federation: str) -> Find:
    return lambda subject, rows: by_fide_id(subject, rows).filter(**{path_to_federation: subject.federation})


def as_captain(subject: Subject, rows: Rows) -> Rows:
    return rows.filter(pk__in=[each.pk for each in subject.captains])


def their_accounts(subject: Subject, rows: Rows) -> Rows:
    """A parent's account is the parent's own."""
    claimed = rows.filter(
        claims__person__in=subject.people, claims__relation="self", claims__state="confirmed"
    )
    return rows.filter(pk__in=claimed.values("pk"))


def _is_about(subject: Subject, line: LogEntry, *keys: str) -> bool:
    return any(subject.mentions.is_name(str(line.text.values.get(key, ""))) for key in keys)


def export_log(subject: Subject, rows: Rows) -> Iterable[Any]:
    for line in rows:
        is_own = _is_about(subject, line, "name")
        changes = line.changes if is_own else list(subject.mentions.found_in(line.changes))
        reason = line.reason if is_own or subject.mentions.is_in(line.reason) else ""
        yield {"at": line.at, "summary": str(line.text), "changes": changes, "reason": reason}


def anonymise_log(subject: Subject, rows: Rows) -> None:
    """A line about them also loses the particulars that it lists, and the reason that was typed."""
    for line in rows:
        LogEntry.objects.filter(pk=line.pk).update(wordings=None)  # They repeat the changes.
        if _is_about(subject, line, "name", "duplicate"):
            changes = [change for change in line.changes if change[0] not in _PARTICULARS]
            LogEntry.objects.filter(pk=line.pk).update(changes=changes, reason="")
    replace_in(("summary", "changes", "reason"))(subject, rows)
