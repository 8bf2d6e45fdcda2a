"""A bad network between a browser and the server."""

import socket
import threading
from contextlib import suppress


class Cable:
    """Forwards TCP on loopback, until it is cut or goes silent."""

    def __init__(self, port):
        self._to, self._listener = port, socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.plugged, self.turned_away = True, 0
        self._ends, self._sockets, self._silent = [], [], set()
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                if not self.plugged:
                    near.close()
                    self.turned_away += 1
                    continue
                far = socket.create_connection(("127.0.0.1", self._to))
                self._ends += [near, far]
                for pair in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=pair, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if data.startswith(b"HTTP/1.1 101"):
                    self._sockets += [source, sink]
                if source not in self._silent:
                    sink.sendall(data)
            if source not in self._silent:
                sink.shutdown(socket.SHUT_WR)

    def go_silent(self):
        """The open WebSockets carry nothing more, and neither end is told. New ones work."""
        self._silent.update(self._sockets)

    def cut(self):
        """Close the open connections, and turn new ones away until `plugged` is set again."""
        self.plugged = False
        ends, self._ends = self._ends, []
        for end in ends:
            with suppress(OSError), end:
                end.shutdown(socket.SHUT_RDWR)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.cut()
        with suppress(OSError), self._listener:
            self._listener.shutdown(socket.SHUT_RDWR)


class Meddler:
    """Stands in a page's socket. It holds pushes back on request, for the test to deliver as it likes."""

    def __init__(self, page):
        self.page, self.held, self.holding = page, [], False
        page.route_web_socket("**/live", self._opened)

    def _opened(self, route):
        self.route = route
        route.connect_to_server().on_message(
            lambda frame: self.held.append(frame) if self.holding else route.send(frame)
        )

    def hold_until(self, words):
        while not any(words in frame for frame in self.held):
            self.page.wait_for_timeout(20)
        self.holding = False
        return self.held
