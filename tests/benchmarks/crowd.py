"""Three hundred tables on one process, all playing."""

import asyncio
from statistics import median, quantiles

from tests.benchmarks import memory
from tests.benchmarks.tables import Table
from tests.support.server import Server

TABLES, SECONDS = 300, 8


async def _play(table, delay, times):
    """A hit a second, which is several times the pace of a hard fight."""
    await asyncio.sleep(delay)
    for _ in range(SECONDS):
        times.append(await table.hit())
        await asyncio.sleep(max(0, 1 - times[-1]))


async def _figures(label, server, tables):
    figures, times = {}, []
    with memory.watched(server, figures, label):
        await asyncio.gather(*(_play(table, n / TABLES, times) for n, table in enumerate(tables)))
    return figures | {
        f"{label}_median_ms": median(times) * 1000,
        f"{label}_p99_ms": quantiles(times, n=100)[-1] * 1000,
    }


async def measure(folder):
    with Server(folder) as server:
        tables = [await Table.make(server, 6) for _ in range(TABLES)]
        figures = await _figures("300_tables", server, tables)
        for table in tables:
            for _ in range(2):
                await table.gm.do("add_foe", name="Extra", count=27)
        figures |= await _figures("300_tables_x10", server, tables)
        for table in tables:
            table.close()
    return figures
