"""A fifth rulebook, played with no change outside its two folders."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from combat.rules.refusal import Refusal
from combat.rules.registry import RULEBOOKS
from combat.rules.shared import SHARED
from tests.toy.book import RULEBOOK

HERE = Path(__file__).parent


@pytest.fixture
def cast(cast_for, monkeypatch, settings):
    """Stands in for copying the two folders into place."""
    monkeypatch.setitem(RULEBOOKS, RULEBOOK.key, replace(RULEBOOK, shared=SHARED))
    (engine,) = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"DIRS": [*engine["DIRS"], HERE / "templates"]}]
    return cast_for(RULEBOOK.key)


def test_it_is_played_through_pages_and_pushes_with_the_log_switches_and_undo(cast):
    wick, ember, gm = watchers = [person.watch() for person in (cast.player, cast.other, cast.gm)]
    key = cast.player.key

    cast.gm.do("set_switches", switches={"draughty": True})
    cast.gm.do("hit", targets=[key], amount="2")
    assert "1 of 4 lit" in wick.mirror.text
    assert "loses 3 candles." in ember.mirror.text
    cast.player.do("relight", who=key, dice="5")
    assert "2 of 4 lit" in gm.mirror.text
    with pytest.raises(Refusal, match="Only the GM or their player"):
        cast.other.do("hit", targets=[key], amount=1)
    with pytest.raises(Refusal, match="Candles must be a whole number from 1 to 7"):
        cast.other.do("add_character", name="Bonfire", candles=8)

    last = cast.gm.do("hit", targets=[key], amount=9)
    assert "Dead" in ember.mirror.text
    cast.gm.do("undo", seq=last.seq)
    assert "2 of 4 lit" in wick.mirror.text
    for watcher in watchers:
        watcher.assert_current()


def test_its_foes_keep_their_secrets_and_have_the_library(cast):
    wick, wind = cast.player.watch(), cast.named("Cellar Wind").key
    cast.gm.do("add_foe", name="Damp", hidden=True)
    cast.player.do("hit", targets=[wind], amount=5)
    cast.gm.do("save_foe", who=wind)
    assert "flickers." in wick.mirror.text
    assert "Badly hurt" in wick.mirror.text
    assert not re.search("5 candles|of 7|Damp", "".join(wick.received))
    assert "7 candles" in cast.gm.page("panel/library")


def test_every_panel_that_its_screens_offer_opens(cast):
    opened = set()
    for person in (cast.player, cast.gm):
        waiting, seen = [""], set()
        while waiting:
            found = set(re.findall('data-panel="(panel/[^"]+)"', person.page(waiting.pop())))
            waiting += found - seen
            seen |= found
        opened |= {address.split("/")[1] for address in seen}
    assert opened >= {"new_character", "reference", "add_foe", "sheet", "hit", "edit", "switches"}
