"""Pushes and usual commands skip Autobahn's framing, and must come to just what it would have made."""

from asyncio import Queue

import pytest
from daphne.ws_protocol import WebSocketFactory, WebSocketProtocol
from hypothesis import given
from hypothesis import strategies as st
from twisted.internet.testing import StringTransport
from websockets.frames import Frame, Opcode
from websockets.utils import apply_mask

from scathe.frames import Socket, text_frame, usual_text


def opened(kind):
    factory = WebSocketFactory(None)
    factory.protocol = kind
    socket = factory.buildProtocol(None)
    socket.makeConnection(wire := StringTransport())
    wire.registerProducer(socket, True)
    socket.openHandshakeTimeoutCall.cancel()
    socket.state, socket.client_addr, socket.websocket_version = socket.STATE_OPEN, None, 13
    socket.current_frame, socket.inside_message, socket.application_queue = None, False, Queue()
    return socket, wire


@pytest.mark.parametrize("size", [1, 123, 124, 125, 65_533, 65_534, 70_000])
def test_a_frame_is_what_daphne_would_write(size):
    (socket, wire), text = opened(Socket), "é" + "x" * size
    socket.serverSend(text)
    assert socket.sent_at_once({"type": "websocket.send", "text": text})
    assert not socket.sent_at_once({"type": "websocket.close", "code": 4000})
    assert wire.value() == 2 * text_frame(text)


@pytest.mark.parametrize("size", [1, 125, 126, 127, 65_527])
def test_a_usual_command_is_read_by_the_short_way(size):
    text = (b"\0{a}" * size)[:size]
    assert usual_text(Frame(Opcode.TEXT, text).serialize(mask=True)) == text


def written(opcode, payload, whole, masked):
    first, size, *_ = plain = Frame(opcode, payload, whole or opcode is Opcode.PING).serialize(mask=False)
    return bytes([first, 0x80 | size]) + MASK + apply_mask(payload, MASK) if masked else plain


MASK = b"\0\x81a\xff"
MOSTLY = st.sampled_from([True, True, True, False])
OPCODES = st.sampled_from([Opcode.TEXT] * 4 + [Opcode.BINARY, Opcode.CONT, Opcode.PING])
PAYLOADS = st.sampled_from([b"", b"{}", b"x" * 125, "é".encode(), b"\xff", b"\x81\x81\0\0\0\0x"])


@given(st.lists(st.tuples(st.builds(written, OPCODES, PAYLOADS, MOSTLY, MOSTLY), st.integers(0, 8))))
def test_any_frames_in_any_pieces_are_taken_as_autobahn_takes_them(frames):
    def outcome(kind):
        socket, wire = opened(kind)
        for piece in (piece for frame, cut in frames for piece in (frame[:cut], frame[cut:]) if piece):
            socket.dataReceived(piece)
        messages = socket.application_queue
        return [messages.get_nowait() for _ in range(messages.qsize())], wire.value(), socket.state

    assert outcome(Socket) == outcome(WebSocketProtocol)
