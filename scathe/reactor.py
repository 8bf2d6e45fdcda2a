"""The event loop under Daphne. It must be chosen before Daphne is imported."""

import asyncio
import sys
from typing import Any

from twisted.internet.asyncioreactor import AsyncioSelectorReactor
from twisted.internet.main import installReactor


class EagerReactor(AsyncioSelectorReactor):
    """Tries a write first, and has the system watch the socket only if some of it is left over.

    Twisted would start and stop watching around every write, which costs more than the write itself.
    """

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._untried: dict[Any, None] = {}
        super().__init__(loop)

    def addWriter(self, writer: Any) -> None:
        if not self._untried:
            self._loop.call_soon(self._try_all)
        self._untried[writer] = None

    def removeWriter(self, writer: Any) -> None:
        self._untried.pop(writer, None)
        if writer in self._writers:
            super().removeWriter(writer)

    def _try_all(self) -> None:
        for writer in [*self._untried]:
            if writer in self._untried:
                # A writer that has sent all it had calls removeWriter.
                self._readOrWrite(writer, False)
            if writer in self._untried:
                del self._untried[writer]
                super().addWriter(writer)
        if self._untried:
            self._loop.call_soon(self._try_all)


def install() -> None:
    if sys.platform != "win32":
        import uvloop

        installReactor(EagerReactor(uvloop.new_event_loop()))
