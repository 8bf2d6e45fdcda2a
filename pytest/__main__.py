"""`uv run pytest` finds this folder, which fetches the test tools that playing does not install.

With no __init__.py, it never hides the real pytest from an import.
"""

import os
import subprocess
import sys

with_tools = [os.environ["UV"], "run", "--group", "dev", "python", "-m", "pytest"]
sys.exit(subprocess.call([*with_tools, *sys.argv[1:]]))
