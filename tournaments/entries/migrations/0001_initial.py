import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import config.core.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0001_initial"),
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="EntryTerms",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_open", models.BooleanField(default=False)),
                ("closes_on", models.DateField(null=True)),
                ("capacity", models.PositiveSmallIntegerField(null=True)),
                ("rating_from", models.PositiveSmallIntegerField(null=True)),
                ("rating_to", models.PositiveSmallIntegerField(null=True)),
                ("age", models.CharField(blank=True, max_length=5)),
                ("sex", models.CharField(blank=True, max_length=1)),
                ("needs_licence", models.BooleanField(default=False)),
                ("max_byes", models.PositiveSmallIntegerField(default=1)),
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entry_terms",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Signup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.CharField(default=config.core.models.new_token, max_length=40, unique=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("pending", "Waits for the organiser"),
                            ("waiting", "On the waiting list"),
                            ("confirmed", "Confirmed"),
                            ("withdrawn", "Withdrawn"),
                            ("declined", "Declined"),
                        ],
                        db_index=True,
                        max_length=10,
                    ),
                ),
                ("particulars", models.JSONField()),
                ("byes", models.JSONField(default=list)),
                ("queued_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "entry",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="signup",
                        to="players.entry",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="signups",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["queued_at", "id"],
            },
        ),
    ]
