#!/usr/bin/env python3
"""The same as `touchmove`, under the name that Django developers look for."""

import sys

from config.cli import main

if __name__ == "__main__":
    sys.exit(main())
