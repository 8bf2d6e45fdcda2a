"""The big jobs: a LARP, files in and out, start-up, and two processes."""

import asyncio
import gzip
import json
from statistics import median
from time import perf_counter

import psutil

from tests.benchmarks import history, memory, sockets
from tests.benchmarks.tables import (
    RelayTable,
    Table,
    import_csv,
    import_file,
    new_campaign,
    seat_players,
    timed,
)
from tests.benchmarks.targets import in_turns, throughput
from tests.support import pdfs
from tests.support.server import Server
from tests.support.services import Postgres, Redis


async def larp(server, size):
    gm, label = new_campaign(server, "hellsgate"), f"larp{size}"
    figures = {f"{label}_import_ms": import_csv(gm, "Name,Level,HP,Armor Rating", "Fighter {},5,40,3", size)}
    keys = list(gm.keys().values())
    assert len(keys) == size
    start = perf_counter()
    players = seat_players(gm, keys)
    figures[f"{label}_join_each_ms"] = (perf_counter() - start) * 1000 / size
    desk = await sockets.connect(gm)
    for phone in await asyncio.gather(*map(sockets.connect, players)):
        phone.close()
    start = perf_counter()
    phones = await asyncio.gather(*map(sockets.connect, players))
    figures[f"{label}_all_reconnect_ms"] = (perf_counter() - start) * 1000
    await asyncio.sleep(1)
    figures[f"{label}_desk_page_ms"] = timed(lambda: gm.get(gm.home))
    figures[f"{label}_sheet_page_ms"] = timed(lambda: players[0].get(players[0].home))
    figures[f"{label}_paper_ms"] = timed(lambda: gm.get(f"{gm.home}paper"), 1)
    calls = []
    for phone, key in zip(phones, keys, strict=True):
        calls.append(
            await sockets.to_the_last(phone, [phone, desk], "call", {"targets": [key], "text": "50 basic"})
        )
        assert "error" not in await phone.reply
    figures[f"{label}_call_ms"] = median(calls) * 1000
    figures[f"{label}_debriefing_ms"] = await sockets.to_the_last(desk, phones, "debrief", {}) * 1000
    for client in (desk, *phones):
        client.close()
    return figures


async def files(server):
    figures = {}
    for rows in (129, 1290):
        header, row = "Name,Difficulty,Thresholds,HP,Stress,Damage", "Beast {},12,7/14,5,3,1d8+2 phy"
        with memory.watched(server, figures, f"import_{rows}_foes"):
            figures[f"import_{rows}_foes_ms"] = import_csv(new_campaign(server), header, row, rows)
    for count in (40, 400):
        page = "\n".join([pdfs.BOOK[0], *pdfs.BOOK[1].splitlines()[:3]])
        book = pdfs.pdf([page.replace("KILN HOUND", f"KILN HOUND {n}") for n in range(count)])
        with memory.watched(server, figures, f"import_pdf_{count}_pages"):
            figures[f"import_pdf_{count}_pages_ms"] = import_file(new_campaign(server), book)
    for entries in (1000, 10_000, 100_000):
        table = await Table.make(server, 6)
        await asyncio.to_thread(history.lengthen, table.campaign, table.keys, entries)
        gm = table.device
        gm.get(f"{gm.home}recap")
        figures[f"recap_{entries}_entries_ms"] = timed(lambda gm=gm: gm.get(f"{gm.home}recap"))
        start = perf_counter()
        exported = gm.get(f"{gm.home}export/campaign.json").content
        figures[f"export_{entries}_entries_ms"] = (perf_counter() - start) * 1000
        packed, start = gzip.compress(exported, 1), perf_counter()
        assert "link" in json.loads(gm.post("/host/restore", content=packed).text.splitlines()[-1])
        figures[f"restore_{entries}_entries_ms"] = (perf_counter() - start) * 1000
    return figures


async def baseline_with_our_reactor(stock, eager):
    figures = {}
    for label, relay in (("stock", stock), ("ours", eager)):
        tables = [await RelayTable.make(relay, 6) for _ in range(20)]
        (figures[f"relay_{label}_reactor_latency6_ms"],) = await in_turns([tables[0].hit], 1000)
        figures[f"relay_{label}_reactor_hits_a_second"] = await throughput(tables, 3)
    return figures


def start_up(folder):
    figures = {}
    for label in ("first_start_ms", "start_ms"):
        start = perf_counter()
        with Server(folder) as server:
            assert server.host().get("/host/").status_code == 200
            figures[label] = (perf_counter() - start) * 1000
    return figures


async def processes(folder):
    """Tables on one process, on two, and split between two with the GM apart from the players."""
    figures = {}
    with Postgres() as postgres, Redis() as redis:
        env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        with Server(folder, env=env) as one, Server(folder, env=env) as two:
            layouts = {
                "one": [(one, one)] * 2,
                "two": [(one, one), (two, two)],
                "split": [(one, two), (two, one)],
            }
            for label, places in layouts.items():
                tables = [await Table.make(gms, 6, players) for gms, players in places * 10]
                (figures[f"postgres_{label}_latency6_ms"],) = await in_turns([tables[0].hit], 300)
                parts = {"daphne": [one, two], "postgres": [postgres], "redis": [redis]}
                before, start = {name: cpu(members) for name, members in parts.items()}, perf_counter()
                figures[f"postgres_{label}_hits_a_second"] = await throughput(tables, 4)
                for name, members in parts.items():
                    figures[f"postgres_{label}_{name}_cores"] = (cpu(members) - before[name]) / (
                        perf_counter() - start
                    )
                for table in tables:
                    table.close()
    return figures


def cpu(services):
    parents = [psutil.Process(service.process.pid) for service in services]
    return sum(sum(process.cpu_times()[:4]) for parent in parents for process in (parent, *parent.children()))
