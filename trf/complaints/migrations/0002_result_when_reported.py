from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("complaints", "0001_initial")]

    operations = [migrations.AddField("complaint", "was", models.CharField(blank=True, max_length=12))]
