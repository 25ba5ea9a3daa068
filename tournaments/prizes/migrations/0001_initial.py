import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="PrizeGroup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("age", models.CharField(blank=True, max_length=5)),
                ("sex", models.CharField(blank=True, max_length=1)),
                ("rating_from", models.PositiveSmallIntegerField(null=True)),
                ("rating_to", models.PositiveSmallIntegerField(null=True)),
                ("club", models.CharField(blank=True, max_length=100)),
                ("cents", models.JSONField()),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="prize_groups",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
    ]
