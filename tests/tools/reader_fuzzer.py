"""Coverage-guided fuzzing of the reader, validator and writer. It needs `pip install atheris`.

.venv/bin/python -m tests.tools.reader_fuzzer CORPUS_FOLDER -max_total_time=600 -max_len=6000
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["trf", "ratings", "tournaments"]):
    from tests.trf.exercise import VALID_FILES, exercise


def main():
    corpus = Path(sys.argv[1])
    corpus.mkdir(exist_ok=True)
    for number, data in enumerate(VALID_FILES):
        (corpus / f"seed-{number}").write_bytes(data)
    atheris.Setup(sys.argv, exercise)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
