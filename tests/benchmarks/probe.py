"""A second table, in a process of its own, that keeps asking the server and notes its longest wait."""

import multiprocessing
from contextlib import contextmanager
from time import perf_counter

from tests.benchmarks import memory
from tests.support.server import Device

EVERY_SECONDS = 0.002


def _ask(pipe, url, home, cookies):
    device = Device(url)
    device.home = home
    device.http.cookies.update(cookies)
    with device.connect() as wire:
        longest = 0
        while True:
            start = perf_counter()
            wire.drain()
            longest = max(longest, perf_counter() - start)
            del wire.frames[:-1]
            if pipe.poll(EVERY_SECONDS):
                if not pipe.recv():
                    return
                pipe.send(longest)
                longest = 0


class Probe:
    """A heartbeat is answered on the event loop alone, so its wait is the loop's."""

    def __init__(self, server, gm):
        self.waits, self._server = {}, server
        context = multiprocessing.get_context("spawn")
        self._pipe, far = context.Pipe()
        self._process = context.Process(
            target=_ask, args=(far, gm.url, gm.home, dict(gm.http.cookies)), daemon=True
        )

    def __enter__(self):
        self._process.start()
        self._longest_ms()
        return self

    def __exit__(self, *error):
        self._pipe.send(False)
        self._process.join(30)

    def _longest_ms(self):
        self._pipe.send(True)
        return self._pipe.recv() * 1000

    @contextmanager
    def during(self, job):
        self._longest_ms()
        with memory.watched(self._server, self.waits, job):
            start = perf_counter()
            yield
            self.waits[f"{job}_ms"] = (perf_counter() - start) * 1000
        self.waits[f"stall_{job}_ms"] = self._longest_ms()
