"""The baseline: a bare Channels consumer that only relays, on Daphne with uvloop."""

import asyncio
import sys
from collections import defaultdict

import uvloop

from scathe import reactor

FRAME = '{"n":1,"seq":1}\n'.ljust(200, "x")

if __name__ == "__main__":
    if "--our-reactor" in sys.argv:
        reactor.install()
    else:
        asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
    from channels.generic.websocket import AsyncWebsocketConsumer
    from daphne.server import Server
    from django.conf import settings

    tables = defaultdict(list)

    class Relay(AsyncWebsocketConsumer):
        channel_layer_alias = ""

        async def dispatch(self, message):
            # Channels' thread hop before each message would make the baseline slower, and flatter us.
            await getattr(self, message["type"].replace(".", "_"))(message)

        async def connect(self):
            tables[self.scope["path"]].append(self)
            await self.accept()

        async def receive(self, text_data=None, bytes_data=None):
            for socket in tables[self.scope["path"]]:
                await socket.send(FRAME)

    settings.configure()
    port = int(sys.argv[sys.argv.index("--port") + 1])
    Server(
        Relay.as_asgi(),
        endpoints=[f"tcp:port={port}:interface=127.0.0.1:backlog=1024"],
        ready_callable=lambda: print("Phones: none", flush=True),
    ).run()
