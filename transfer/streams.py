"""Long work for one request, done in slices so that live tables never wait for it."""

import time
from collections.abc import AsyncIterator, Callable, Generator, Iterator
from typing import cast

from asgiref.sync import sync_to_async
from django.http import HttpRequest, StreamingHttpResponse
from django.middleware.gzip import GZipMiddleware

Chunks = Generator[bytes, None, None]
SLICE_SECONDS, PAUSE_SECONDS = 0.008, 0.001


def breather() -> Callable[[], None]:
    """Call it often. A thread that never sleeps makes each step of a hit wait its turn at the interpreter."""
    since = time.monotonic()

    def breathe() -> None:
        nonlocal since
        if time.monotonic() - since > SLICE_SECONDS:
            time.sleep(PAUSE_SECONDS)
            since = time.monotonic()

    return breathe


def streamed(
    request: HttpRequest, chunks: Chunks, kind: str, *, packed: bool = True
) -> StreamingHttpResponse:
    """Made in the request's own thread while it is sent, and stopped if the browser goes away."""
    response = StreamingHttpResponse(chunks, content_type=kind, headers={"X-Accel-Buffering": "no"})
    # Django would pack each chunk of an asynchronous stream apart, and browsers read only the first.
    if packed:
        GZipMiddleware(lambda request: response).process_response(request, response)
    response.setdefault("Content-Encoding", "identity")
    made = cast(Iterator[bytes], response.streaming_content)

    async def sent() -> AsyncIterator[bytes]:
        try:
            while (chunk := await sync_to_async(lambda: next(made, None))()) is not None:
                yield chunk
        finally:
            await sync_to_async(chunks.close)()

    response.streaming_content = sent()
    return response
