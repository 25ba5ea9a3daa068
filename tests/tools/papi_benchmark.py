"""Processor time to write a Papi file, without reading it back.

.venv/bin/python -m tests.tools.papi_benchmark
"""

import time

from tests.outside import case_path
from trf.format.papi.conversion import convert_to_papi
from trf.format.validator import validate


def main():
    for name in ("d23_p050_r11", "d40_p150_r09", "large_p0500_r09", "large_p1000_r09"):
        document = validate(case_path(f"pairing/{name}.trf").read_bytes()).document
        started = time.process_time()  # It leaves out the child that reads the file back.
        size = len(convert_to_papi(document).data)
        print(f"{len(document.players)} players: {time.process_time() - started:.1f} s, {size // 1000} kB")


if __name__ == "__main__":
    main()
