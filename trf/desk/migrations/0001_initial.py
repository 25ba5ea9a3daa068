import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("federations", "0001_initial"),
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Dossier",
            fields=[
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="dossier",
                        serialize=False,
                        to="tournaments.tournament",
                    ),
                ),
                ("seen_revision", models.PositiveIntegerField(default=0)),
                ("fee", models.DecimalField(decimal_places=2, default=0, max_digits=12)),
                ("fee_lines", models.JSONField(default=list)),
                ("currency", models.CharField(blank=True, max_length=300)),
                ("paid", models.DecimalField(decimal_places=2, default=0, max_digits=12)),
                ("paid_on", models.DateField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Docket",
            fields=[
                (
                    "period",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="docket",
                        serialize=False,
                        to="tournaments.reportingperiod",
                    ),
                ),
                ("is_on_board", models.BooleanField()),
                ("search_key", models.TextField()),
                ("lists", models.CharField(max_length=200)),
                ("duty_code", models.CharField(max_length=20)),
                ("role", models.CharField(blank=True, max_length=20)),
                ("due", models.DateField(null=True)),
                ("url", models.CharField(max_length=100)),
                ("errors", models.PositiveSmallIntegerField(default=0)),
                ("target_list", models.DateField(null=True)),
                ("last_list", models.DateField(null=True)),
                ("open_deadlines", models.JSONField()),
                ("last_deadline", models.DateField(db_index=True, null=True)),
                (
                    "federation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="federations.federation",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["federation", "due"], name="desk_docket_federat_46495f_idx")
                ],
            },
        ),
    ]
