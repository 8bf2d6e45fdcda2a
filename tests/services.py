"""`python -m tests.services ARGUMENTS` runs pytest with the Django tests on PostgreSQL."""

import os
import subprocess
import sys

from tests.support.services import Postgres

if __name__ == "__main__":
    with Postgres() as postgres:
        environment = os.environ | {"SCATHE_TEST_DATABASE_URL": postgres.url}
        sys.exit(subprocess.run([sys.executable, "-m", "pytest", *sys.argv[1:]], env=environment).returncode)
