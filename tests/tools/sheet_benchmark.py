"""Times the preview of an XLSX sheet of 1,000 entries, matched against a list of 200,000 people.

    .venv/bin/python -m tests.tools.sheet_benchmark

Half of the rows have an ID, and half are found by name. Exits with 1 if the median misses its target.
"""

import random
import sys
import tempfile
from pathlib import Path

from tests.tools.scratch import meets, milliseconds, scratch_installation

PEOPLE, ROWS, RUNS, MAX_MS = 200_000, 1000, 5, 3000


def main():
    with scratch_installation(), tempfile.TemporaryDirectory() as folder:
        from django.core.files.uploadedfile import SimpleUploadedFile

        from tests.builders import Cast, signed_in
        from tests.fide_lists import Listed, imported
        from tests.sheets import as_xlsx

        cast, chance = Cast(), random.Random(7)
        names = ("".join(chance.choices("aeioubdklmnrst", k=9)).title() for _number in range(PEOPLE))
        people = [
            Listed(number, f"{name}, Kim", standard=1800) for number, name in enumerate(names, 1_000_000)
        ]
        imported(Path(folder), people)
        rows = [
            [each.name, each.fide_id % 2 and each.fide_id, "21/07/1990"]
            for each in chance.sample(people, ROWS)
        ]
        sheet, client = as_xlsx([["Name", "FIDE ID", "Born"], *rows]), signed_in(cast.organiser)
        url = f"/events/{cast.tournament().event_id}/entries/import/"

        def preview():
            return client.post(url, {"file": SimpleUploadedFile("entries.xlsx", sheet)})

        page = preview().text
        assert page.count("Found by ID") + page.count(" checked> ") == ROWS
        return (
            0
            if meets("Preview of 1,000 rows", [milliseconds(preview) for _run in range(RUNS)], MAX_MS)
            else 1
        )


if __name__ == "__main__":
    sys.exit(main())
