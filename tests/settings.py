"""The real settings, on a data folder that is thrown away."""

import os
import tempfile

_folder = tempfile.TemporaryDirectory(prefix="scathe-tests-")
for _name in ("DATABASE_URL", "REDIS_URL", "SCATHE_PUBLIC_URL", "SCATHE_CREATORS", "SCATHE_SECRET_KEY"):
    os.environ.pop(_name, None)
os.environ["SCATHE_DATA"] = _folder.name
if "SCATHE_TEST_DATABASE_URL" in os.environ:
    os.environ["DATABASE_URL"] = os.environ["SCATHE_TEST_DATABASE_URL"]

from scathe.settings import *  # noqa: E402, F403
from scathe.settings import ALLOWED_HOSTS, DATA_DIR, DATABASES  # noqa: E402

ALLOWED_HOSTS.append("testserver")
COMMANDS_PER_SECOND = 10_000.0
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, because the write path has threads of its own.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
