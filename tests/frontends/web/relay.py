"""A network between a browser and a server on loopback, which can change under them."""

import socket
from contextlib import suppress
from threading import Thread


class Relay:
    def __init__(self, port):
        self._port = port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._network = 0
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        Thread(target=self._accept, daemon=True).start()

    def change_network(self):
        """The connections that exist go silent, and nobody is told. New ones work."""
        self._network += 1

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                Thread(target=self._connect, args=(near, self._network), daemon=True).start()

    def _connect(self, near, network):
        with near, socket.create_connection(("127.0.0.1", self._port)) as far:
            Thread(target=self._copy, args=(far, near, network), daemon=True).start()
            self._copy(near, far, network)

    def _copy(self, source, target, network):
        with suppress(OSError):
            while data := source.recv(65536):
                if network == self._network:
                    target.sendall(data)
            if network == self._network:
                target.shutdown(socket.SHUT_WR)
