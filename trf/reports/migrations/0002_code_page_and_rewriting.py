from django.apps.registry import Apps
from django.db import migrations, models


def mark_rewritten(apps: Apps, _editor: object) -> None:
    """An arbiter uploads. A version that an officer made of an upload without IDs came from the ID desk."""
    reports = apps.get_model("reports", "Report").objects
    memberships = apps.get_model("tournaments", "Membership").objects
    lacking = reports.filter(lacks_ids=True).exclude(uploaded_as="")
    for period, version, name, event in list(
        lacking.values_list("period", "version", "uploaded_as", "tournament__event")
    ):
        arbiters = memberships.filter(event=event, role="arbiter").values("user")
        following = reports.filter(period=period, version=version + 1, uploaded_as=name)
        by_officer = following.filter(created_by__offices__federation__events=event)
        by_officer.exclude(created_by__in=arbiters).update(rewritten_from=version)


class Migration(migrations.Migration):
    dependencies = [
        ("reports", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="encoding",
            field=models.CharField(blank=True, default="", max_length=20),
        ),
        migrations.AddField(
            model_name="report",
            name="rewritten_from",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.RunPython(mark_rewritten, migrations.RunPython.noop),
    ]
