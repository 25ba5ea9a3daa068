from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="hidden",
            field=models.CharField(
                blank=True,
                choices=[
                    ("suspension", "Hidden, because an organiser is suspended"),
                    ("administrator", "Hidden by an administrator"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="amended_from",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="tournament",
            name="before_decision",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="tournament",
            name="is_fee_paid",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="proposal",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="tournament",
            name="proposal_revisions",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
