"""An HTTP/1.1 server on loopback that answers from a script, breaks the protocol on demand, and keeps each request."""

import contextlib
import hashlib
import socket
import ssl
import struct
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import BinaryIO


class Framing(Enum):
    LENGTH = auto()
    CHUNKS = auto()
    NONE = auto()


class Then(Enum):
    """What becomes of the connection after a reply."""

    KEEP = auto()
    CLOSE = auto()
    RESET = auto()
    STALL = auto()


@dataclass(frozen=True)
class Request:
    method: str
    target: str
    headers: dict[str, str]  # By lower-case name.
    connection: int
    at: float
    body: bytes = b""

    @property
    def path(self) -> str:
        return self.target.partition("?")[0]


@dataclass(frozen=True)
class Raw:
    """Bytes for the wire, as they are. The pieces may be slow to come, and need not end."""

    pieces: Iterable[bytes] = ()
    then: Then = Then.CLOSE


@dataclass(frozen=True)
class Reply:
    status: int = 200
    body: bytes = b""
    headers: dict[str, str] = field(default_factory=dict)
    framing: Framing = Framing.LENGTH
    cut_at: int | None = None
    then: Then = Then.KEEP

    def cut(self, at: int, then: Then = Then.CLOSE) -> "Reply":
        """The same head, but only so many bytes of the body."""
        return replace(self, cut_at=at, then=then)

    def head(self) -> bytes:
        framing = {
            Framing.LENGTH: {"Content-Length": str(len(self.body))},
            Framing.CHUNKS: {"Transfer-Encoding": "chunked"},
            Framing.NONE: {"Connection": "close"},
        }[self.framing]
        lines = [f"HTTP/1.1 {self.status} Scripted", *(f"{k}: {v}" for k, v in (framing | self.headers).items())]
        return ("\r\n".join(lines) + "\r\n\r\n").encode("latin-1")

    def raw(self) -> Raw:
        body = self.body[: self.cut_at]
        if self.framing is Framing.CHUNKS:
            body = chunks(body) + (b"0\r\n\r\n" if self.cut_at is None else b"")
        closes = self.framing is Framing.NONE and self.then is Then.KEEP
        return Raw([self.head() + body], Then.CLOSE if closes else self.then)


Step = Reply | Raw | Callable[[Request], Reply | Raw]


def chunks(body: bytes, size: int = 4096) -> bytes:
    """Without the last chunk."""
    pieces = (body[at : at + size] for at in range(0, len(body), size))
    return b"".join(b"%x\r\n%s\r\n" % (len(piece), piece) for piece in pieces)


def redirect(location: str, status: int = 302) -> Reply:
    return Reply(status, headers={"Location": location})


@dataclass(frozen=True)
class File:
    """A step that behaves as a sound file server does: validators and ranges are honoured."""

    body: bytes
    headers: dict[str, str] = field(default_factory=dict)

    @property
    def etag(self) -> str:
        return f'"{hashlib.sha256(self.body).hexdigest()[:16]}"'

    def whole(self) -> Reply:
        return Reply(200, self.body, {"ETag": self.etag} | self.headers)

    def part(self, first: int, end: int | None = None) -> Reply:
        body = self.body[first:end]
        span = f"bytes {first}-{first + len(body) - 1}/{len(self.body)}"
        return Reply(206, body, {"ETag": self.etag, "Content-Range": span})

    def __call__(self, request: Request) -> Reply:
        if request.headers.get("if-match", self.etag) != self.etag:
            return Reply(412)
        if request.headers.get("if-none-match") == self.etag:
            return Reply(304)
        if "range" in request.headers and request.headers.get("if-range") == self.etag:
            return self.part(range_start(request))
        return self.whole()


def range_start(request: Request) -> int:
    return int(request.headers["range"].removeprefix("bytes=").removesuffix("-"))


class Server:
    """One host. A path without a script gets 404."""

    def __init__(self, tls: ssl.SSLContext | None = None) -> None:
        self.requests: list[Request] = []
        self._tls = tls
        self._scripts: dict[str, list[Step]] = {}
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._listener = socket.create_server(("127.0.0.1", 0), backlog=128)
        self.port: int = self._listener.getsockname()[1]
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"
        threading.Thread(target=self._accept, daemon=True).start()

    def serve(self, path: str, *steps: Step) -> str:
        """Each request for the path takes the next step, and the last one repeats. Returns the address."""
        with self._lock:
            self._scripts[path] = list(steps)
        return self.origin + path

    def header_values(self, name: str) -> list[str | None]:
        return [request.headers.get(name) for request in self.requests]

    def close(self) -> None:
        self._closed.set()
        self.stop_listening()

    def stop_listening(self) -> None:
        with contextlib.suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self) -> None:
        with contextlib.suppress(OSError):
            for number in range(1 << 62):
                threading.Thread(target=self._converse, args=(self._listener.accept()[0], number), daemon=True).start()

    def _converse(self, peer: socket.socket, number: int) -> None:
        # The program under test hangs up, and is killed, at any moment.
        with contextlib.suppress(OSError), contextlib.ExitStack() as opened:
            opened.enter_context(peer).setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if self._tls:
                peer = opened.enter_context(self._tls.wrap_socket(peer, server_side=True))
            reader = opened.enter_context(peer.makefile("rb"))
            while request := _read_request(reader, number):
                if not self._send(peer, self._answer(request)):
                    return

    def _answer(self, request: Request) -> Raw:
        with self._lock:
            self.requests.append(request)
            script = self._scripts.get(request.path, [Reply(404)])
            step = script.pop(0) if len(script) > 1 else script[0]
        reply = step(request) if callable(step) else step
        return reply.raw() if isinstance(reply, Reply) else reply

    def _send(self, peer: socket.socket, raw: Raw) -> bool:
        for piece in raw.pieces:
            if self._closed.is_set():
                return False
            peer.sendall(piece)
        if raw.then is Then.RESET:
            peer.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        elif raw.then is Then.STALL:
            self._closed.wait()
        return raw.then is Then.KEEP


def _read_request(reader: BinaryIO, connection: int) -> Request | None:
    words = reader.readline().decode("latin-1").split()
    headers = {}
    while (line := reader.readline().decode("latin-1")) != "\r\n":
        if not line:
            return None
        name, _, value = line.partition(":")
        headers[name.lower()] = value.strip()
    body = reader.read(int(headers.get("content-length", 0)))
    return Request(words[0], words[1], headers, connection, time.time(), body)


@contextlib.contextmanager
def unanswering_port(port: int = 0) -> Iterator[int]:
    """A port whose backlog is full, so that a connection to it is neither made nor refused."""
    with socket.create_server(("127.0.0.1", port), backlog=0) as listener:
        with socket.create_connection(listener.getsockname()):
            yield listener.getsockname()[1]


@contextlib.contextmanager
def refusing_port() -> Iterator[int]:
    """A port that is ours, and on which nothing listens."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]
