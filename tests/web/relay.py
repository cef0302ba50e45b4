"""A TCP relay on loopback that simulates a phone's Wi-Fi, or a distant player's connection."""

import socket
import threading
import time
from contextlib import suppress
from queue import SimpleQueue


class Relay:
    def __init__(self, address, delay_s=0):
        """`delay_s` is added in each direction."""
        self._delay_s = delay_s
        self._port = int(address.rpartition(":")[2])
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        self._muted_sockets = set()
        self.address = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.in_range = True
        threading.Thread(target=self._accept_connections, daemon=True).start()

    def drop_traffic(self):
        """Discard all data on the current connections, without closing either end."""
        self._muted_sockets.update(self._sockets)

    def disconnect(self):
        for connection in self._sockets:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._sockets.append(self._listener)
        self.disconnect()
        for connection in self._sockets:
            connection.close()

    def _accept_connections(self):
        with suppress(OSError):
            while True:
                client = self._listener.accept()[0]
                if not self.in_range:
                    client.close()
                    continue
                upstream = socket.create_connection(("127.0.0.1", self._port))
                self._sockets += [client, upstream]
                for source, sink in ((client, upstream), (upstream, client)):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    chunks = SimpleQueue()
                    for target, end in ((self._receive_data, source), (self._send_data, sink)):
                        threading.Thread(target=target, args=(end, chunks), daemon=True).start()

    def _receive_data(self, source, chunks):
        """Queue each chunk with the time when it is due. An empty chunk is the end of the data."""
        with suppress(OSError):
            while True:
                data = source.recv(65536)
                if source not in self._muted_sockets:
                    chunks.put((time.monotonic() + self._delay_s, data))
                if not data:
                    break
        chunks.put(None)

    def _send_data(self, sink, chunks):
        with suppress(OSError):
            for due_time, data in iter(chunks.get, None):
                time.sleep(max(0, due_time - time.monotonic()))
                if data:
                    sink.sendall(data)
                else:
                    sink.shutdown(socket.SHUT_WR)
