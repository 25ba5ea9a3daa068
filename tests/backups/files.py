"""Looks into backups and event files, and alters them."""

import gzip
import json
import subprocess
from zipfile import ZIP_STORED, ZipFile

from django.urls import reverse

from tests.servers import TOUCHMOVE, clean_environment


def touchmove(folder, *arguments, **environment):
    command = [*TOUCHMOVE, *arguments]
    environment = clean_environment(TOUCHMOVE_DATA=str(folder), **environment)
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=90, check=False)


def rows_in(backup):
    with ZipFile(backup) as archive:
        return {
            name.removeprefix("tables/").removesuffix(".jsonl"): [
                row for line in archive.read(name).splitlines() for row in json.loads(line)
            ]
            for name in archive.namelist()
            if name != "manifest.json"
        }


def altered(backup, change, method=ZIP_STORED, **members):
    """A copy with sound checksums. `change` edits the manifest."""
    copy = backup.with_name("altered")
    with ZipFile(backup) as source, ZipFile(copy, "w", method) as target:
        manifest = json.loads(source.read("manifest.json"))
        change(manifest)
        members["manifest.json"] = json.dumps(manifest)
        for name in source.namelist():
            target.writestr(name, members.get(name, source.read(name)))
    return copy


def lines_of(event_file):
    return [json.loads(line) for line in gzip.decompress(event_file).splitlines()]


def packed(lines):
    return gzip.compress("".join(f"{json.dumps(line)}\n" for line in lines).encode(), 1)


def values_in(lines, label):
    return [values for table, values in lines[1:] if table == label]


def pages_of(event):
    yield reverse("home")
    yield from (
        reverse(name, args=[event.pk]) for name in ("event", "edit_event", "change_log", "event_file")
    )
    for section in event.tournaments.all():
        names = ["tournament", "reports"]
        if section.is_paired_here:
            names += ["players", "standings", "crosstable", "ratings", "prizes", "exchange_file"]
        yield from (reverse(name, args=[section.pk]) for name in names)
        yield from (each.get_absolute_url() for each in section.rounds.exclude(state="scheduled"))
        for entry in section.entries.order_by("pk")[:1]:
            yield from (reverse(name, args=[section.pk, entry.pk]) for name in ("player", "player_card"))


def failing_pages(client, event):
    return [url for url in pages_of(event) if client.get(url).status_code not in (200, 302)]
