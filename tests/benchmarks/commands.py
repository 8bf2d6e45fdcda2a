"""Every command of every rulebook, over the socket and the API, and every page, at two sizes of table."""

import asyncio
import re
import time
from statistics import median
from time import perf_counter

from msgspec.structs import replace

from campaigns import links
from combat import new_campaign
from combat.history import store
from combat.history.entries import Entry, Write
from combat.rules.registry import RULEBOOKS
from tests.benchmarks import memory, pages, sockets
from tests.benchmarks.tables import seat_players, timed
from tests.support.landings import landings
from tests.support.server import Device

SAMPLES = 3


class Stage:
    """A campaign that is put, behind the server's back, into the state in which a command lands."""

    def __init__(self, server, book, scale):
        self.book, self.scale = book, scale
        seat = new_campaign.sample(book)
        self.campaign = seat.campaign_id
        self.set(store.load(self.campaign, book), seq=1000)
        self.gm = Device(server.url)
        self.gm.sit(self.gm.get(links.seat_link(seat)))
        made = self.gm.post(f"{self.gm.home}tokens", {"name": "Benchmark"}).text
        self.bearer = {"Authorization": f"Bearer {re.search(r'Bearer ([A-Za-z0-9_-]+)', made)[1]}"}

    def set(self, table, seq=None):
        extras = [*table.characters] * (self.scale - 1)
        extras = [replace(c, key=f"character-999-{n}", name=f"Extra {n}") for n, c in enumerate(extras)]
        wanted, held = (
            table.records | {c.key: c for c in extras},
            store.load(self.campaign, self.book).records,
        )
        changes = {key: wanted.get(key) for key in {*wanted, *held} if wanted.get(key) != held.get(key)}
        seq = seq or store.last_seq(self.campaign) + 1
        entry = Entry(seq=seq, command=f"set{seq}", name="begin", at=time.time(), changed=tuple(changes))
        store.commit([Write(self.campaign, entry, changes)])

    def reset(self, table):
        self.set(table)
        self.gm.get("/api/log?after=999999999", headers=self.bearer)


async def _timed(server, book, scale, label):
    stage = await asyncio.to_thread(Stage, server, book, scale)
    gm, figures = stage.gm, {}
    keys = list(gm.keys().values())[:4]
    players = seat_players(gm, keys)
    table = await asyncio.to_thread(store.load, stage.campaign, book)
    figures |= pages.measure(label, book, table, server.host(), gm, players[0], keys[0])
    figures[f"{label}_api_table_ms"] = timed(lambda s=stage: s.gm.get("/api/table", headers=s.bearer))
    desk, *phones = [await sockets.connect(device) for device in (gm, *players)]
    times = {"socket": {}, "api": {}}
    for name, (before, _, _, args) in landings(book.key).items():
        for way in ("socket", "api") * SAMPLES:
            await asyncio.to_thread(stage.reset, before.table)
            start = perf_counter()
            if way == "socket":
                await desk.do(name, **args)
            else:
                sent = gm.http.post("/api/commands", json={"name": name, "args": args}, headers=stage.bearer)
                assert sent.status_code == 200, sent.text
            times[way].setdefault(name, []).append((perf_counter() - start) * 1000)
    for way, samples in times.items():
        typical = {name: median(taken) for name, taken in samples.items()}
        figures |= pages.spread(f"{label}_{way}_command", typical)
    for client in (desk, *phones):
        client.close()
    return figures


async def measure(server):
    figures = {}
    for key, book in RULEBOOKS.items():
        for scale in (1, 10):
            with memory.watched(server, figures, label := f"{key}_x{scale}"):
                figures |= await _timed(server, book, scale, label)
    return figures
