"""Tables to time: Scathe's, with real seats and real hits, and the relay's of the same size."""

import itertools
import sqlite3
from contextlib import closing
from statistics import median
from time import perf_counter

from tests.benchmarks import heavy, sockets
from tests.support.server import Device

HP, SLOTS = 12, 3
relay_numbers = itertools.count()


def new_campaign(server, rulebook="thresholds"):
    gm = server.host()
    return gm.sit(gm.post("/host/", {"name": "Benchmark", "rulebook": rulebook}))


def timed(action, count=7):
    times = []
    for _ in range(count):
        start = perf_counter()
        response = action()
        times.append(perf_counter() - start)
        assert response.status_code == 200, (response.url, response.text)
    return median(times) * 1000


def import_file(gm, data):
    """Milliseconds for the review and the agreement together."""
    review = timed(lambda: gm.post(f"{gm.home}import", content=data), 1)
    return review + timed(lambda: gm.post(f"{gm.home}import?agree=yes", content=data), 1)


def import_csv(gm, header, row, count):
    return import_file(gm, "\n".join([header, *(row.format(n) for n in range(count))]).encode())


def seat_players(gm, keys):
    """Each takes up the invitation as a phone does, less the pages that nobody is timing."""
    invitation, players = gm.link("join"), []
    for key in keys:
        player = Device(gm.url)
        player.http.cookies.set("csrftoken", gm.http.cookies["csrftoken"], "127.0.0.1")
        player.home = player.post(invitation, {"pick": key}, follow_redirects=False).headers["location"]
        players.append(player)
    return players


class Table:
    """A GM and some players, each with a character in armor. Every hit marks one Hit Point."""

    @classmethod
    async def make(cls, server, players, players_server=None, furnished=False):
        self = cls()
        self.server, self.device = server, new_campaign(server)
        self.gm = await sockets.connect(self.device)
        for number in range(players):
            armor = {"name": "Riding jack", "major": 6, "severe": 13, "score": SLOTS}
            await self.gm.do("add_character", name=f"Player {number}", hp=HP, armor=armor)
        self.keys = list(self.device.keys().values())
        self.devices = seat_players(self.device, self.keys)
        for device in self.devices:
            device.url = (players_server or server).url
        self.viewers = [await sockets.connect(device) for device in self.devices]
        self.tv = [await sockets.connect(heavy.television(self.device))] if furnished else []
        for name, args in heavy.commands(self.device, self.keys) if furnished else ():
            await self.gm.do(name, **args)
        await sockets.to_the_last(self.gm, self.viewers, "fear", {"change": 1})
        await self.gm.reply
        self.hits = self.commands = 0
        self.pushes_before = [viewer.pushes for viewer in self.viewers]
        return self

    async def do(self, name, /, **args):
        seconds = await sockets.to_the_last(self.gm, self.viewers, name, args)
        self.answer = await self.gm.reply
        assert "error" not in self.answer, self.answer
        self.commands += 1
        return seconds

    async def hit(self):
        """The healing that keeps them standing is sent too, and never counted as a hit."""
        turn, which = divmod(self.hits, len(self.keys))
        if turn and turn % (HP - 1) == 0 and which == 0:
            await self.do("clear", targets=self.keys, amount=HP)
        self.hits += 1
        return await self.do("hit", targets=[self.keys[which]], amount=3, direct=True)

    async def hit_and_answer(self):
        """A Major hit, and its owner's Armor Slot. The repairs between rounds are not timed."""
        turn, which = divmod(self.hits, len(self.keys))
        if turn and turn % SLOTS == 0 and which == 0:
            for track in ("hp", "slots"):
                await self.do("clear", targets=self.keys, track=track, amount=HP)
        self.hits += 1
        who, phone = self.keys[which], self.viewers[which]
        seconds = await self.do("hit", targets=[who], amount=9)
        answer = {"who": who, "prompt": self.answer["seq"], "slots": 1}
        seconds += await sockets.to_the_last(phone, [self.gm, *self.viewers], "answer", answer)
        assert "error" not in await phone.reply
        self.commands += 1
        return seconds

    @property
    def stored_bytes(self):
        """Of the whole database, less its free pages."""
        with closing(sqlite3.connect(self.server.folder / "data" / "scathe.sqlite3")) as database:
            pages, free, size = (
                database.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("page_count", "freelist_count", "page_size")
            )
        return (pages - free) * size

    def close(self):
        for client in (self.gm, *self.viewers, *self.tv):
            client.close()

    def query(self, sql):
        with closing(sqlite3.connect(self.server.folder / "data" / "scathe.sqlite3")) as database:
            seat = self.device.home.split("/")[2]
            return database.execute(sql, [seat]).fetchone()[0]

    @property
    def campaign(self):
        return self.query("SELECT campaign_id FROM campaigns_seat WHERE id = ?")

    def audit(self):
        """Every viewer had a push for every command, and the log holds every hit."""
        delivered = {
            viewer.pushes - before for viewer, before in zip(self.viewers, self.pushes_before, strict=True)
        }
        assert delivered == {self.commands}, (delivered, self.commands)
        logged = self.query("SELECT count(*) FROM combat_logentry WHERE seat = ? AND name = 'hit'")
        assert logged == self.hits, (logged, self.hits)


class RelayTable:
    @classmethod
    async def make(cls, relay, players):
        self = cls()
        url = f"ws://127.0.0.1:{relay.port}/{next(relay_numbers)}"
        self.gm, *self.viewers = [await sockets.connect_bare(url) for _ in range(players + 1)]
        self.hits = 0
        return self

    async def hit(self):
        self.hits += 1
        return await sockets.to_the_last(
            self.gm, self.viewers, "hit", {"targets": ["character-2"], "amount": 3}
        )

    def audit(self):
        assert {viewer.pushes for viewer in self.viewers} == {self.hits}
