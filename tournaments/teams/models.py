"""The captains. The import of `data.teams` also lets Django find this app's other tables."""

from django.db import models

from config.core.models import User, new_token
from tournaments.data.teams import Team


class Captain(models.Model):
    """Acts for one team, by an account or by a link. A new token revokes the link."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="captains")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=150, blank=True)
    email = models.EmailField(blank=True)
    phone = models.CharField(max_length=30, blank=True)
    token = models.CharField(max_length=64, unique=True, default=new_token)

    class Meta:
        ordering = ["id"]
