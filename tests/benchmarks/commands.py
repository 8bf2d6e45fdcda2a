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
from tests.benchmarks import sockets
from tests.benchmarks.tables import seat_players, timed
from tests.support.landings import landings
from tests.support.server import Device

SAMPLES = 3
PAGES = [
    "",
    "log",
    "people",
    "recap",
    "paper",
    "panel/library",
    "panel/add_foe",
    "panel/bonds",
    "export/roster.csv",
]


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


async def measure(server):
    figures = {}
    for key, book in RULEBOOKS.items():
        for scale in (1, 10):
            stage = await asyncio.to_thread(Stage, server, book, scale)
            gm, label = stage.gm, f"{key}_x{scale}"
            players = seat_players(gm, list(gm.keys().values())[:4])
            for page in PAGES:
                name = re.split(r"\W", page.removeprefix("panel/"))[0] or "dashboard"
                figures[f"{label}_page_{name}_ms"] = timed(lambda gm=gm, page=page: gm.get(gm.home + page))
            figures[f"{label}_page_sheet_ms"] = timed(lambda player=players[0]: player.get(player.home))
            figures[f"{label}_api_table_ms"] = timed(lambda s=stage: s.gm.get("/api/table", headers=s.bearer))
            desk, *phones = [await sockets.connect(device) for device in (gm, *players)]
            times = {"socket": {}, "api": {}}
            for name, (before, _, _, args) in landings(key).items():
                for way in ("socket", "api") * SAMPLES:
                    await asyncio.to_thread(stage.reset, before.table)
                    start = perf_counter()
                    if way == "socket":
                        await desk.do(name, **args)
                    else:
                        sent = gm.http.post(
                            "/api/commands", json={"name": name, "args": args}, headers=stage.bearer
                        )
                        assert sent.status_code == 200, sent.text
                    times[way].setdefault(name, []).append((perf_counter() - start) * 1000)
            for way, samples in times.items():
                typical = {name: median(taken) for name, taken in samples.items()}
                slowest = max(typical, key=typical.get)
                figures[f"{label}_{way}_median_command_ms"] = median(typical.values())
                figures[f"{label}_{way}_slowest_command_{slowest}_ms"] = typical[slowest]
            for client in (desk, *phones):
                client.close()
    return figures
