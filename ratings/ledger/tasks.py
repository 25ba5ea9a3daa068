from datetime import date
from itertools import islice

from django.db import transaction

from config.core.jobs import Run, job_kind
from config.core.models import Job
from config.core.terms import with_defaults
from config.core.text import _
from ratings.federations.access import lock_federation
from ratings.ledger.computing import compute, digest_of, last_mark
from ratings.ledger.effects import work_out_effect  # noqa: F401  A worker finds its jobs through this module.
from ratings.ledger.models import Batch, Edition, RatingList, Row
from ratings.ledger.rows import rows_of

_ROWS_AT_A_TIME = 1000  # Each lot is a transaction of its own, so that results can be entered meanwhile.


@job_kind("preview-list", Job.Queue.LONG)
def preview_list(run: Run) -> None:
    """Nobody sees the rows until the digest is stored, with the job's end."""
    rating_list = RatingList.objects.get(pk=run.job.arguments["list_id"])
    day = date.fromisoformat(run.job.arguments["day"])
    with transaction.atomic():
        lock_federation(run.actor, rating_list.federation)
        rating_list.editions.filter(published_at=None).delete()
        edition = rating_list.editions.create(
            day=day,
            is_interim=rating_list.method.list_days(day.year, rating_list.terms).get(day, False),
            mark=last_mark(rating_list),
            texts=with_defaults(rating_list.method.terms, rating_list.texts),
            is_confirmed=rating_list.is_confirmed,
        )
    run.progress(2, _("Reading the recorded games"))
    computed = compute(edition, edition.mark, lambda percent: run.progress(percent, _("Rating the games")))
    rows, stored = rows_of(edition, computed), 0
    while lot := list(islice(rows, _ROWS_AT_A_TIME)):
        stored += len(Row.objects.bulk_create(lot))
        run.progress(50 + 49 * stored // len(computed.results), _("Storing the list"))
    with run.finishing():
        edition.digest, edition.events = computed.digest, computed.events
        edition.save()


@job_kind("reproduce-list", Job.Queue.LONG)
def reproduce_list(run: Run) -> None:
    """From the very first list on, so that no stored rating is taken on trust."""
    edition = Edition.objects.get(pk=run.job.arguments["edition_id"])
    computed = compute(
        edition,
        edition.mark,
        lambda percent: run.progress(2 * percent, _("Rating the games")),
        from_scratch=True,
    )
    rows = list(edition.rows.values_list("person", "state", "listing", "rating"))
    stored = digest_of(
        (person, state[0] and rating, state[1], state[2], listing) for person, state, listing, rating in rows
    )
    with run.finishing() as result:
        result |= {"agrees": computed.digest == edition.digest == stored, "day": str(edition.day)}


@job_kind("trace-correction", Job.Queue.LONG)
def trace_correction(run: Run) -> None:
    """What the last list would have said, with this correction and without it."""
    batch = Batch.objects.get(pk=run.job.arguments["batch_id"])
    edition = RatingList.objects.get(code=batch.list_code).published.last()
    assert edition, "It is started only once a list is published."
    run.progress(10, _("Rating the games"))
    before, after = (
        {person: each.state.rating for person, each in compute(edition, mark).results.items()}
        for mark in (run.job.arguments.get("before", batch.pk - 1), batch.pk)
    )
    moved = [person for person in {*before, *after} if before.get(person) != after.get(person)]
    names = dict(batch.federation.people.values_list("pk", "name"))
    with run.finishing():
        batch.moves = [
            (names[each], before.get(each), after.get(each)) for each in sorted(moved, key=names.__getitem__)
        ]
        batch.save(update_fields=["moves"])
