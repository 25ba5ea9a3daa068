"""What a new event takes over from its organiser's last one."""

from dataclasses import dataclass
from datetime import date
from zoneinfo import ZoneInfo

from django.utils import timezone

from config.core.models import User
from config.core.roles import Role
from ratings.federations.models import Federation
from tournaments.models import Event
from tournaments.sports import Sport


@dataclass(frozen=True)
class Habits:
    city: str = ""
    federation: Federation | None = None
    time_zone: str = "UTC"

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=ZoneInfo(self.time_zone))


def last_event_of(user: User, **only: object) -> Event | None:
    own = Event.objects.filter(memberships__user=user, memberships__role=Role.ORGANISER, **only)
    return own.select_related("federation").order_by("pk").last()


def habits_of(user: User, sport: Sport) -> Habits:
    """The federation is that of their last event of this sport."""
    last, of_sport = last_event_of(user), last_event_of(user, federation__sport=sport.code)
    federation = of_sport.federation if of_sport else None
    return Habits(last.city, federation, last.time_zone) if last else Habits()
