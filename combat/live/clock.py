"""A table's own clock. It begins as Unix time, and runs on steadily whatever the computer's is set to."""

import sys
import time

from combat.history.entries import Entry

# These go on counting while a laptop sleeps, as the clocks of the phones at its table do.
if sys.platform == "win32":
    steady = time.monotonic
else:
    _SOURCE = time.CLOCK_BOOTTIME if sys.platform == "linux" else time.CLOCK_MONOTONIC

    def steady() -> float:
        return time.clock_gettime(_SOURCE)


class Clock:
    def __init__(self, last: Entry | None) -> None:
        """It takes up from the table's last entry, so a restart neither sets it back nor loses its drift."""
        self._zero = time.time() + (last.drift if last else 0) - steady()
        if last:
            self.witness(last)

    def now(self) -> float:
        return self._zero + steady()

    @property
    def drift(self) -> float:
        """The whole seconds by which it is ahead of Unix time."""
        return float(round(self.now() - time.time())) or 0

    def witness(self, entry: Entry) -> None:
        """Nothing that follows an entry is dated before it, whichever process wrote it."""
        self._zero += max(0, entry.at + entry.drift - self.now())
