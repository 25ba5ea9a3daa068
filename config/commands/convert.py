"""`touchmove convert`."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from config.commands import Problem
from config.commands.files import check_file, finding_as_json, print_findings
from trf.format.document import Version
from trf.format.writer import Purpose, write_trf


def convert(options: Namespace) -> int:
    verdict = check_file(options.file)
    document = verdict.document
    if document is None:
        print_findings(verdict.contradictions, sys.stderr)
        raise Problem(f"{options.file} cannot be read, so nothing was written.")
    is_report = verdict.fit_for_rating and document.paired_rounds >= (document.planned_rounds or 0)
    purpose = Purpose.RATING if is_report and not document.announced_byes else Purpose.EXCHANGE
    written = write_trf(document, Version(options.to), purpose)
    repairs = verdict.repairs + written.findings
    print_findings(repairs, sys.stderr)
    if options.output:
        try:
            Path(options.output).write_bytes(written.data)
        except OSError as error:
            raise Problem(f"{options.output} cannot be written: {error.strerror}.") from None
    if options.json:
        text = None if options.output else written.data.decode()
        print(json.dumps({"format": options.to, "trf": text, "findings": list(map(finding_as_json, repairs))}))
    elif not options.output:
        sys.stdout.buffer.write(written.data)
    return 0
