import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start_number", models.PositiveIntegerField()),
                ("family_name", models.CharField(max_length=100)),
                ("given_name", models.CharField(blank=True, max_length=100)),
                ("sex", models.CharField(blank=True, max_length=1)),
                ("title", models.CharField(blank=True, max_length=3)),
                ("federation", models.CharField(blank=True, max_length=3)),
                ("fide_id", models.BigIntegerField(null=True)),
                ("national_id", models.CharField(blank=True, max_length=20)),
                ("norm_federation", models.CharField(blank=True, max_length=3)),
                ("club", models.CharField(blank=True, max_length=100)),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("phone", models.CharField(blank=True, max_length=30)),
                ("letter", models.CharField(blank=True, max_length=1)),
                ("is_paid", models.BooleanField(default=False)),
                ("birth_year", models.PositiveSmallIntegerField(default=0)),
                ("birth_month", models.PositiveSmallIntegerField(default=0)),
                ("birth_day", models.PositiveSmallIntegerField(default=0)),
                ("withdrawn_from", models.PositiveSmallIntegerField(null=True)),
                ("is_expelled", models.BooleanField(default=False)),
                ("present_for", models.PositiveSmallIntegerField(null=True)),
                ("fixed_board", models.PositiveSmallIntegerField(null=True)),
                ("virtual_points", models.JSONField(default=list)),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["start_number"],
            },
        ),
        migrations.CreateModel(
            name="BarredPairing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first_round", models.PositiveSmallIntegerField(default=1)),
                ("last_round", models.PositiveSmallIntegerField(default=120)),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="barred_pairings",
                        to="tournaments.tournament",
                    ),
                ),
                ("entries", models.ManyToManyField(related_name="+", to="players.entry")),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="EntryRating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rating_list", models.CharField(max_length=30)),
                ("value", models.PositiveSmallIntegerField()),
                ("k_factor", models.PositiveSmallIntegerField(null=True)),
                ("source", models.CharField(default="typed", max_length=40)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to="players.entry",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("tournament", "start_number"), name="one_player_per_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="entryrating",
            constraint=models.UniqueConstraint(fields=("entry", "rating_list"), name="one_rating_per_list"),
        ),
    ]
