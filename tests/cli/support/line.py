"""A slow line between a scripted server and the program."""

import threading
import time
from collections.abc import Callable, Iterator

from .server import Raw, Reply, Request

PIECE = 32 * 1024


class Line:
    """Carries `speed` bytes a second on each connection, or if it is `shared`, on all together."""

    def __init__(self, speed: int, shared: bool = False) -> None:
        self.speed = speed
        self.open = 0
        self.sent = 0
        self._shared = shared
        self._lock = threading.Lock()

    def carrying(self, answer: Callable[[Request], Reply]) -> Callable[[Request], Raw]:
        return lambda request: self.carry(answer(request))

    def carry(self, reply: Reply) -> Raw:
        return Raw(self._pieces(reply.head(), reply.body[: reply.cut_at]), reply.then)

    def _pieces(self, head: bytes, body: bytes) -> Iterator[bytes]:
        with self._lock:
            self.open += 1
        try:
            yield head
            for at in range(0, len(body), PIECE):
                yield body[at : at + PIECE]
                with self._lock:
                    self.sent += PIECE
                time.sleep(PIECE / self.speed * (self.open if self._shared else 1))
        finally:
            with self._lock:
                self.open -= 1
