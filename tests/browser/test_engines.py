"""A hit, an edit and a reconnect in WebKit and Firefox, and in Firefox with storage turned off."""

from functools import partial

import pytest

from tests.support.engines import Firefox, WebKit
from tests.support.network import Cable
from tests.support.server import until

ENGINES = {
    "WebKit": WebKit,
    "Firefox": Firefox,
    "Firefox with no storage": partial(Firefox, {"dom.storage.enabled": False}),
}


@pytest.mark.parametrize("engine", ENGINES)
def test_a_hit_an_edit_and_a_reconnect(server, engine):
    gm = server.sample()
    key = gm.keys()["Mira"]
    with ENGINES[engine]() as phone, Cable(server.port) as cable, gm.connect() as desk:
        phone.open(f"http://127.0.0.1:{cable.port}{gm.link('join')}")
        phone.tap("Mira")
        phone.shows("#link", "Live")
        phone.watch_for_errors()

        desk.do("hit", targets=[key], amount=20)
        phone.tap("", ".prompt .option.main")
        phone.shows(".sheet", "4 of 6 left")

        phone.tap("Edit")
        phone.tap("", "#panel details:has([name=evasion][inputmode]) > summary")
        phone.type("#panel [name=evasion][inputmode]", "17\ue007")
        phone.shows(".sheet", "17")
        phone.tap("Close")

        cable.cut()
        phone.shows("#link", "Reconnecting")
        phone.tap("Mark 1 HP: Mira")
        desk.do("mark", targets=[key], track="hp")
        until(lambda: cable.turned_away > 4)
        cable.plugged = True
        phone.shows(".sheet", "2 of 6 left")
        phone.shows("#link", "Live")
        assert phone.script("return window.errors") == []
