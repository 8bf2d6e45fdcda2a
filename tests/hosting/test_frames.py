"""Pushes skip Autobahn's framing, and must be the bytes that it would have sent."""

import pytest
from twisted.internet.testing import StringTransport

from scathe.frames import Socket, text_frame


@pytest.mark.parametrize("size", [1, 123, 124, 125, 65_533, 65_534, 70_000])
def test_a_frame_is_what_daphne_would_write(size):
    from daphne.ws_protocol import WebSocketFactory

    factory = WebSocketFactory(None)
    factory.protocol = Socket
    socket, text = factory.buildProtocol(None), "é" + "x" * size
    socket.makeConnection(wire := StringTransport())
    socket.openHandshakeTimeoutCall.cancel()
    socket.state, socket.client_addr, socket.websocket_version = socket.STATE_OPEN, None, 13
    socket.serverSend(text)
    socket.handle_reply({"type": "websocket.send", "text": text})
    assert wire.value() == 2 * text_frame(text)
