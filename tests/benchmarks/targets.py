"""The figures that have a target, each measured beside its baseline in the same run."""

import asyncio
from statistics import median
from time import perf_counter

import psutil

from tests.benchmarks import history, sockets, stalls
from tests.benchmarks.tables import RelayTable, Table

TARGETS = {
    "latency6_ratio": ("<=", 2.5),
    "latency100_ratio": ("<=", 1.6),
    "throughput_ratio": (">=", 0.5),
    "idle_ratio": ("<=", 1.25),
    "history_ratio": ("<=", 1.25),
    "page_to_page_ms": ("<=", 10),
    "heavy_ratio": ("<=", 1.3),
    "stored_bytes": ("<=", 1500),
    "stall_ms": ("<=", 50),
    "first_hit_ratio": ("<=", 3),
    "first_load_kb": ("<=", 80),
    "push_bytes": ("<=", 600),
    "socket_kib": ("<=", 35),
}
IDLE_SOCKETS = 2000
HEARTBEAT = 2.5


async def in_turns(timers, count, run=10):
    """The p50 of each timer in ms. They take turns, so that a noisy moment falls on all alike."""
    samples = [[] for _ in timers]
    for _ in range(max(1, count // run)):
        for timer, taken in zip(timers, samples, strict=True):
            taken += [await timer() for _ in range(run)]
    return [median(taken) * 1000 for taken in samples]


async def throughput(tables, seconds):
    """Hits a second, with each table sending its next as soon as the last has reached everyone."""

    async def play(table):
        while perf_counter() < start + seconds:
            await table.hit()

    start, before = perf_counter(), sum(table.hits for table in tables)
    await asyncio.gather(*map(play, tables))
    return (sum(table.hits for table in tables) - before) / (perf_counter() - start)


async def beside_idle(server, table, relay_table, devices, count):
    process = psutil.Process(server.process.pid)
    alone, _ = await in_turns([table.hit, relay_table.hit], count)
    memory, idle = process.memory_info().rss, []
    for start in range(0, IDLE_SOCKETS, 20):
        idle += await asyncio.gather(
            *(sockets.connect(devices[(start + n) % len(devices)]) for n in range(20))
        )
    kib = (process.memory_info().rss - memory) / 1024 / len(idle)

    async def heartbeats():
        while True:
            for start in range(0, len(idle), 4):
                for client in idle[start : start + 4]:
                    client.ping()
                await asyncio.sleep(HEARTBEAT * 4 / len(idle))

    beating = asyncio.create_task(heartbeats())
    beside, _ = await in_turns([table.hit, relay_table.hit], count)
    beating.cancel()
    for client in idle:
        client.close()
    return {"idle_ratio": beside / alone, "idle_ms": beside, "socket_kib": kib}


async def with_history(server, count):
    tables = [await Table.make(server, 6) for _ in range(2)]
    for table, entries in zip(tables, (100, 100_000), strict=True):
        await asyncio.to_thread(history.lengthen, table.campaign, table.keys, entries)
        table.device.get(table.device.home)
    await asyncio.sleep(0.1)

    async def hit(table):
        return await table.hit()

    async def undo(table):
        await table.do("stress", targets=table.keys[:1])
        return await table.do("undo", seq=table.answer["seq"])

    async def page(table):
        start = perf_counter()
        assert table.device.get(table.device.home).status_code == 200
        return perf_counter() - start

    async def reconnect(table):
        start = perf_counter()
        (await sockets.connect(table.devices[0])).close()
        return perf_counter() - start

    figures = {}
    for timer in (page, reconnect, undo, hit):
        few, many = await in_turns([lambda t=t, timer=timer: timer(t) for t in tables], count, run=2)
        figures |= {f"{timer.__name__}_100_entries_ms": few, f"{timer.__name__}_100000_entries_ms": many}
        figures["history_ratio"] = max(figures.get("history_ratio", 0), many / few)
    for table in tables:
        table.close()
    return figures


async def heavy_table(server, count):
    bare, heavy = await Table.make(server, 6), await Table.make(server, 6, furnished=True)
    await in_turns([bare.hit_and_answer, heavy.hit_and_answer], 20)
    light, laden = await in_turns([bare.hit_and_answer, heavy.hit_and_answer], count)
    stored, taps = heavy.stored_bytes, heavy.commands
    await in_turns([heavy.hit_and_answer], count)
    grown = (heavy.stored_bytes - stored) / (heavy.commands - taps)
    for table in (bare, heavy):
        table.close()
    return {"heavy_ratio": laden / light, "heavy_ms": laden, "bare_ms": light, "stored_bytes": grown}


async def measure(server, relay, effort):
    figures, over_history = {}, await with_history(server, 30 * effort)
    ours = [await Table.make(server, players) for players in [100, *[6] * 21]]
    theirs = [await RelayTable.make(relay, players) for players in [100, *[6] * 21]]
    for index, size, count in ((1, 6, 300), (0, 100, 100)):
        await in_turns([ours[index].hit, theirs[index].hit], 20)
        own, bare = await in_turns([ours[index].hit, theirs[index].hit], count * effort)
        figures |= {f"latency{size}_ratio": own / bare, f"latency{size}_ms": own, f"relay{size}_ms": bare}
    figures["push_bytes"] = sorted(viewer.last_size for viewer in ours[1].viewers)[-2]
    rates = [[await throughput(tables[2:], 0.6 * effort) for tables in (ours, theirs)] for _ in range(3)]
    own, bare = map(median, zip(*rates, strict=True))
    figures |= {"throughput_ratio": own / bare, "hits_a_second": own, "relay_hits_a_second": bare}
    for table in ours + theirs:
        table.audit()
    devices = [device for table in [ours[0], *ours[2:]] for device in table.devices]
    figures |= await beside_idle(server, ours[1], theirs[1], devices, 300 * effort)
    ours[1].audit()
    for table in ours:
        table.close()
    return figures | over_history | await heavy_table(server, 200 * effort) | await stalls.measure(server)
