import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import ratings.lists.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="DownloadSchedule",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_on", models.BooleanField(default=False)),
                ("tried_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="ListedPlayer",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "fide_id", "since", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("fide_id", models.BigIntegerField()),
                ("since", models.IntegerField()),
                ("until", models.IntegerField()),
                ("name", models.CharField(max_length=100)),
                ("federation", models.CharField(max_length=3)),
                ("sex", models.CharField(max_length=1)),
                ("title", models.CharField(max_length=3)),
                ("other_titles", models.CharField(max_length=60)),
                ("birth_year", models.SmallIntegerField()),
                ("standard", models.SmallIntegerField()),
                ("standard_k", models.SmallIntegerField()),
                ("rapid", models.SmallIntegerField()),
                ("rapid_k", models.SmallIntegerField()),
                ("blitz", models.SmallIntegerField()),
                ("blitz_k", models.SmallIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="SearchKey",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "key", "fide_id", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("key", ratings.lists.models.ByteOrderedField(max_length=100)),
                ("fide_id", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="ListImport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("month", models.DateField()),
                ("single_list", models.CharField(blank=True, max_length=10)),
                ("filename", models.CharField(max_length=255)),
                ("is_complete", models.BooleanField(default=False)),
                ("people", models.PositiveIntegerField(default=0)),
                ("changed", models.PositiveIntegerField(default=0)),
                ("skipped", models.JSONField(default=list)),
                ("imported_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "imported_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
