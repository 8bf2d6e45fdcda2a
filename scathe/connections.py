"""What Daphne leaves unbounded: how many connections are open, for how long, and how much each may send."""

import asyncio
import io
import logging
from collections import deque
from typing import IO, Any

from daphne.http_protocol import HTTPFactory, WebRequest
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpResponse
from twisted.web.http import HTTPChannel

from combat.live.queueing import Application
from scathe import bodies, errors

logger = logging.getLogger(__name__)
IDLE_SECONDS = 20
PIECE_BYTES = 2**20
# A browser that is cut off while it sends shows its own error page, not ours.
LINGER_SECONDS = 5
# Starting a request takes about half a millisecond, during which no table's hit moves.
STARTS_A_TURN = 8


class Channel(HTTPChannel):
    """Keeps the request line, which Twisted tells a request only once it holds the whole body."""

    request_line = b""
    requests: list[Any]
    requestFactory: Any
    transport: Any
    factory: "Factory"

    def dataReceived(self, data: bytes) -> None:
        if self.request_line:
            return self._read(data)
        self.transport.pauseProducing()
        return self.factory.queue(self, data)

    def start(self, data: bytes) -> None:
        if self.transport.connected:
            self.transport.resumeProducing()
            self._read(data)

    def _read(self, data: bytes) -> None:
        super().dataReceived(data)  # type: ignore[no-untyped-call]

    def lineReceived(self, line: bytes) -> None:
        before = len(self.requests)
        super().lineReceived(line)  # type: ignore[no-untyped-call]
        if len(self.requests) > before:
            self.request_line = line


class Request(WebRequest):  # type: ignore[misc]
    """Past an ordinary size, reads no more of a body until the headers have been judged."""

    content: IO[bytes]

    def __init__(self, *args: Any) -> None:
        # Django reads forms, in a thread. Twisted would first read each too, while every table waited.
        super().__init__(*args, parsePOSTFormSubmission=False)
        self.size = self.declared = 0
        self.verdict: asyncio.Future[tuple[int, HttpResponse]] | None = None
        self.most: int | None = None
        self.refused = self.whole = False
        self.large: IO[bytes] | None = None

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        self.declared = length or 0
        self._check()

    def handleContentChunk(self, data: bytes) -> None:
        self.size += len(data)
        self._check()
        if not self.refused:
            super().handleContentChunk(data)

    def requestReceived(self, *line: bytes) -> None:
        self.whole = True
        if self.refused:
            self.channel.loseConnection()
            return
        if self.size > bodies.ORDINARY:
            # Twisted has it in a file, all of which Daphne would now read into memory.
            self.large, self.content = self.content, io.BytesIO()
        super().requestReceived(*line)

    def _check(self) -> None:
        size = max(self.size, self.declared)
        if size <= bodies.ORDINARY or self.refused:
            return
        if not self.verdict:
            self.transport.pauseProducing()
            self.verdict = asyncio.get_running_loop().run_in_executor(
                None, self._judge, self.channel.request_line
            )
            self.verdict.add_done_callback(self._judged)
        elif self.most is not None and size > self.most:
            self._refuse(self.verdict.result()[1])

    def _judge(self, request_line: bytes) -> tuple[int, HttpResponse]:
        path = request_line.decode("latin-1").partition(" ")[2].partition(" ")[0].partition("?")[0]
        headers = [
            (name.lower(), b"; ".join(values)) for name, values in self.requestHeaders.getAllRawHeaders()
        ]
        request = ASGIRequest({"method": "POST", "path": path, "headers": headers}, self.content)
        try:
            return bodies.judge(request)
        except Exception:
            logger.exception("Could not judge a body")
            return 0, errors.server_error(request)

    def _judged(self, verdict: asyncio.Future[tuple[int, HttpResponse]]) -> None:
        # A body only just over the ordinary size may have arrived whole, and is then the view's to judge.
        if getattr(self, "channel", None):
            self.transport.resumeProducing()
            self.most = verdict.result()[0]
            if not self.whole:
                self._check()

    def _refuse(self, answer: HttpResponse) -> None:
        self.refused = True
        answer["Connection"], answer["Content-Length"] = "close", len(answer.content)
        status = f"HTTP/1.1 {answer.status_code} {answer.reason_phrase}\r\n".encode()
        self.transport.write(status + answer.serialize())
        asyncio.get_running_loop().call_later(LINGER_SECONDS, self.transport.abortConnection)


def with_large_bodies(application: Application) -> Application:
    """Hands over a body that was set aside, a piece at a time."""

    async def feeding(scope: Any, receive: Any, send: Any) -> None:
        if not (file := scope.pop("large_body")):
            return await application(scope, receive, send)

        async def piece() -> Any:
            if not file.closed and (body := await asyncio.to_thread(file.read, PIECE_BYTES)):
                return {"type": "http.request", "body": body, "more_body": True}
            file.close()
            return await receive()

        with file:
            file.seek(0)
            return await application(scope, piece, send)

    return feeding


class Factory(HTTPFactory):  # type: ignore[misc]
    """When it is full, an idle connection makes way for a new one. With none idle, the new one is closed."""

    def __init__(self, server: object, most: int) -> None:
        super().__init__(server)
        self.protocol, self.timeOut, self.most = Channel, IDLE_SECONDS, most
        self._open: list[Channel] = []
        self._prune_at = 0
        self._starting: deque[tuple[Channel, bytes]] = deque()

    def queue(self, channel: Channel, data: bytes) -> None:
        """New connections start a few at a time, as when a whole field gets its signal back."""
        self._starting.append((channel, data))
        if len(self._starting) == 1:
            asyncio.get_running_loop().call_soon(self._start_some)

    def _start_some(self) -> None:
        some = [self._starting.popleft() for _ in range(min(STARTS_A_TURN, len(self._starting)))]
        loop = asyncio.get_running_loop()
        for channel, data in some:
            loop.call_soon(channel.start, data)
        if self._starting:
            loop.call_soon(self._start_some)

    def buildProtocol(self, address: object) -> Channel | None:
        # A channel is not told when its connection ends, if that has become a WebSocket.
        if len(self._open) >= min(self._prune_at, self.most):
            self._open = [one for one in self._open if not one.transport or one.transport.connected]
            self._prune_at = 2 * len(self._open) + 16
        if len(self._open) >= self.most and not self._close_one_idle():
            return None
        channel: Channel = super().buildProtocol(address)
        channel.requestFactory = Request
        self._open.append(channel)
        return channel

    def _close_one_idle(self) -> bool:
        """The oldest that is no WebSocket, and has no request being answered."""
        for channel in self._open:
            if not any(request.whole for request in channel.requests):
                self._open.remove(channel)
                channel.transport.abortConnection()
                return True
        return False
