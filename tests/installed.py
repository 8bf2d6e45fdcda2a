"""`python -m tests.installed PROGRAM`: check that an installed `scathe` serves a whole table."""

import re
import sys
import tempfile

from combat.rules.registry import RULEBOOKS
from tests.support.server import Server

with tempfile.TemporaryDirectory() as folder, Server(folder, "--demo", program=sys.argv[1:]) as server:
    for rulebook in RULEBOOKS:
        gm = server.sample(rulebook)
        key = next(iter(gm.keys().values()))
        player = gm.invite(key)
        files = re.findall(r'"(/static/[^"]+)"', player.get(player.home).text)
        assert files
        assert {gm.get(path).status_code for path in files} == {200}
        with player.connect() as phone, gm.connect() as desk:
            assert "error" not in desk.do("rename", who=key, name="Installed")
            phone.drain()
            assert any("Installed" in html for _, html in phone.frames)
        print(f"{rulebook}: pages, static files and pushes are served")
