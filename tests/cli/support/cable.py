"""A loopback port that leads to another, like a network that can be slow, stall or break."""

import contextlib
import queue
import socket
import threading
import time


class Cable:
    def __init__(self, port: int, round_trip: float = 0.0) -> None:
        self._target = port
        self._delay = round_trip / 2
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port: int = self._listener.getsockname()[1]
        self._sockets: set[socket.socket] = set()
        self._flowing = threading.Event()
        self._flowing.set()
        self._is_cut = False
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self) -> None:
        """Both ends see their connections close, and new ones are closed at once."""
        self._is_cut = True
        for each in list(self._sockets):
            self._drop(each)

    def stall(self) -> None:
        """Nothing gets through, and neither end is told."""
        self._flowing.clear()

    def mend(self) -> None:
        self._is_cut = False
        self._flowing.set()

    def close(self) -> None:
        self.cut()
        self._flowing.set()
        self._drop(self._listener)

    def _drop(self, connection: socket.socket) -> None:
        self._sockets.discard(connection)
        with contextlib.suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)
        connection.close()

    def _accept(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                try:
                    if self._is_cut:
                        raise ConnectionRefusedError
                    far = socket.create_connection(("127.0.0.1", self._target))
                except OSError:
                    self._drop(near)
                    continue
                self._sockets |= {near, far}
                for source, sink in ((near, far), (far, near)):
                    source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    under_way: queue.SimpleQueue[tuple[float, bytes]] = queue.SimpleQueue()
                    threading.Thread(target=self._take, args=(source, under_way), daemon=True).start()
                    threading.Thread(target=self._deliver, args=(under_way, sink), daemon=True).start()

    def _take(self, source: socket.socket, under_way: "queue.SimpleQueue[tuple[float, bytes]]") -> None:
        with contextlib.suppress(OSError):
            while piece := source.recv(1 << 18):
                under_way.put((time.monotonic() + self._delay, piece))
        under_way.put((0, b""))

    def _deliver(self, under_way: "queue.SimpleQueue[tuple[float, bytes]]", sink: socket.socket) -> None:
        with contextlib.suppress(OSError):
            while True:
                due, piece = under_way.get()
                if due > time.monotonic():
                    time.sleep(max(0, due - time.monotonic()))
                self._flowing.wait()
                if not piece:
                    break
                sink.sendall(piece)
        self._drop(sink)
