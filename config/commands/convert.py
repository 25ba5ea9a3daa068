"""`touchmove convert`."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from config.commands import Problem
from config.commands.files import check_file, finding_as_json, print_findings
from trf.format.conversion import convert_trf
from trf.format.document import Version


def convert(options: Namespace) -> int:
    verdict = check_file(options.file, options.encoding)
    if verdict.document is None:
        print_findings(verdict.contradictions + verdict.code_page_notes, sys.stderr)
        raise Problem(f"{options.file} cannot be read, so nothing was written.")
    written = convert_trf(verdict, Version(options.to))
    repairs = verdict.repairs + written.findings
    print_findings(repairs, sys.stderr)
    if options.output:
        try:
            Path(options.output).write_bytes(written.data)
        except OSError as error:
            raise Problem(f"{options.output} cannot be written: {error.strerror}.") from None
    if options.json:
        text = None if options.output else written.data.decode()
        print(
            json.dumps({"format": options.to, "trf": text, "findings": list(map(finding_as_json, repairs))})
        )
    elif not options.output:
        sys.stdout.buffer.write(written.data)
    return 0
