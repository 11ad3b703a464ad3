"""The loopback servers that the transfer benchmark pulls from."""

import enum
import hashlib
import http.server
import math
import os
import socket
import subprocess
import threading
import time
from dataclasses import dataclass
from pathlib import Path

KIB = 1024
MIB = 1024 * KIB

# A body is served under any name, so the server's own disk plays no part.
NGINX_SETTINGS = """
load_module /usr/lib/nginx/modules/ngx_http_echo_module.so;
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    log_format sizes '$body_bytes_sent';
    access_log access.log sizes;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
    default_type application/pdf;
    sendfile on;
    keepalive_requests 1000000;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate certificate.pem;
        ssl_certificate_key key.pem;
        ssl_protocols TLSv1.3;
        root bodies;
        location ~ ^/at-once/(\\d+)/ {{ try_files /$1 =404; }}
        location ~ ^/capped/(\\d+)/ {{ limit_rate 8m; try_files /$1 =404; }}
        location ~ ^/delayed/(\\d+)/ {{ set $size $1; echo_sleep 0.05; echo_exec /at-once/$size/; }}
    }}
}}
"""


class Pace(enum.Enum):
    AT_ONCE = "at-once"
    CAPPED = "capped"  # 8 MB/s for each connection.
    DELAYED = "delayed"  # 50 ms before each reply.


@dataclass(frozen=True)
class Work:
    """Files to pull, which all have the same content."""

    urls: list[str]
    sha256: str
    authority: Path | None = None


def write_pdf(path: Path, size: int) -> str:
    """Random bytes that begin and end as a PDF does. Returns their hash."""
    head, tail = b"%PDF-1.7\n", b"\n%%EOF\n"
    block = os.urandom(MIB)
    whole_blocks, rest = divmod(size - len(head) - len(tail), MIB)
    digest = hashlib.sha256()
    with path.open("wb") as file:
        for piece in (head, *[block] * whole_blocks, block[:rest], tail):
            file.write(piece)
            digest.update(piece)
    return digest.hexdigest()


def numbered_urls(folder: str, count: int) -> list[str]:
    return [f"{folder}/RFI-{number}.pdf" for number in range(1, count + 1)]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


class Nginx:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._hashes: dict[int, str] = {}
        self._port = free_port()
        (folder / "bodies").mkdir(parents=True)
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "key.pem"]
        name = ["-subj", "/CN=Benchmark", "-addext", "subjectAltName=IP:127.0.0.1"]
        command = ["openssl", "req", "-x509", "-days", "2", "-out", "certificate.pem", *key, *name]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        settings = NGINX_SETTINGS.format(port=self._port)
        (folder / "nginx.conf").write_text(settings)
        self._process = subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
        while not (folder / "nginx.pid").exists():
            if self._process.poll() is not None:
                raise SystemExit("nginx did not start.")
            time.sleep(0.02)

    def files(self, count: int, size: int, pace: Pace = Pace.AT_ONCE) -> Work:
        urls = numbered_urls(f"https://127.0.0.1:{self._port}/{pace.value}/{size}", count)
        return Work(urls, self._body(size), self._folder / "certificate.pem")

    def take_body_sizes(self) -> list[int]:
        """Of each reply since the last call."""
        log = self._folder / "access.log"
        sizes = [int(line) for line in log.read_text().split()]
        os.truncate(log, 0)
        return sizes

    def close(self) -> None:
        self._process.terminate()
        self._process.wait()

    def _body(self, size: int) -> str:
        if size not in self._hashes:
            self._hashes[size] = write_pdf(self._folder / "bodies" / str(size), size)
        return self._hashes[size]


class QuotaServer(http.server.ThreadingHTTPServer):
    """Takes `limit` requests a window, says so in X-Rate-Limit headers, and refuses the rest, which nginx cannot.

    The windows follow each other without a gap, from the whole second of the first request.
    """

    request_queue_size = 64

    def __init__(self, folder: Path, limit: int, window: int) -> None:
        super().__init__(("127.0.0.1", 0), QuotaHandler)
        self.limit = limit
        self.window = window
        self.refused = 0
        self._sha256 = write_pdf(folder / "quota.pdf", 64 * KIB)
        self.body = (folder / "quota.pdf").read_bytes()
        self._lock = threading.Lock()
        self._first_request_at: float | None = None
        self._used: dict[int, int] = {}
        threading.Thread(target=self.serve_forever).start()

    def files(self, count: int) -> Work:
        return Work(numbered_urls(f"http://127.0.0.1:{self.server_port}", count), self._sha256)

    def spend(self) -> tuple[int, int]:
        """Counts a request. Returns how many are left, which is negative if it is refused, and the time of reset."""
        with self._lock:
            now = time.time()
            self._first_request_at = self._first_request_at or now
            start = math.floor(self._first_request_at)
            number = int(now - start) // self.window
            self._used[number] = self._used.get(number, 0) + 1
            self.refused += self._used[number] > self.limit
            return self.limit - self._used[number], start + (number + 1) * self.window

    def least_seconds(self, requests: int) -> float:
        """From the first request until the window opens that takes the last one."""
        return (requests - 1) // self.limit * self.window - (self._first_request_at or 0) % 1

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class QuotaHandler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: QuotaServer

    def do_GET(self) -> None:
        left, reset = self.server.spend()
        body = self.server.body if left >= 0 else b""
        self.send_response_only(200 if left >= 0 else 429)
        self.send_header("Date", self.date_time_string())
        self.send_header("Content-Length", str(len(body)))
        self.send_header("X-Rate-Limit-Limit", str(self.server.limit))
        self.send_header("X-Rate-Limit-Remaining", str(max(left, 0)))
        self.send_header("X-Rate-Limit-Reset", str(reset))
        self.end_headers()
        self.wfile.write(body)
