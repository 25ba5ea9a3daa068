"""The real settings, kept away from real data. TEST_DATABASE_URL runs the database tests on PostgreSQL."""

import os
import tempfile
from pathlib import Path

for name in ("REDIS_URL", "EMAIL_URL", "SECRET_KEY", "ALLOWED_HOSTS", "TOUCHMOVE_DEMO", "TOUCHMOVE_HTTPS"):
    os.environ.pop(name, None)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["FIDE_LIST_URL"] = ""  # No test may reach FIDE.
_folder = tempfile.TemporaryDirectory(prefix="touchmove-tests-")
os.environ["TOUCHMOVE_DATA"] = _folder.name

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file and not memory, so that threads lock as they do in earnest.
    DATABASES["default"]["TEST"] = {"NAME": str(Path(_folder.name) / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 5000  # Tests repeat each other's queries.
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CROWD_RATE = float("inf")  # The test client alone is quick enough to count as a crowd.
