from decimal import Decimal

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
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=150)),
                ("venue", models.CharField(blank=True, max_length=200)),
                ("city", models.CharField(max_length=100)),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                ("is_public", models.BooleanField(default=False)),
                ("is_listed", models.BooleanField(default=True)),
                ("regulations", models.TextField(blank=True)),
                ("contact", models.CharField(blank=True, max_length=200)),
                ("currency", models.CharField(blank=True, max_length=10)),
                ("search_key", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "federation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="events",
                        to="federations.federation",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=80)),
                (
                    "game",
                    models.CharField(
                        choices=[("chess", "Chess"), ("draughts", "Draughts")], default="chess", max_length=10
                    ),
                ),
                ("system", models.CharField(max_length=30)),
                ("start_date", models.DateField()),
                ("end_date", models.DateField()),
                ("time_periods", models.JSONField(default=list)),
                ("rating_lists", models.JSONField(default=list)),
                ("seeding_list", models.CharField(blank=True, max_length=30)),
                ("norms", models.BooleanField(default=False)),
                ("norm_kind", models.CharField(blank=True, max_length=20)),
                ("mode", models.CharField(default="board", max_length=10)),
                ("event_class", models.CharField(default="national", max_length=20)),
                ("entry_fee", models.DecimalField(decimal_places=2, max_digits=9, null=True)),
                ("youth_fee", models.DecimalField(decimal_places=2, max_digits=9, null=True)),
                ("prize_sharing", models.CharField(default="tiebreak", max_length=10)),
                ("approvals", models.JSONField(default=list)),
                ("tiebreaks", models.JSONField(default=list)),
                ("win_points", models.DecimalField(decimal_places=3, default=Decimal("1"), max_digits=5)),
                ("draw_points", models.DecimalField(decimal_places=3, default=Decimal("0.5"), max_digits=5)),
                ("loss_points", models.DecimalField(decimal_places=3, default=Decimal("0"), max_digits=5)),
                ("absence_points", models.DecimalField(decimal_places=3, default=Decimal("0"), max_digits=5)),
                ("bye_points", models.DecimalField(decimal_places=3, default=Decimal("1"), max_digits=5)),
                ("initial_colour", models.CharField(blank=True, max_length=1)),
                (
                    "numbering",
                    models.CharField(
                        choices=[("rating", "By Rating"), ("fixed", "Fixed")], default="rating", max_length=10
                    ),
                ),
                ("lots", models.CharField(blank=True, max_length=32)),
                ("check_in_round", models.PositiveSmallIntegerField(null=True)),
                ("fide_mode", models.BooleanField(default=True)),
                ("fide_mode_left_in_round", models.PositiveSmallIntegerField(null=True)),
                (
                    "registration",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("applied", "Applied"),
                            ("returned", "Returned"),
                            ("refused", "Refused"),
                            ("approved", "Approved"),
                            ("cancelled", "Cancelled"),
                            ("elsewhere", "Registered elsewhere"),
                        ],
                        default="draft",
                        max_length=20,
                    ),
                ),
                ("registration_note", models.TextField(blank=True)),
                ("returned_fields", models.JSONField(default=list)),
                ("waivers", models.JSONField(default=dict)),
                ("approved_terms", models.JSONField(default=dict)),
                ("applied_on", models.DateField(null=True)),
                ("applied_late", models.BooleanField(default=False)),
                ("applied_at", models.DateTimeField(null=True)),
                ("first_approved_at", models.DateTimeField(null=True)),
                (
                    "play",
                    models.CharField(
                        choices=[("entries", "Entries"), ("running", "Running"), ("finished", "Finished")],
                        default="entries",
                        max_length=10,
                    ),
                ),
                ("revision", models.PositiveIntegerField(default=1)),
                ("settings_revision", models.PositiveIntegerField(default=1)),
                ("desk_revision", models.PositiveIntegerField(default=1)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tournaments",
                        to="tournaments.event",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="ReportingPeriod",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("month", models.DateField(null=True)),
                ("first_day", models.DateField()),
                ("last_day", models.DateField()),
                ("fide_event_code", models.CharField(blank=True, max_length=20)),
                ("is_closed", models.BooleanField(default=False)),
                ("is_reopened", models.BooleanField(default=False)),
                ("manual_step_on", models.DateField(null=True)),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="periods",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["month"],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("role", models.CharField(max_length=20)),
                ("by_link", models.BooleanField(default=False)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="tournaments.event",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("event", "user", "role"), name="one_membership_per_role")
                ],
            },
        ),
    ]
