"""Reviewing in a process of its own, since parsing holds the GIL that every live table needs."""

import pickle
import subprocess
import sys
import threading
from pathlib import Path

from msgspec import msgpack

import combat
from transfer.importing.review import Order, Review, review
from transfer.reading import Unreadable, is_workbook

# A short paste is read at once. It holds too few rows for any table to notice.
SMALL = 2 * 1024
MOST_SECONDS = 90
_turns = threading.Semaphore(2)


def reviewed(order: Order) -> Review:
    if len(order.data) <= SMALL and not is_workbook(order.data):
        return review(order)
    try:
        with _turns:
            done = subprocess.run(
                [sys.executable, "-m", __name__],
                input=pickle.dumps(order),
                stdout=subprocess.PIPE,
                cwd=Path(combat.__file__).parents[1],
                timeout=MOST_SECONDS,
                check=True,
            )
    except subprocess.SubprocessError as error:
        raise Unreadable("The file could not be read to its end. Split it into smaller files.") from error
    answer: Review | str = msgpack.decode(done.stdout, type=Review | str)
    if isinstance(answer, str):
        raise Unreadable(answer)
    return answer


def _answer(order: Order) -> Review | str:
    try:
        return review(order)
    except Unreadable as cause:
        return str(cause)


if __name__ == "__main__":
    sys.stdout.buffer.write(msgpack.encode(_answer(pickle.load(sys.stdin.buffer))))
