from django.apps.registry import Apps
from django.db import migrations, models


def outdate_dockets(apps: Apps, _editor: object) -> None:
    """The desk's chore then works them out again."""
    apps.get_model("desk", "Dossier").objects.update(seen_revision=0)


class Migration(migrations.Migration):
    dependencies = [("desk", "0002_charged_fees_and_issued_ids")]

    operations = [
        migrations.AddField(model_name="docket", name="stored_turns", field=models.JSONField(default=list)),
        migrations.RunPython(outdate_dockets, migrations.RunPython.noop),
    ]
