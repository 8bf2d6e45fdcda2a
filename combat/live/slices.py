"""Long work on the event loop, cut into slices so that other tables play on between them."""

import asyncio
import time
from collections.abc import Generator
from typing import TypeVar, cast

T = TypeVar("T")
# A hit needs several turns of the loop, and may wait through one slice at each.
SLICE_SECONDS = 0.002


class Slices:
    """One job's share of the loop."""

    def __init__(self) -> None:
        self._ends = time.monotonic() + SLICE_SECONDS

    @property
    def spent(self) -> bool:
        return time.monotonic() > self._ends

    async def pause(self) -> None:
        await asyncio.sleep(0)
        self._ends = time.monotonic() + SLICE_SECONDS

    async def run(self, work: Generator[None, None, T]) -> T:
        """Work that yields wherever it may be paused."""
        try:
            while True:
                next(work)
                if self.spent:
                    await self.pause()
        except StopIteration as finished:
            return cast(T, finished.value)
