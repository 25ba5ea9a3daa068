"""`touchmove validate`."""

import json
import sys
from argparse import Namespace
from typing import Any

from config.commands.files import check_file, finding_as_json, print_findings
from trf.format.validator import Verdict


def validate(options: Namespace) -> int:
    """With several files, the worst decides the exit code."""
    worst = 0
    for name in options.files:
        verdict = check_file(name, options.encoding)
        if options.json:
            print(json.dumps(verdict_as_json(name, verdict)))
        else:
            print_findings(verdict.findings, sys.stdout if verdict.document else sys.stderr)
            print(f"{name}: {_summary(verdict)}")
        worst = max(worst, 0 if verdict.fit_for_rating else 1 if verdict.document else 2)
    return worst


def verdict_as_json(name: str, verdict: Verdict) -> dict[str, Any]:
    document = verdict.document
    return {
        "file": name,
        "readable": document is not None,
        "fit_for_rating": verdict.fit_for_rating,
        "players": len(document.players) if document else None,
        "rounds": document.paired_rounds if document else None,
        "played_games": verdict.played_games,
        "teams": len(document.teams) if document else None,
        "findings": [finding_as_json(finding) for finding in verdict.findings],
    }


def _summary(verdict: Verdict) -> str:
    document = verdict.document
    if document is None:
        return "cannot be read."
    teams = f" in {len(document.teams)} teams" if document.teams else ""
    played = f"{document.paired_rounds} rounds, {verdict.played_games} played games"
    counts = f"{len(document.players)} players{teams}, {played}"
    if verdict.fit_for_rating:
        return f"{counts}. Fit for rating: it conforms to the format. Whether it is rated is FIDE's decision."
    return f"{counts}. NOT fit for rating."
