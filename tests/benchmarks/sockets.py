"""A light socket client, so that the timings are the server's and not the benchmark's."""

import asyncio
import itertools
from time import perf_counter

from msgspec import json
from picows import WSListener, WSMsgType, ws_connect

ids = itertools.count()


class Client(WSListener):
    """Counts frames, confirms them as a browser does, and tells `on_push` of each that carries HTML."""

    def __init__(self, confirms):
        self.confirms = confirms
        self.frames = self.pushes = self.last_size = 0
        self.on_push = self.reply = None
        self.ready = asyncio.get_running_loop().create_future()

    def on_ws_connected(self, transport):
        self.transport = transport
        if not self.confirms:
            self.ready.set_result(None)

    def on_ws_frame(self, transport, frame):
        if frame.msg_type == WSMsgType.PING:
            return transport.send_pong(frame.get_payload_as_bytes())
        if frame.msg_type != WSMsgType.TEXT:
            return None
        header, _, html = frame.get_payload_as_bytes().partition(b"\n")
        self.frames += 1
        if self.confirms and self.frames % 200 == 0:
            self.ping()
        if not self.ready.done():
            self.ready.set_result(None)
        elif html:
            self.pushes += 1
            self.last_size = len(header) + 1 + len(html)
            if self.on_push:
                self.on_push()
        elif b'"ack"' in header:
            self.reply.set_result(json.decode(header))
        return None

    def ping(self):
        self.transport.send(WSMsgType.TEXT, b'{"ping":%d}' % self.frames)

    def send(self, name, args):
        self.reply = asyncio.get_running_loop().create_future()
        self.transport.send(WSMsgType.TEXT, json.encode({"id": f"b{next(ids)}", "name": name, "args": args}))

    async def do(self, command, /, **args):
        self.send(command, args)
        answer = await self.reply
        assert "error" not in answer, answer
        return answer

    def close(self):
        self.transport.disconnect()


async def connect(device):
    """Returns once the snapshot has arrived."""
    headers = {"Cookie": device.cookie, "Origin": device.url}
    _, client = await ws_connect(
        lambda: Client(True),
        device.socket_url,
        extra_headers=headers,
        max_frame_size=2**25,
        websocket_handshake_timeout=60,
    )
    await client.ready
    return client


async def connect_bare(url):
    return (await ws_connect(lambda: Client(False), url))[1]


async def to_the_last(sender, viewers, name, args):
    """Seconds from sending a command until every one of the viewers has its push."""
    done, left = asyncio.get_running_loop().create_future(), len(viewers)

    def arrived():
        nonlocal left
        left -= 1
        if not left:
            done.set_result(perf_counter())

    for viewer in viewers:
        viewer.on_push = arrived
    start = perf_counter()
    sender.send(name, args)
    end = await done
    for viewer in viewers:
        viewer.on_push = None
    return end - start
