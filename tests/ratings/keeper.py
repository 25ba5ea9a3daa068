"""An officer who keeps one list."""

from datetime import date
from decimal import Decimal

from django.urls import reverse
from django.utils import timezone

from config.core.jobs import run_queued_jobs
from ratings.ledger import services
from ratings.ledger.models import Person
from ratings.ledger.recording import Played, Source, record_games
from tests.builders import signed_in


def finished(job):
    run_queued_jobs()
    job.refresh_from_db()
    assert job.state == "done", job.text
    return job


class Keeper:
    def __init__(self, cast, rating_list):
        self.cast, self.actor, self.rating_list = cast, cast.officer, rating_list
        self.federation = rating_list.federation

    def url(self, name):
        return reverse(name, args=[self.federation.pk, self.rating_list.code])

    def load(self, sheet, usual_games=30):
        client = signed_in(self.actor)
        return self.cast.import_sheet(client, self.url("load_ratings"), sheet, usual_games=usual_games)

    def record(self, key, day, *games, event_class="national"):
        """Each game is White's ID, Black's ID and White's score out of 1."""
        day, ids = date.fromisoformat(day), sorted({each for game in games for each in game[:2]})
        players = [Person(name=f"Member {each}", national_id=str(each)) for each in ids]
        played = [
            Played(day, ids.index(white), ids.index(black), Decimal(str(score)), 1 - Decimal(str(score)))
            for white, black, score in games
        ]
        source = Source(key, key.title(), "", event_class, day)
        return record_games(self.actor, self.federation, self.rating_list.code, source, players, played)

    def preview(self, day=None):
        day = (
            date.fromisoformat(day)
            if day
            else max(services.open_days(self.rating_list, timezone.localdate()))
        )
        finished(services.request_preview(actor=self.actor, rating_list=self.rating_list, day=day))
        return self.rating_list.editions.get(published_at=None)

    def publish(self, day=None):
        return services.publish(
            actor=self.actor, rating_list=self.rating_list, edition_id=self.preview(day).pk
        )

    def reproduce(self, edition):
        return finished(services.request_reproduction(actor=self.actor, edition=edition))


def ratings_in(edition):
    return {int(row.national_id): row.rating for row in edition.rows.all()}
