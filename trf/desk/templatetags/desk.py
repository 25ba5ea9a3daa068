from django import template

from config.core.models import User
from trf.desk import queries

register = template.Library()


@register.simple_tag
def desk_summary(user: object) -> dict[str, int] | None:
    """None for someone who has no desk."""
    if not isinstance(user, User) or not queries.has_desk(user):
        return None
    applications, reports = queries.applications_for(user).count(), queries.submissions_for(user).count()
    return {"applications": applications, "reports": reports, "total": applications + reports}
