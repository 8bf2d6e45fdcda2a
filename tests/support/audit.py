"""Holding what clients were told against the database, and their screens against a fresh page."""

import json
import sqlite3
from contextlib import closing
from copy import deepcopy

from tests.support.mirror import Mirror
from tests.support.patches import assert_within, patched


class Ledger:
    """One campaign's rows, read with none of the server's code."""

    def __init__(self, server, gm):
        self.url, self.file = server.env.get("DATABASE_URL"), server.folder / "data" / "scathe.sqlite3"
        [(self.campaign,)] = self._query("SELECT campaign_id FROM campaigns_seat WHERE id = ?", gm.home[3:-1])

    def _query(self, sql, *values):
        if self.url:
            import psycopg

            with psycopg.connect(self.url) as database:
                return database.execute(sql.replace("?", "%s"), values).fetchall()
        with closing(sqlite3.connect(self.file)) as database:
            return database.execute(sql, values).fetchall()

    def entries(self):
        """Oldest first, and with no gap."""
        rows = self._query(
            "SELECT data FROM combat_logentry WHERE campaign_id = ? ORDER BY seq", self.campaign
        )
        entries = [json.loads(data) for (data,) in rows]
        assert [entry["seq"] for entry in entries] == list(range(1, len(entries) + 1))
        return entries

    def commands(self, prefix=""):
        return [entry["command"] for entry in self.entries() if entry["command"].startswith(prefix)]

    def sheets(self, key):
        """Every state that a character has been in. The last is the present one."""
        where = 'WHERE campaign_id = ? AND "key" = ?'
        rows = self._query(f"SELECT state FROM combat_version {where} ORDER BY seq", self.campaign, key)
        states = []
        for stored in (json.loads(state) for (state,) in rows if state[0] in "{["):
            states.append(patched(deepcopy(states[-1]), stored) if isinstance(stored, list) else stored)
        [(present,)] = self._query(f"SELECT state FROM campaigns_character {where}", self.campaign, key)
        assert_within(json.loads(present), states[-1])
        return [state["sheet"] for state in states]


def shown(wire):
    """The HTML that makes up a socket's screen: its last snapshot, and each push since."""
    start = max(at for at, (header, _) in enumerate(wire.frames) if "snapshot" in header)
    return tuple(html for _, html in wire.frames[start:] if html)


def assert_current(device, *wires):
    """For sockets of one seat, once nothing more is being sent."""
    page = device.get(device.home).text
    for pushes in {shown(wire) for wire in wires}:
        mirror = Mirror(page)
        for html in pushes:
            mirror.apply(html)
        mirror.assert_equals(page)


def read_up_to(wire, seq):
    """Without asking for it, so only a push will do."""
    while wire.frames[-1][0]["seq"] < seq:
        wire.read()


def read_until_shown(wire, words):
    while words not in wire.read()[1]:
        pass
