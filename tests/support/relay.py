"""A poor signal: a cable that can also hold what is sent, for a while or until it is let go."""

import socket
import threading
import time
from contextlib import suppress

from tests.support.network import Cable


class Relay(Cable):
    def __init__(self, port):
        self.delay = 0
        # What the server says is lost, though it still hears.
        self.deaf = False
        self._flowing = threading.Event()
        self._flowing.set()
        super().__init__(port)

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                self._flowing.wait()
                time.sleep(self.delay)
                if not (self.deaf and source.getpeername()[1] == self._to):
                    sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    def stall(self):
        """Nothing is lost and nothing arrives, and neither end is told."""
        self._flowing.clear()

    def mend(self):
        self.plugged = True
        self._flowing.set()

    def __exit__(self, *error):
        self._flowing.set()
        super().__exit__(*error)
