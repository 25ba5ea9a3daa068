import datetime

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("federations", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Batch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("games", "Games"),
                            ("ratings", "Ratings"),
                            ("people", "People"),
                            ("merge", "Merge"),
                        ],
                        max_length=10,
                    ),
                ),
                ("list_code", models.CharField(blank=True, db_index=True, max_length=30)),
                ("source", models.CharField(blank=True, db_index=True, max_length=40)),
                ("title", models.CharField(blank=True, max_length=300)),
                ("url", models.CharField(blank=True, max_length=100)),
                ("event_class", models.CharField(default="national", max_length=20)),
                ("last_day", models.DateField(default=datetime.date(1, 1, 1))),
                ("count", models.PositiveIntegerField(default=0)),
                ("moves", models.JSONField(null=True)),
                ("recorded_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "federation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="batches",
                        to="federations.federation",
                    ),
                ),
                (
                    "origin",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="ledger.batch",
                    ),
                ),
                (
                    "replaced_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="ledger.batch",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Person",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=202)),
                ("name_key", models.TextField()),
                ("national_id", models.CharField(blank=True, db_index=True, max_length=20)),
                ("fide_id", models.BigIntegerField(db_index=True, null=True)),
                ("birth_year", models.PositiveSmallIntegerField(default=0)),
                ("sex", models.CharField(blank=True, max_length=1)),
                ("nationality", models.CharField(blank=True, max_length=3)),
                ("club", models.CharField(blank=True, max_length=100)),
                ("next_club", models.CharField(blank=True, max_length=100)),
                ("league_club", models.CharField(blank=True, max_length=100)),
                ("is_member", models.BooleanField(default=True)),
                ("left_on", models.DateField(null=True)),
                ("lives_abroad", models.BooleanField(default=False)),
                (
                    "federation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="people",
                        to="federations.federation",
                    ),
                ),
                (
                    "merged_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="ledger.batch",
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="ledger.person",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LedgerGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("white_halves", models.PositiveSmallIntegerField()),
                ("black_halves", models.PositiveSmallIntegerField()),
                ("white_rating", models.PositiveSmallIntegerField(null=True)),
                ("black_rating", models.PositiveSmallIntegerField(null=True)),
                (
                    "batch",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="games", to="ledger.batch"
                    ),
                ),
                (
                    "black",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="ledger.person"
                    ),
                ),
                (
                    "white",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="ledger.person"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RatingList",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.SlugField(max_length=30, unique=True)),
                ("name", models.CharField(max_length=80)),
                ("method_code", models.CharField(max_length=20)),
                ("texts", models.JSONField(default=dict)),
                ("is_confirmed", models.BooleanField(default=False)),
                (
                    "federation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rating_lists",
                        to="federations.federation",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Edition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("is_interim", models.BooleanField()),
                ("mark", models.BigIntegerField()),
                ("texts", models.JSONField()),
                ("is_confirmed", models.BooleanField()),
                ("digest", models.CharField(blank=True, max_length=64)),
                ("events", models.JSONField(default=list)),
                ("published_at", models.DateTimeField(null=True)),
                (
                    "published_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rating_list",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="editions",
                        to="ledger.ratinglist",
                    ),
                ),
            ],
            options={
                "ordering": ["day"],
            },
        ),
        migrations.CreateModel(
            name="Row",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=202)),
                ("name_key", models.TextField()),
                ("national_id", models.CharField(blank=True, max_length=20)),
                ("club", models.CharField(blank=True, max_length=100)),
                ("is_member", models.BooleanField()),
                ("listing", models.PositiveSmallIntegerField()),
                ("rank", models.PositiveIntegerField(null=True)),
                ("rating", models.PositiveSmallIntegerField(null=True)),
                ("letter", models.CharField(blank=True, max_length=1)),
                ("previous", models.PositiveSmallIntegerField(null=True)),
                ("restated", models.PositiveSmallIntegerField(null=True)),
                ("games", models.PositiveIntegerField()),
                ("period_games", models.PositiveSmallIntegerField()),
                ("state", models.JSONField()),
                ("facts", models.JSONField()),
                ("lines", models.JSONField()),
                ("working", models.JSONField()),
                (
                    "edition",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rows",
                        to="ledger.edition",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="rows", to="ledger.person"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StartingRating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("state", models.JSONField()),
                (
                    "batch",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="ratings", to="ledger.batch"
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="ledger.person"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.UniqueConstraint(
                condition=models.Q(("published_at__isnull", False)),
                fields=("rating_list", "day"),
                name="one_list_per_day",
            ),
        ),
        migrations.AddIndex(
            model_name="row",
            index=models.Index(fields=["edition", "rank"], name="ledger_row_edition_e88e68_idx"),
        ),
        migrations.AddConstraint(
            model_name="row",
            constraint=models.UniqueConstraint(fields=("edition", "person"), name="one_row_per_person"),
        ),
    ]
