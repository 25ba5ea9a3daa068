"""Deleting an event together with the rows that speak of it, and that no foreign key would take along."""

from django.db.models import CharField, Model, Value
from django.db.models.functions import Cast, Concat

from config.core.changelog import key_of, log
from config.core.models import Job, KeptSheet, LogEntry, Notice, User
from config.core.text import _
from tournaments.models import Event, Tournament
from tournaments.players.linking import tidy_people


def erase_event(actor: User, event: Event) -> None:
    """Call it in a transaction. All that stays is one line in the log, which says who deleted the event."""
    history = LogEntry.objects.filter(scope=key_of(event))
    # The log also knows the sections that were removed earlier.
    parts = (
        history.filter(part__startswith="tournament:").order_by().values_list("part", flat=True).distinct()
    )
    sections = {part.partition(":")[2] for part in parts} | {str(each.pk) for each in event.tournaments.all()}
    pages = [f"/events/{event.pk}/", *(f"/{top}/{pk}/" for pk in sections for top in ("tournaments", "desk"))]
    for page in pages:
        Notice.objects.filter(url__startswith=page).delete()
        KeptSheet.objects.filter(path__startswith=page).delete()
    history.delete()
    log(actor, event, _("Deleted the event %(name)s", name=event.name))
    people = [
        *event.tournaments.values_list("entries__person", flat=True),
        *event.tournaments.values_list("signups__record", flat=True),
    ]
    event.delete()
    tidy_people(people)
    _delete_jobs_without_subject()


def _delete_jobs_without_subject() -> None:
    """Their results and messages name players. One that is still running stops, and stores nothing."""
    parts: set[type[Model]] = {each.field.model for each in Tournament._meta.related_objects}
    for model in parts | {Tournament}:
        prefix = f"{model._meta.model_name}:"
        existing = model._default_manager.values(key=Concat(Value(prefix), Cast("pk", CharField())))
        Job.objects.filter(subject__startswith=prefix).exclude(subject__in=existing).delete()
