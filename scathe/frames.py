"""Writing a push to its socket. A hit is one push for every screen, so this is much of its cost."""

import struct
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

_WHOLE_TEXT = 0x81


def text_frame(text: str) -> bytes:
    """As a server sends it: whole, and with no mask (RFC 6455, section 5.2)."""
    payload = text.encode()
    if (size := len(payload)) < 126:
        return struct.pack("!BB", _WHOLE_TEXT, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", _WHOLE_TEXT, 126, size) + payload
    return struct.pack("!BBQ", _WHOLE_TEXT, 127, size) + payload


class Socket(WebSocketProtocol):  # type: ignore[misc]
    """Autobahn would take each frame through five layers, and format a log line that nobody reads."""

    dataReceived = WebSocketProtocol._dataReceived

    def handle_reply(self, message: dict[str, Any]) -> None:
        if self.state == self.STATE_OPEN and (text := message.get("text")):
            self.transport.write(text_frame(text))
        else:
            super().handle_reply(message)
