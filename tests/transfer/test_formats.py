"""What a release wrote, every later one must open. If these fail, mend the code, not the fixtures."""

import gzip
import re

import pytest

from campaigns.models import FORMAT
from tests.support.carrying import Restored, export
from tests.support.formats import FORMATS, RULEBOOKS, fixtures
from tests.support.mirror import parse
from tests.support.patches import assert_within, in_wholes
from tests.support.server import Server


def saved(number, rulebook):
    return (fixtures(number) / f"{rulebook}.json").read_bytes()


def test_the_present_format_has_its_fixtures():
    assert FORMATS[-1] == FORMAT


@pytest.mark.parametrize("rulebook", RULEBOOKS)
@pytest.mark.parametrize("number", FORMATS)
def test_an_export_restores_with_nothing_lost(transactional_db, number, rulebook):
    old = in_wholes(saved(number, rulebook))
    assert old["format"] == number
    copy = Restored(saved(number, rulebook))
    assert_within(old["log"], in_wholes(export(copy.gm))["log"])
    assert copy.party[3].status == "true_death"
    hit = copy.party[0].sheet
    copy.gm.do("undo", seq=old["entries"])
    assert copy.party[0].sheet != hit


@pytest.mark.parametrize("number", FORMATS)
def test_a_database_opens_and_plays_on(tmp_path, number):
    (tmp_path / "data").mkdir()
    database = gzip.decompress((fixtures(number) / "scathe.sqlite3.gz").read_bytes())
    (tmp_path / "data" / "scathe.sqlite3").write_bytes(database)
    opened = []
    with Server(tmp_path) as server:
        gm = server.host()
        for link in re.findall(r'href="(/k/[^"]+)"', gm.get("/host/").text):
            gm.sit(gm.get(link))
            now = in_wholes(gm.get(f"{gm.home}export/campaign.json").content)
            assert_within(in_wholes(saved(number, now["game"]))["log"], now["log"])
            assert "Ring the bell" in gm.get(f"{gm.home}paper").text
            assert "past a limit" not in gm.get(gm.home).text
            recap = parse(gm.get(f"{gm.home}recap").text)
            assert recap.select("tbody tr")
            assert recap.select("#memorial .stone p")
            with gm.connect() as wire:
                assert "error" not in wire.do("undo", seq=now["entries"])
            opened.append(now["game"])
    assert sorted(opened) == sorted(RULEBOOKS)
