"""Reviewing in a process of its own, since parsing holds the GIL that every live table needs."""

import pickle
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Protocol

from msgspec import msgpack

import combat
from transfer.importing.review import Order, Review, review
from transfer.reading import Unreadable, is_pdf, is_workbook

# A short paste is read at once. It holds too few rows for any table to notice.
SMALL = 2 * 1024
MOST_SECONDS = 120
_TOO_SLOW = (
    f"The file could not be read to its end within {MOST_SECONDS} seconds. Split it into smaller files."
)
_turns = threading.Semaphore(2)


class Stream(Protocol):
    def read(self, size: int = ..., /) -> bytes: ...


def reviewed(order: Order, opening: bytes, rest: Stream, progress: Callable[[int, int], None]) -> Review:
    """`opening` is the file's first `SMALL` bytes. The rest passes through, and is never held here."""
    if len(opening) < SMALL and not (is_workbook(opening) or is_pdf(opening)):
        return review(order, opening)
    command, home = [sys.executable, "-m", __name__], Path(combat.__file__).parents[1]
    with _turns, subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=home) as child:
        assert child.stdin
        assert child.stdout
        limit = threading.Timer(MOST_SECONDS, child.kill)
        limit.start()
        try:
            with suppress(BrokenPipeError), child.stdin as pipe:
                pickle.dump(order, pipe)
                pipe.write(opening)
                shutil.copyfileobj(rest, pipe)
            packed = _after_progress(child.stdout, progress)
        finally:
            limit.cancel()
    if child.returncode:
        raise Unreadable(_TOO_SLOW)
    answer: Review | str = msgpack.decode(packed, type=Review | str)
    if isinstance(answer, str):
        raise Unreadable(answer)
    return answer


def _after_progress(output: IO[bytes], progress: Callable[[int, int], None]) -> bytes:
    """The child writes a line for each page, an empty line, and then its answer."""
    while pages := output.readline().split():
        progress(int(pages[0]), int(pages[1]))
    return output.read()


def _answer(order: Order, data: bytes) -> Review | str:
    try:
        return review(order, data, lambda page, pages: print(page, pages, flush=True))
    except Unreadable as cause:
        return str(cause)


if __name__ == "__main__":
    sys.stdout.buffer.write(
        b"\n" + msgpack.encode(_answer(pickle.load(sys.stdin.buffer), sys.stdin.buffer.read()))
    )
