"""The one write path: decide a turn and commit it, again if another process got there first."""

import logging
from collections.abc import Awaitable, Callable

from django.db import DataError, Error, IntegrityError

from combat.history import log
from combat.history.entries import Entry
from combat.live import database
from combat.live.rate_limit import NotNow
from combat.live.state import Gone, State
from combat.rules.refusal import Refusal
from combat.rules.turn import Turn

logger = logging.getLogger(__name__)
Decide = Callable[[], Awaitable[Turn]]


async def write(state: State, decide: Decide, command: str, name: str, seat: str) -> Entry:
    """Sent again with the same command id, it lands once."""
    async with state.lock:
        try:
            await state.peers.wait_for_turn()
            await state.prepare()
            return await _land(state, decide, command, name, seat)
        except DataError:
            raise Refusal("Not saved: that holds a character or number that cannot be stored.") from None
        except Error as error:
            logger.error("Could not save a command: %s", error)
            raise NotNow("Not saved: the server cannot write to its database just now.") from error
        finally:
            state.peers.races_lost = 0


async def _land(state: State, decide: Decide, command: str, name: str, seat: str) -> Entry:
    while True:
        try:
            return await state.commit(await decide(), command, name, seat)
        except (Refusal, IntegrityError) as error:
            # Either may mean that this was a retry, or that another process got here first.
            behind = await state.catch_up()
            if earlier := await database.read(log.by_command, state.campaign, command):
                return earlier
            if not behind:
                raise error if isinstance(error, Refusal) else Gone() from None
        state.peers.races_lost += 1
        state.peers.tell(False)
