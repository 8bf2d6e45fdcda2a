"""The threads that do the live tables' database work, so that the event loop never waits on a disk."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import DataError, Error, IntegrityError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from combat.history import store
from combat.history.entries import Write
from combat.live.batches import Batches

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


# A write, and what to call once its rows are accepted and only the sync is left.
Saving = tuple[Write, Callable[[], object] | None]


def _transaction(batch: list[Saving]) -> list[None]:
    """The writer does nothing else, so it need not switch autocommit off and on again for each."""
    database = connections["default"]
    try:
        store.write_rows(database, store.rows_of(write for write, _ in batch))
        # No sooner: each statement needs the interpreter back, and would wait for whatever this starts.
        for _, accepted in batch:
            if accepted:
                accepted()
        database.commit()
    except Exception:
        with suppress(Error):
            database.rollback()
        raise
    return [None] * len(batch)


# Writes that wait together share one transaction and one sync.
_commits = Batches[Saving, None](_writer, lambda batch: _connected(lambda: _transaction(batch)))


def commit(write: Write, while_syncing: Callable[[], None] | None = None) -> asyncio.Future[None]:
    """Ends once the write is on disk. The loop calls `while_syncing` meanwhile, when it may yet fail."""
    soon = asyncio.get_running_loop().call_soon_threadsafe
    return _commits((write, while_syncing and partial(soon, while_syncing)))


# Tables that are behind together share two queries.
since = Batches[store.Behind, store.Missed](_readers, lambda tables: _connected(lambda: store.since(tables)))
