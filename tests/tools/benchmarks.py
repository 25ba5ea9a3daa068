"""Runs every benchmark, one after the other. Exits with 1 if any misses its target.

    .venv/bin/python -m tests.tools.benchmarks [NAME ...]

Keep the machine quiet meanwhile. Each can also be run alone, and some then take options.
"""

import argparse
import os
import platform
import subprocess
import sys
import time
from pathlib import Path

NAMES = sorted(
    path.name.removesuffix("_benchmark.py") for path in Path(__file__).parent.glob("*_benchmark.py")
)


def meets(name):
    print(f"\n== {name}", flush=True)
    start = time.monotonic()
    code = subprocess.run([sys.executable, "-m", f"tests.tools.{name}_benchmark"], check=False).returncode
    print(
        f"== {name} {'MISSED' if code else 'met'} its targets, in {time.monotonic() - start:.0f} s",
        flush=True,
    )
    return not code


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"there is no benchmark {', '.join(sorted(unknown))}")
    print(f"{os.cpu_count()} cores, {platform.platform()}, Python {platform.python_version()}")
    missed = [name for name in names if not meets(name)]
    print(f"\nMissed: {', '.join(missed) or 'none'}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
