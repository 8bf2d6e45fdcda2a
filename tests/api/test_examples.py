"""The curl examples in docs/api.md, run in order against a real server."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from tests.support.patches import assert_within
from tests.support.services import require

PAGE = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")


def test_every_example_gives_the_answer_shown(server):
    require(shutil.which("curl") and shutil.which("sh"), "Install curl and a POSIX shell.")
    gm = server.sample()
    token = re.search(r'data-copy value="([^"]+)"', gm.post(f"{gm.home}tokens", {"name": "Bot"}).text)[1]
    env = {"PATH": os.environ["PATH"], "SCATHE": server.url, "TOKEN": token}
    examples = re.findall(r"```sh\n(.*?)```\s+```json\n(.*?)```", PAGE, re.S)
    assert len(examples) == PAGE.count("curl -H") > 0
    with gm.connect() as screen:
        for command, shown in examples:
            ran = subprocess.run(["sh", "-c", command], env=env, capture_output=True, check=True, timeout=30)
            assert_within(json.loads(shown), json.loads(ran.stdout))
        screen.drain()
    assert "HP marked 2 → 0" in "".join(html for _, html in screen.frames)
