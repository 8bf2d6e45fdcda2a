"""The most memory that a server holds during a job, with any process that it starts for it."""

import threading
from contextlib import contextmanager, suppress

import psutil

EVERY_SECONDS = 0.05


def _mib(process):
    held = 0
    for one in (process, *process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            held += one.memory_info().rss
    return held / 2**20


@contextmanager
def watched(server, figures, job):
    """Adds the peak to the figures, and how far that is above what the server held before."""
    process, done = psutil.Process(server.process.pid), threading.Event()
    samples = [_mib(process)]

    def watch():
        while not done.wait(EVERY_SECONDS):
            samples.append(_mib(process))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
    peak = max(*samples, _mib(process))
    figures |= {f"{job}_peak_mib": peak, f"{job}_growth_mib": peak - samples[0]}
