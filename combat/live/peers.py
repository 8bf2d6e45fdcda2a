"""What a room knows of the other processes that serve its table."""

import asyncio
import time
from collections.abc import Callable

GIVE_WAY_SECONDS = 0.03


class Peers:
    """With one process there are none, and nobody is told anything. The relay fills this in."""

    def __init__(self) -> None:
        # The seats that are connected to them.
        self.seats: frozenset[str] = frozenset()
        # Tells them that there is news, and whether it includes who is connected here.
        self.tell: Callable[[bool], None] = lambda sockets: None
        # How often the command in hand has lost to one of them.
        self.races_lost = 0
        self._giving_way_until = 0.0

    def give_way(self) -> None:
        """Catching up takes longer than writing, so a busy process would otherwise win every race."""
        self._giving_way_until = time.monotonic() + GIVE_WAY_SECONDS

    async def wait_for_turn(self) -> None:
        if (pause := self._giving_way_until - time.monotonic()) > 0:
            await asyncio.sleep(pause)
