from django.db import models

from ratings.federations.models import Federation


class RatingList(models.Model):
    federation = models.ForeignKey(Federation, models.PROTECT, related_name="rating_lists")
    code = models.SlugField(max_length=30, unique=True)
    name = models.CharField(max_length=80)
    method = models.CharField(max_length=20)

    class Meta:
        ordering = ["name"]
