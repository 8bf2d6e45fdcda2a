"""When garbage is collected. A full collection stops every table, for a tenth of a second on a full server.

Python would start one whenever much has been made, which is just when the tables are busy. Here it waits
for a lull, unless memory has grown too far.
"""

import asyncio
import gc
import sys
import time

LOOK_EVERY_SECONDS = 10
# Of one core. Heartbeats alone stay below it, with a few hundred phones.
LULL = 0.03
# In Python's blocks, since the last full collection. A million come to about 150 MB.
WORTH_A_LULL, CANNOT_WAIT = 50_000, 2_000_000
_NEVER = 2**30


class Collector:
    def __init__(self) -> None:
        self._least = sys.getallocatedblocks()
        self._worked = time.process_time()

    def look(self) -> None:
        blocks, worked = sys.getallocatedblocks(), time.process_time()
        lull = worked - self._worked < LULL * LOOK_EVERY_SECONDS
        self._least, self._worked = min(self._least, blocks), worked
        if blocks - self._least > (WORTH_A_LULL if lull else CANNOT_WAIT):
            gc.collect()
            self._least = sys.getallocatedblocks()

    def keep_looking(self, loop: asyncio.AbstractEventLoop) -> None:
        loop.call_later(LOOK_EVERY_SECONDS, self.keep_looking, loop)
        self.look()


def take_over(loop: asyncio.AbstractEventLoop) -> None:
    # The program itself is never garbage.
    gc.freeze()
    # The young are looked at less often than by default, as reference counts have freed most of them.
    gc.set_threshold(10_000, 3, _NEVER)
    Collector().keep_looking(loop)
