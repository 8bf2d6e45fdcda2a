"""The timer that wakes a table at its next deadline."""

import asyncio
from collections.abc import Callable, Coroutine


class Alarm:
    def __init__(self, ring: Callable[[], Coroutine[None, None, None]]) -> None:
        self._ring = ring
        self._timer: asyncio.TimerHandle | None = None
        # The loop keeps only a weak reference to a task.
        self._ringing: asyncio.Task[None] | None = None

    def set(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if seconds is not None:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._start)

    def _start(self) -> None:
        self._ringing = asyncio.create_task(self._ring())
