"""Reading a command from its socket, and writing a push to each screen's: much of the cost of a hit."""

import struct
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

_WHOLE_TEXT, _MASKED = 0x81, 0x80


def text_frame(text: str) -> bytes:
    """As a server sends it: whole, and with no mask (RFC 6455, section 5.2)."""
    payload = text.encode()
    if (size := len(payload)) < 126:
        return struct.pack("!BB", _WHOLE_TEXT, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", _WHOLE_TEXT, 126, size) + payload
    return struct.pack("!BBQ", _WHOLE_TEXT, 127, size) + payload


def usual_text(data: bytes) -> bytes:
    """The text, if this is just one whole frame from a client, under 64 kB and in ASCII. Or else nothing."""
    if 6 < len(data) < 6 + 126:
        header = struct.pack("!BB", _WHOLE_TEXT, _MASKED | len(data) - 6)
    elif 8 + 126 <= len(data) < 2**16:
        header = struct.pack("!BBH", _WHOLE_TEXT, _MASKED | 126, len(data) - 8)
    else:
        return b""
    mask, masked = data[len(header) : len(header) + 4], data[len(header) + 4 :]
    size = len(masked)
    text = (int.from_bytes(masked) ^ int.from_bytes((mask * (size // 4 + 1))[:size])).to_bytes(size)
    return text if data.startswith(header) and text.isascii() else b""


class Socket(WebSocketProtocol):  # type: ignore[misc]
    """Autobahn would take each frame through five layers, and format a log line that nobody reads."""

    def dataReceived(self, data: bytes) -> None:
        """Anything but the usual is left to Autobahn, with all its checks."""
        if self.state == self.STATE_OPEN and not self._in_the_middle() and (text := usual_text(data)):
            self.onMessage(text, False)
        else:
            self._dataReceived(data)

    def _in_the_middle(self) -> bool:
        """Of a frame, a message, or a wait for any sign of life."""
        return bool(self.data or self.current_frame or self.inside_message or self.autoPingTimeoutCall)

    def sent_at_once(self, message: dict[str, Any]) -> bool:
        """Text on an open socket. Anything else is Daphne's to send."""
        if self.state == self.STATE_OPEN and (text := message.get("text")):
            self.transport.write(text_frame(text))
            return True
        return False
