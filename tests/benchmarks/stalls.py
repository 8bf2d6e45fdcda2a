"""The jobs that could hold the event loop, each with a second table's longest wait meanwhile."""

import asyncio
import gzip
import json

from tests.benchmarks import history, sockets
from tests.benchmarks.probe import Probe
from tests.benchmarks.tables import Table, import_csv, new_campaign, seat_players

PHONES = 499


async def _open_sheet(device):
    reader, writer = await asyncio.open_connection("127.0.0.1", int(device.url.rpartition(":")[2]))
    headers = f"Host: {device.url.partition('//')[2]}\r\nCookie: {device.cookie}\r\nConnection: close"
    writer.write(f"GET {device.home} HTTP/1.1\r\n{headers}\r\nAccept-Encoding: gzip\r\n\r\n".encode())
    assert (await reader.read()).startswith(b"HTTP/1.1 200")
    writer.close()


async def _larp(server, probe):
    gm = new_campaign(server, "hellsgate")
    import_csv(gm, "Name,Level,HP,Armor Rating", "Fighter {},5,400,3", PHONES)
    keys = list(gm.keys().values())
    players = seat_players(gm, keys)
    desk = await sockets.connect(gm)
    for phone in await asyncio.gather(*map(sockets.connect, players)):
        phone.close()
    await desk.do("advance_days")
    with probe.during("reconnect_499"):
        phones = await asyncio.gather(*map(sockets.connect, players))
    with probe.during("16_calls_on_499"):
        for _ in range(16):
            last = await desk.do("call", targets=keys, text="5 basic")
    with probe.during("undo_on_499"):
        await desk.do("undo", seq=last["seq"])
    with probe.during("hidden_foe_on_499"):
        await desk.do("add_foe", name="Lurker", hidden=True)
    with probe.during("200_sheets"):
        await asyncio.gather(*map(_open_sheet, players[:200]))
    for client in (desk, *phones):
        client.close()


async def _long_campaign(server, probe, entries):
    table = await Table.make(server, 6)
    await asyncio.to_thread(history.lengthen, table.campaign, table.keys, entries)
    gm = table.device
    gm.get(gm.home)
    with probe.during(f"export_{entries}"):
        exported = gm.get(f"{gm.home}export/campaign.json").content
    packed = gzip.compress(exported, 1)
    with probe.during(f"restore_{entries}"):
        assert "link" in json.loads(gm.post("/host/restore", content=packed).text.splitlines()[-1])
    table.close()
    with probe.during(f"delete_{entries}"):
        assert gm.post(f"/host/campaign/{table.campaign}", {"delete": ""}).status_code == 200


async def measure(server):
    with Probe(server, new_campaign(server)) as probe:
        await _larp(server, probe)
        await _long_campaign(server, probe, 100_000)
    return {"stall_ms": max(ms for job, ms in probe.waits.items() if job.startswith("stall"))} | probe.waits
