"""Each table's page requests take turns.

A request runs in a thread of its own. Hundreds at once would each take a share of the interpreter, and
leave the event loop, which carries every table's hits, with next to none.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from typing import Any
from weakref import WeakValueDictionary

from combat.live import rooms

Application = Callable[[Any, Any, Any], Awaitable[None]]
# A request that takes longer, such as an upload or an export, lets the next one start beside it.
MOST_SECONDS = 0.25
_SEAT = re.compile(r"/s/([\w-]+)/|/(?:join|p)/")


class TakingTurns:
    def __init__(self, pages: Application) -> None:
        self._pages = pages
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if not (address := _SEAT.match(scope["path"])):
            return await self._pages(scope, receive, send)
        queue = self._queues.setdefault(rooms.campaign_of(address[1] or ""), asyncio.Lock())
        async with queue:
            serving = asyncio.ensure_future(self._pages(scope, receive, send))
            try:
                await asyncio.wait([serving], timeout=MOST_SECONDS)
            except asyncio.CancelledError:
                serving.cancel()
                raise
        return await serving
