"""Holds a job in the middle of its work, so that a kill is sure to strike there.

Python loads this from PYTHONPATH, so it also reaches the processes that Touchmove itself starts.
"""

import os
import sys
import time
from importlib.machinery import PathFinder
from pathlib import Path

# Each gate comes just after its function.
GATES = {
    "trf.reports.storage": ("store_report", "export"),  # Written, and not yet committed.
    "tournaments.pairing.dutch": ("pair_dutch", "pairing"),  # In the engine's own process.
    "ratings.lists.merging": ("merge", "import"),  # The rows are committed, and not yet visible.
}


def _gated(function, gate):
    def wait(*arguments, **options):
        answer = function(*arguments, **options)
        if gate.exists():
            gate.with_suffix(f".{os.getpid()}").touch()
            while gate.exists():
                time.sleep(0.02)
        return answer

    return wait


class _Finder:
    @staticmethod
    def find_spec(name, path, _target=None):
        if name not in GATES:
            return None
        spec = PathFinder.find_spec(name, path)
        load, (function, gate) = spec.loader.exec_module, GATES[name]

        def load_with_gate(module):
            load(module)
            setattr(module, function, _gated(getattr(module, function), Path(os.environ["TEST_GATES"], gate)))

        spec.loader.exec_module = load_with_gate
        return spec


sys.meta_path.insert(0, _Finder)
