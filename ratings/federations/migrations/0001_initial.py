import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Federation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=3)),
                ("name", models.CharField(max_length=100)),
                (
                    "sport",
                    models.CharField(
                        choices=[("chess", "Chess"), ("draughts", "Draughts")], default="chess", max_length=10
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "constraints": [
                    models.UniqueConstraint(fields=("code", "sport"), name="one_federation_per_code")
                ],
            },
        ),
        migrations.CreateModel(
            name="NationalLicence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("season", models.PositiveSmallIntegerField()),
                ("number", models.CharField(max_length=20)),
                ("kind", models.CharField(max_length=20)),
                ("name", models.CharField(max_length=202)),
                ("name_key", models.CharField(max_length=400)),
                ("fide_id", models.BigIntegerField(db_index=True, null=True)),
                ("club", models.CharField(blank=True, max_length=100)),
                (
                    "federation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="licences",
                        to="federations.federation",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("federation", "season", "number"), name="one_licence_per_season"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Officer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "federation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="officers",
                        to="federations.federation",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="offices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["federation__name", "user__name"],
                "constraints": [
                    models.UniqueConstraint(fields=("federation", "user"), name="one_office_per_person")
                ],
            },
        ),
        migrations.CreateModel(
            name="RegisteredArbiter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=150)),
                ("fide_id", models.BigIntegerField(null=True)),
                ("title", models.CharField(blank=True, max_length=3)),
                ("grade", models.CharField(blank=True, max_length=30)),
                ("has_fide_licence", models.BooleanField(default=False)),
                ("licence_until", models.DateField(null=True)),
                ("active_until", models.DateField(null=True)),
                (
                    "federation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="arbiters",
                        to="federations.federation",
                    ),
                ),
            ],
            options={
                "ordering": ["name", "id"],
                "constraints": [
                    models.UniqueConstraint(fields=("federation", "fide_id"), name="one_arbiter_per_id")
                ],
            },
        ),
        migrations.CreateModel(
            name="StoredPolicy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("valid_from", models.DateField()),
                ("texts", models.JSONField()),
                ("is_confirmed", models.BooleanField(default=False)),
                (
                    "federation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="policies",
                        to="federations.federation",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("federation", "valid_from"), name="one_policy_per_day")
                ],
            },
        ),
    ]
