"""Searching the log: all of it, and only as far as the viewer may read."""

import re

from bs4 import BeautifulSoup

from combat.screens import log_search


def found(person, words):
    """Every receipt that a search shows, following it to the start of the log."""
    receipts, address = [], f"log?words={words}"
    while address:
        page = BeautifulSoup(person.page(address), "html.parser")
        receipts += [re.sub(r"\s+", " ", item.div.text) for item in page.select("li")]
        address = (page.select_one("[hx-get]") or {}).get("hx-get")
    return receipts


def test_a_search_reaches_the_start_of_the_log_and_misses_nothing_between_pages(cast, monkeypatch):
    monkeypatch.setattr(log_search, "STRETCH", 45)
    cast.gm.do("rename", who=cast.party[0].key, name="Zoë")
    for number in range(50):
        cast.gm.do("rename", who=cast.party[1].key, name=f"Pilgrim {number}")
    assert found(cast.gm, "ZOE new") == ["Zoë is the new name of Mira."]
    assert [receipt.split()[1] for receipt in found(cast.gm, "pilgrim")] == [
        str(n) for n in range(49, -1, -1)
    ]
    assert "Nothing matches “&lt;b&gt;”" in cast.gm.page("log/3?words=<b>").replace("earlier ", "")


def test_a_player_cannot_find_a_secret_by_asking_for_it(cast):
    troll, witch = cast.named("Bog Troll"), cast.named("Marsh Witch")
    cast.gm.do("countdown", name="Betrayal", start=3, secret=True)
    cast.gm.do("hit", targets=[witch.key], amount=2)
    cast.gm.do("hit", targets=[troll.key], amount=9)
    for words in ("betrayal", "witch", "/".join(map(str, troll.sheet.thresholds))):
        assert found(cast.gm, words)
        assert found(cast.player, words) == []
    assert len(found(cast.player, "troll hit")) == 1
