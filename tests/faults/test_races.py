"""People acting at the same moment, on one process and across two."""

import re
from contextlib import ExitStack
from functools import partial

import pytest

from tests.support.audit import Ledger, assert_current, read_up_to, shown
from tests.support.server import Device


class Table:
    def __init__(self, host, process, connect):
        self.gm, self.connect = host.sample(), connect
        self.ledger, self.mira = Ledger(process, self.gm), self.gm.keys()["Mira"]


@pytest.fixture(params=["one process", "two processes"])
def table(request):
    with ExitStack() as wires:
        if request.param == "one process":
            host = process = request.getfixturevalue("server")
            connect = lambda device, number: device.connect()  # noqa: E731
        else:
            host = request.getfixturevalue("site")
            process, connect = host.processes[0], partial(host.connect, max_queue=None)
        yield Table(host, process, lambda device, number: wires.enter_context(connect(device, number % 2)))


def test_one_command_on_two_sockets_lands_once(table, full):
    wires = [table.connect(table.gm, number) for number in range(2)]
    ids = [f"tap:{number}" for number in range(50 if full else 10)]
    for command in ids:
        for wire in wires:
            wire.send(id=command, name="hit", args={"targets": [table.mira], "amount": 8})
        assert not any("error" in wire.until("ack") for wire in wires)
    assert table.ledger.commands("tap:") == ids
    assert len(table.ledger.sheets(table.mira)[-1]["waiting"]) == len(ids)


def test_the_gm_and_the_player_answer_at_once(table, full):
    player = table.gm.invite(table.mira)
    gm, phone = table.connect(table.gm, 0), table.connect(player, 1)
    for _ in range(50 if full else 5):
        prompt = gm.do("hit", targets=[table.mira], amount=8)["seq"]
        read_up_to(phone, prompt)
        for wire in (gm, phone):
            wire.send(
                id=f"{id(wire)}:{prompt}",
                name="answer",
                args={"who": table.mira, "prompt": prompt, "slots": 0},
            )
        won, lost = sorted(wire.until("ack").get("error", "") for wire in (gm, phone))
        assert not won
        assert "no longer waiting" in lost
        assert table.ledger.sheets(table.mira)[-1]["hp_marked"] == 2
        read_up_to(phone, gm.do("clear", targets=[table.mira], amount=2)["seq"])
    assert_current(player, phone)


def test_fifty_clients_hit_one_character_and_all_land_in_one_order(table):
    for _ in range(4):
        people = table.gm.post(f"{table.gm.home}people/add_gm").text
    seats = [table.gm]
    for link in set(re.findall(r'value="[^"]*(/k/[^"]+)"', people)) - {table.gm.link("k")}:
        device = Device(table.gm.url, origin=table.gm.origin)
        seats.append(device.sit(device.get(link)))
    wires = [table.connect(seats[number // 10], number) for number in range(50)]

    for number, wire in enumerate(wires):
        wire.send(
            id=f"hit:{100 + number}", name="hit", args={"targets": [table.mira], "amount": 100 + number}
        )
    assert not any("error" in wire.until("ack") for wire in wires)

    order = [int(command[4:]) for command in table.ledger.commands("hit:")]
    assert sorted(order) == list(range(100, 150))
    assert [hit["damage"] for hit in table.ledger.sheets(table.mira)[-1]["waiting"]] == order
    last = len(table.ledger.entries())
    for wire in wires:
        read_up_to(wire, last)
        receipts = re.findall(r'afterbegin:#log">.*?</b> \D*(\d+)', "".join(shown(wire)), re.S)
        assert list(map(int, receipts)) == order
    for number, seat in enumerate(seats):
        assert_current(seat, *wires[number * 10 : number * 10 + 10])
