"""What a change would do to ratings. The ledger is only read, so this holds nobody up.

A change can reach anyone through their opponents, so the list is computed twice: if large, by a job.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import date, timedelta
from hashlib import sha256
from typing import Any, NamedTuple

from django.db.models import Max
from django.utils import timezone

from config.core.jobs import Run, job_kind
from config.core.models import Job
from config.core.terms import with_defaults
from config.core.text import _
from ratings.ledger import merging
from ratings.ledger.computing import Trial, compute, last_mark
from ratings.ledger.games import games_of
from ratings.ledger.models import Batch, Edition, LedgerGame, Person, RatingList, StartingRating
from ratings.ledger.people import current_people

MOST_IN_A_REQUEST = 20_000  # Games, and people once for each list.
_KEPT_FOR = timedelta(hours=1)

_Change = dict[str, Any]  # As JSON, since a job may get it. It names people only by their keys.
_Ratings = Sequence[tuple[int, int | None, int | None]]  # A person's key, before and after.


class Move(NamedTuple):
    person: Person
    before: int | None
    after: int | None


class Effect(NamedTuple):
    rating_list: RatingList
    day: date  # Of the first list that can count everything recorded so far.
    moves: list[Move]
    job: Job | None = None  # Until it is done, the moves are not known.


def preview_merge(kept: Person, duplicate: Person, from_duplicate: dict[str, Any]) -> list[Effect]:
    """On each list that knows either of the two."""
    keys = [*merging.records_of(kept), *merging.records_of(duplicate)]
    games = games_of(keys).filter(batch__replaced_by=None)
    loaded = StartingRating.objects.filter(person__in=keys)
    codes = {code for rows in (games, loaded) for code in rows.values_list("batch__list_code", flat=True)}
    change = {"kept": kept.pk, "duplicate": duplicate.pk, "from_duplicate": from_duplicate}
    return [_effect(each, change, [kept.pk]) for each in kept.federation.rating_lists.filter(code__in=codes)]


def preview_games(
    rating_list: RatingList, batch: Batch, games: Iterable[LedgerGame], shown: Collection[int]
) -> Effect:
    """With these games in place of the batch's. It need not be stored."""
    change = {
        "batch": batch.pk or last_mark(rating_list) + 1,
        "last_day": str(batch.last_day),
        "games": [(str(e.day), e.white_id, e.black_id, e.white_halves, e.black_halves) for e in games],
    }
    return _effect(rating_list, change, shown)


def _trial_of(change: _Change) -> Trial:
    if "kept" in change:
        kept, duplicate = (Person.objects.get(pk=change[name]) for name in ("kept", "duplicate"))
        values, dropped = merging.decide(kept, duplicate, change["from_duplicate"])
        vars(kept).update(values)
        return Trial(kept=kept, duplicate=duplicate.pk, dropped_ratings=[each.pk for each in dropped])
    games = [
        LedgerGame(
            day=date.fromisoformat(day), white_id=white, black_id=black, white_halves=won, black_halves=lost
        )
        for day, white, black, won, lost in change["games"]
    ]
    batch = Batch(pk=change["batch"], kind=Batch.Kind.GAMES, last_day=date.fromisoformat(change["last_day"]))
    return Trial(batch=batch, games=games)


def _effect(rating_list: RatingList, change: _Change, shown: Collection[int]) -> Effect:
    """Those who are `shown` come first, whether or not they move."""
    trial = _trial_of(change)
    target = _next_list(rating_list, trial)
    if _is_small(rating_list):
        return Effect(rating_list, target.day, _moves(_ratings(target, trial, shown), shown))
    arguments: dict[str, Any] = {
        "list_id": rating_list.pk,
        "day": str(target.day),
        "mark": last_mark(rating_list),
        "change": change,
        "shown": sorted(shown),
    }
    subject = "effect:" + sha256(repr((arguments, target.texts)).encode()).hexdigest()[:32]
    ended = Job.objects.filter(kind=work_out_effect.name).exclude(
        state__in=(Job.State.QUEUED, Job.State.RUNNING)
    )
    ended.filter(created_at__lt=timezone.now() - _KEPT_FOR).delete()
    done = ended.filter(subject=subject, state=Job.State.DONE).first()
    return effect_from(done or work_out_effect.start(None, subject, **arguments))


def _is_small(rating_list: RatingList) -> bool:
    """A change may replay every period."""
    games = LedgerGame.objects.filter(batch__list_code=rating_list.code, batch__replaced_by=None)
    people, lists = current_people(rating_list.federation).count(), rating_list.published.count() + 1
    return games[: MOST_IN_A_REQUEST + 1].count() + people * lists <= MOST_IN_A_REQUEST


@job_kind("preview-effect", Job.Queue.LONG)
def work_out_effect(run: Run) -> None:
    arguments = run.job.arguments
    rating_list = RatingList.objects.get(pk=arguments["list_id"])
    if last_mark(rating_list) != arguments["mark"]:  # Mostly because the officer saved without waiting.
        run.row().update(state=Job.State.CANCELLED)
        return
    trial = _trial_of(arguments["change"])
    ratings = _ratings(
        _next_list(rating_list, trial),
        trial,
        arguments["shown"],
        lambda percent: run.progress(percent, _("Rating the games")),
    )
    with run.finishing() as result:
        result["ratings"] = ratings


def effect_from(job: Job) -> Effect:
    arguments = job.arguments
    moves = _moves(job.result.get("ratings", ()), arguments["shown"])
    return Effect(
        RatingList.objects.get(pk=arguments["list_id"]), date.fromisoformat(arguments["day"]), moves, job
    )


def _ratings(
    target: Edition,
    trial: Trial,
    shown: Collection[int],
    progress: Callable[[int], None] = lambda _percent: None,
) -> _Ratings:
    def rated(tried: Trial | None, start: int) -> dict[int, int | None]:
        computed = compute(target, target.mark, lambda percent: progress(start + percent), trial=tried)
        return {person: each.state.rating for person, each in computed.results.items()}

    before, after = rated(None, 0), rated(trial, 50)
    moved = {each for each in {*before, *after} if before.get(each) != after.get(each)} - {trial.duplicate}
    return [(each, before.get(each), after.get(each)) for each in {*moved, *shown}]


def _moves(ratings: _Ratings, shown: Collection[int]) -> list[Move]:
    people = Person.objects.in_bulk([each[0] for each in ratings])
    moves = [Move(people[key], before, after) for key, before, after in ratings if key in people]
    return sorted(moves, key=lambda each: (each.person.pk not in shown, each.person.name_key))


def _next_list(rating_list: RatingList, trial: Trial) -> Edition:
    mark = max(last_mark(rating_list), trial.batch.pk if trial.batch else 0)
    method, last = rating_list.method, rating_list.published.last()
    games = Batch.objects.filter(list_code=rating_list.code, kind=Batch.Kind.GAMES, replaced_by=None)
    recorded = games.aggregate(day=Max("last_day"))["day"]
    known = [recorded, trial.batch.last_day if trial.batch else None, last.day if last else None]
    latest = max(filter(None, known), default=timezone.localdate())
    days = method.list_days(latest.year, rating_list.terms) | method.list_days(
        latest.year + 1, rating_list.terms
    )
    day = min(
        day
        for day, is_interim in days.items()
        if method.last_day_counted(day, is_interim=is_interim) >= latest and (not last or day > last.day)
    )
    texts = with_defaults(method.terms, rating_list.texts)
    return Edition(rating_list=rating_list, day=day, is_interim=days[day], mark=mark, texts=texts)
