"""Work for a thread, where calls that wait together are done together."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from typing import Any, Generic, TypeVar

from django.db import DataError, Error, IntegrityError

Asked = TypeVar("Asked")
Result = TypeVar("Result")


class Batches(Generic[Asked, Result]):
    """`work` gives a result for each thing asked, in order. If it raises, it must have changed nothing."""

    def __init__(self, threads: Executor, work: Callable[[list[Asked]], Sequence[Result]]) -> None:
        self._threads, self._work = threads, work
        self._waiting: deque[tuple[Asked, asyncio.Future[Result]]] = deque()

    def __call__(self, asked: Asked) -> asyncio.Future[Result]:
        loop = asyncio.get_running_loop()
        done: asyncio.Future[Result] = loop.create_future()
        self._waiting.append((asked, done))
        if len(self._waiting) == 1:
            # Not at once, so that the other commands that the loop has just read can join this one.
            loop.call_soon(self._threads.submit, self._drain)
        return done

    def _drain(self) -> None:
        while batch := self._take():
            self._run(batch)

    def _take(self) -> list[tuple[Asked, asyncio.Future[Result]]]:
        batch = []
        try:
            while True:
                batch.append(self._waiting.popleft())
        except IndexError:
            return batch

    def _run(self, batch: list[tuple[Asked, asyncio.Future[Result]]]) -> None:
        results: Sequence[Result | Exception]
        try:
            results = self._work([asked for asked, _ in batch])
        except Exception as error:
            away = isinstance(error, Error) and not isinstance(error, IntegrityError | DataError)
            if len(batch) > 1 and not away:
                # One table's conflict must not fail the others.
                for one in batch:
                    self._run([one])
                return
            results = [error] * len(batch)
        answers = [*zip([done for _, done in batch], results, strict=True)]
        for loop in {done.get_loop() for done, _ in answers}:
            loop.call_soon_threadsafe(_finish, [one for one in answers if one[0].get_loop() is loop])


def _finish(answers: list[tuple[asyncio.Future[Any], Any]]) -> None:
    for done, result in answers:
        if done.cancelled():
            continue
        if isinstance(result, Exception):
            done.set_exception(result)
        else:
            done.set_result(result)
