"""The consumer, on a real server."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from combat.live.consumer import MOST_SOCKETS
from combat.rules.registry import RULEBOOKS
from combat.screens.pieces import SAME_SCREEN
from tests.support.junk import arguments, json_values
from tests.support.server import Device


@pytest.fixture(scope="module")
def gm(server):
    return server.sample()


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ("{", "could not be read"),
        ("[]", "could not be read"),
        (b"\xff\x00", "could not be read"),
        ('{"args":' + "[" * 9000, "could not be read"),
        ("{}", "needs an id"),
        ("x" * 40_000, "at most 32 kB"),
        ('{"id":"1","name":"hit","args":{"targets":["nobody"],"amount":3}}', "not at this table"),
        ('{"id":"2","name":"fear","args":{"change":"many"}}', "whole number"),
    ],
    ids=range(8),
)
def test_a_bad_message_is_explained_and_the_socket_stays_up(gm, message, words):
    with gm.connect() as wire:
        seq = wire.drain()["seq"]
        wire.socket.send(message)
        assert words in wire.until("error")["error"]
        assert wire.drain()["seq"] == seq


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_junk_is_refused_and_never_breaks_the_server(server, rulebook):
    gm = server.sample(rulebook)

    @settings(max_examples=250)
    @given(st.data())
    def send(data):
        name = data.draw(st.sampled_from([*RULEBOOKS[rulebook].commands, "undo"]))
        message = {
            "id": f"junk{len(wire.frames)}",
            "name": name,
            "args": data.draw(arguments(rulebook, name, keys)),
        }
        wire.socket.send(
            json.dumps(data.draw(st.sampled_from([message] * 9 + [message | {"preview": True}])))
        )
        wire.socket.send(json.dumps(data.draw(json_values)))
        wire.drain()

    with gm.connect() as wire:
        keys = list(gm.keys().values())
        send()
    assert not [header for header, _ in wire.frames if "went wrong" in header.get("error", "")], server.output
    assert gm.get(gm.home).status_code == 200


def test_frames_are_numbered_and_carry_the_seq(gm):
    with gm.connect() as wire:
        seq = wire.do("fear", change=1)["seq"]
        assert [header["n"] for header, _ in wire.frames] == list(range(1, len(wire.frames) + 1))
        assert wire.frames[-2][0]["seq"] == seq


def test_a_preview_is_the_receipt_and_changes_nothing(gm):
    args = {"targets": [gm.keys()["Bog Troll"]], "amount": 9}
    with gm.connect() as wire:
        seq = wire.drain()["seq"]
        wire.send(id="p", name="hit", args=args, preview=True)
        assert wire.until("preview")["seq"] == seq
        receipt = "9 physical: Major (8/16)."
        assert f"marks 2 HP. {receipt}" in wire.frames[-1][1]
        wire.do("hit", **args)
        assert receipt in wire.frames[-2][1]


@pytest.mark.parametrize("origin", [None, "null", "http://elsewhere.test", "http://127.0.0.1:1"])
def test_another_site_cannot_open_the_socket(gm, origin):
    with pytest.raises(InvalidStatus, match="403"):
        connect(
            gm.socket_url, origin=origin, additional_headers={"Cookie": gm.cookie}, proxy=None
        ).__enter__()


def test_only_its_own_device_opens_a_seat(server, gm):
    for device in (Device(server.url), server.sample(), gm.invite()):
        device.home = gm.home
        with pytest.raises(ConnectionClosed, match="4403"):
            device.connect()


def test_removing_a_player_closes_their_socket(gm):
    player = gm.invite()
    with player.connect() as wire:
        gm.post(f"{gm.home}people/remove/{player.home.split('/')[2]}")
        with pytest.raises(ConnectionClosed, match="4403"):
            wire.until("never")


def test_one_socket_too_many_closes_the_oldest(gm):
    player = gm.invite()
    wires = [player.connect() for _ in range(MOST_SOCKETS + 1)]
    with pytest.raises(ConnectionClosed, match="4429"):
        wires[0].until("never")
    assert wires[1].drain()
    for wire in wires:
        wire.socket.close()


def test_a_page_is_spared_its_snapshot_only_while_it_is_current(server):
    gm = server.sample()
    player = gm.invite(gm.keys()["Mira"])
    shown = re.search(r'name="digest" content="(\w+)"', player.get(player.home).text)[1]
    with player.connect(subprotocols=[shown]) as wire:
        assert wire.frames[0][1] == SAME_SCREEN
        wire.do("stress", targets=[gm.keys()["Mira"]])
    with player.connect(subprotocols=[shown]) as wire:
        assert "1 of 6 marked" in wire.frames[0][1]
