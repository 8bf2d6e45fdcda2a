"""What the first release wrote, every later one must open. If these fail, mend the code, not the fixtures."""

import gzip
import json
import re

import pytest

from tests.support.carrying import Restored, export
from tests.support.patches import assert_within, in_wholes
from tests.support.server import Server
from tests.transfer.make_format_1 import FOLDER, RULEBOOKS


def saved(rulebook):
    return json.loads((FOLDER / f"{rulebook}.json").read_bytes())


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_an_export_of_format_1_restores_with_nothing_lost(transactional_db, rulebook):
    old = saved(rulebook)
    assert old["format"] == 1
    copy = Restored((FOLDER / f"{rulebook}.json").read_bytes())
    assert_within(old["log"], in_wholes(export(copy.gm))["log"])
    assert copy.party[3].status == "true_death"
    hit = copy.party[0].sheet
    copy.gm.do("undo", seq=old["entries"])
    assert copy.party[0].sheet != hit


def test_a_database_of_format_1_opens_and_plays_on(tmp_path):
    (tmp_path / "data").mkdir()
    database = gzip.decompress((FOLDER / "scathe.sqlite3.gz").read_bytes())
    (tmp_path / "data" / "scathe.sqlite3").write_bytes(database)
    opened = []
    with Server(tmp_path) as server:
        gm = server.host()
        for link in re.findall(r'href="(/k/[^"]+)"', gm.get("/host/").text):
            gm.sit(gm.get(link))
            now = in_wholes(gm.get(f"{gm.home}export/campaign.json").content)
            assert_within(saved(now["game"])["log"], now["log"])
            assert "Ring the bell" in gm.get(f"{gm.home}paper").text
            with gm.connect() as wire:
                assert "error" not in wire.do("undo", seq=now["entries"])
            opened.append(now["game"])
    assert sorted(opened) == sorted(RULEBOOKS)
