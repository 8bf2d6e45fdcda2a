"""Clients that play without pause and, like the outbox, send a command again until it is answered."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from websockets.exceptions import WebSocketException

from tests.support.audit import assert_current
from tests.support.server import until

LONGEST_SECONDS = 600


class Striker:
    """Wounds and heals a foe of its own in turn, so a command lost or doubled breaks the pattern."""

    def __init__(self, connect, key, name):
        self.connect, self.key, self.name = connect, key, name
        self.acknowledged, self.wire = [], None

    def run(self, stop):
        deadline = time.monotonic() + LONGEST_SECONDS
        while not stop.is_set() and time.monotonic() < deadline:
            number = len(self.acknowledged)
            command = f"{self.name}:{number}"
            while not self._lands(command, "clear" if number % 2 else "hit"):
                if stop.wait(0.05):
                    return
            self.acknowledged.append(command)

    def _lands(self, command, name):
        try:
            self.wire = self.wire or self.connect()
            answer = self.wire.do(name, command_id=command, targets=[self.key], amount=1)
            self.wire.send(ping=answer["n"])
        except (OSError, WebSocketException):
            self.hang_up()
            return False
        assert "error" not in answer or answer["retry"]
        return "error" not in answer

    def hang_up(self):
        if self.wire:
            self.wire.__exit__()
        self.wire = None


class Load:
    def __init__(self, gm, ledger, connectors):
        self.gm, self.ledger = gm, ledger
        with connectors[0]() as wire:
            for _ in connectors:
                assert "error" not in wire.do("duplicate", who=gm.keys()["Bog Troll"])
        foes = [key for name, key in gm.keys().items() if name.startswith("Bog Troll ")]
        pairs = zip(connectors, foes, strict=True)
        self.strikers = [Striker(connect, key, f"striker{n}") for n, (connect, key) in enumerate(pairs)]
        self._stop = threading.Event()

    def __enter__(self):
        self._threads = ThreadPoolExecutor(len(self.strikers))
        self._running = [self._threads.submit(striker.run, self._stop) for striker in self.strikers]
        return self

    def goes_on(self, commands=5):
        """Wait until every client has had this many more acknowledged."""
        goals = {striker: len(striker.acknowledged) + commands for striker in self.strikers}

        def reached():
            for running in self._running:
                with suppress(TimeoutError):
                    running.result(0)
            return all(len(striker.acknowledged) >= goal for striker, goal in goals.items())

        until(reached, 90)

    def __exit__(self, *error):
        self._stop.set()
        self._threads.shutdown()
        try:
            if error[0] is None:
                self._audit()
        finally:
            for striker in self.strikers:
                striker.hang_up()

    def _audit(self):
        for running in self._running:
            running.result()
        last = len(self.ledger.entries())
        for striker in self.strikers:
            assert self.ledger.commands(f"{striker.name}:") == striker.acknowledged
            marked = [sheet.get("hp_marked", 0) for sheet in self.ledger.sheets(striker.key)]
            assert marked == [number % 2 for number in range(len(striker.acknowledged) + 1)]
            until(lambda wire=striker.wire: wire.drain()["seq"] == last)
        assert_current(self.gm, *(striker.wire for striker in self.strikers))
