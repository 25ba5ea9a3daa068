import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models


def mark_paid_and_finished(apps: Apps, _editor: object) -> None:
    tournaments = apps.get_model("tournaments", "Tournament").objects
    dossiers, dockets = (apps.get_model("desk", name).objects for name in ("Dossier", "Docket"))
    paid = dossiers.filter(paid__gt=0)
    tournaments.filter(pk__in=paid.values("tournament")).update(is_fee_paid=True)
    approved = dossiers.filter(tournament__in=tournaments.exclude(approved_terms={}))
    approved.exclude(tournament__in=dockets.exclude(role="").values("period__tournament")).update(
        is_finished=True
    )


class Migration(migrations.Migration):
    dependencies = [
        ("desk", "0001_initial"),
        ("tournaments", "0002_hidden_events_and_proposals"),
    ]

    operations = [
        migrations.AddField(
            model_name="dossier",
            name="before_change",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="dossier",
            name="charged_for",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="dossier",
            name="is_finished",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="dossier",
            name="proposed_fee",
            field=models.DecimalField(decimal_places=2, max_digits=12, null=True),
        ),
        migrations.CreateModel(
            name="IssuedId",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fide_id", models.BigIntegerField()),
                ("name", models.CharField(max_length=202)),
                ("issued_at", models.DateTimeField()),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.RunPython(mark_paid_and_finished, migrations.RunPython.noop),
    ]
