from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="women_title",
            field=models.CharField(blank=True, default="", max_length=3),
        ),
    ]
