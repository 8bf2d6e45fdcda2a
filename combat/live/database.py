"""The threads that do the live tables' database work, so that the event loop never waits on a disk."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import ParamSpec, TypeVar

from django.db import DataError, Error, IntegrityError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from combat.history import store
from combat.history.entries import Write

P = ParamSpec("P")
T = TypeVar("T")

_connections: list[BaseDatabaseWrapper] = []


def _leave_the_pool(autocommit: bool) -> None:
    """Views hold the pool's connections while they wait for these threads, which so need their own."""
    own = connections["default"]
    options = {name: value for name, value in own.settings_dict["OPTIONS"].items() if name != "pool"}
    own.settings_dict = own.settings_dict | {"OPTIONS": options, "AUTOCOMMIT": autocommit}
    own.inc_thread_sharing()
    _connections.append(own)


# Not Channels' one shared thread, where a slow view would stall every table. Each keeps its connection.
_writer = ThreadPoolExecutor(1, "scathe-writer", _leave_the_pool, (False,))
_readers = ThreadPoolExecutor(2, "scathe-reader", _leave_the_pool, (True,))
_waiting: deque[tuple[Write, asyncio.Future[None]]] = deque()


def disconnect() -> None:
    """Close the threads' connections. They must have no work in hand."""
    for own in _connections:
        own.close()


def _connected(work: Callable[[], T], again: bool = True) -> T:
    before = connection.connection
    try:
        return work()
    except (IntegrityError, DataError):
        raise
    except Error:
        # One that broke while idle says nothing of the database now. A write that is repeated lands once.
        stale = again and getattr(before, "closed", False)
        connection.close()
        if not stale:
            raise
    return _connected(work, again=False)


async def read(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_readers, _connected, lambda: function(*args, **kwargs))


async def connect_writer() -> None:
    """Ahead of the first hit, which would otherwise wait for the thread and its connection."""
    await asyncio.get_running_loop().run_in_executor(_writer, _connected, _ensure_connection)


def _ensure_connection() -> None:
    connection.ensure_connection()


async def commit(write: Write) -> None:
    """Return once the write is on disk. Writes that wait together share one transaction and one sync."""
    loop = asyncio.get_running_loop()
    done: asyncio.Future[None] = loop.create_future()
    _waiting.append((write, done))
    if len(_waiting) == 1:
        # Not at once, so that the other commands that the loop has just read can join this one.
        loop.call_soon(_writer.submit, _flush)
    await done


def _flush() -> None:
    while batch := [_waiting.popleft() for _ in range(len(_waiting))]:
        # In one order, so that two processes never wait for each other's tables.
        _store(sorted(batch, key=lambda waiting: waiting[0].campaign))


def _transaction(writes: list[Write]) -> None:
    """The writer does nothing else, so it need not switch autocommit off and on again for each."""
    try:
        store.commit(writes)
        transaction.commit()
    except Exception:
        with suppress(Error):
            transaction.rollback()
        raise


def _store(batch: list[tuple[Write, asyncio.Future[None]]]) -> None:
    failure = None
    try:
        _connected(lambda: _transaction([write for write, _ in batch]))
    except Exception as error:
        if len(batch) > 1 and isinstance(error, IntegrityError | DataError):
            # One table's conflict must not fail the others.
            for one in batch:
                _store([one])
            return
        failure = error
    for loop in {done.get_loop() for _, done in batch}:
        loop.call_soon_threadsafe(_finish, [done for _, done in batch if done.get_loop() is loop], failure)


def _finish(waiters: list[asyncio.Future[None]], failure: Exception | None) -> None:
    for done in waiters:
        if done.cancelled():
            continue
        if failure:
            done.set_exception(failure)
        else:
            done.set_result(None)
