from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lists", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="listedplayer",
            name="women_title",
            field=models.CharField(default="", max_length=3),
        ),
    ]
