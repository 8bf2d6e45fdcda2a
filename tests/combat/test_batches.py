"""Calls that wait together are done together, and fail apart."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, OperationalError

from combat.live.batches import Batches


@pytest.mark.parametrize(
    ("error", "answers", "runs"),
    [
        (None, [2, 4, 6], [[1, 2, 3]]),
        (IntegrityError, [2, IntegrityError, 6], [[1, 2, 3], [1], [2], [3]]),
        (KeyError, [2, KeyError, 6], [[1, 2, 3], [1], [2], [3]]),
        (OperationalError, [OperationalError] * 3, [[1, 2, 3]]),
    ],
)
def test_only_a_database_that_is_away_fails_them_all(error, answers, runs):
    seen = []

    def double(numbers):
        seen.append(numbers)
        if error and 2 in numbers:
            raise error
        return [2 * number for number in numbers]

    async def ask():
        with ThreadPoolExecutor(1) as thread:
            return await asyncio.gather(*map(Batches(thread, double), (1, 2, 3)), return_exceptions=True)

    assert [type(one) if isinstance(one, Exception) else one for one in asyncio.run(ask())] == answers
    assert seen == runs
