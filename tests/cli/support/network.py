"""A private certificate authority, made by openssl, a real proxy and a real web server."""

import contextlib
import shutil
import socket
import ssl
import subprocess
from pathlib import Path

from .program import wait_until
from .server import refusing_port


class Authority:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.certificate = self._make("authority")

    def issue(self, name: str = "IP:127.0.0.1") -> ssl.SSLContext:
        """What a server needs to go by this name."""
        signer = ["-CA", "authority.pem", "-CAkey", "authority.key"]
        extensions = ["-addext", f"subjectAltName={name}", "-addext", "basicConstraints=critical,CA:FALSE"]
        certificate = self._make("server", *signer, *extensions)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate, certificate.with_suffix(".key"))
        return context

    def _make(self, stem: str, *options: str) -> Path:
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", f"{stem}.key"]
        command = ["openssl", "req", "-x509", "-days", "2", "-subj", f"/CN=Test {stem}", "-out", f"{stem}.pem"]
        subprocess.run([*command, *key, *options], cwd=self._folder, check=True, capture_output=True)
        return self._folder / f"{stem}.pem"


class Proxy:
    """tinyproxy on loopback."""

    def __init__(self, folder: Path, user: str = "", password: str = "") -> None:
        with refusing_port() as port:
            self.port = port
        self.address = f"127.0.0.1:{self.port}"
        self._log = folder / f"proxy-{self.port}.log"
        settings = [f"Port {self.port}", "Listen 127.0.0.1", "LogLevel Connect", f'LogFile "{self._log}"']
        if user:
            settings.append(f"BasicAuth {user} {password}")
        path = self._log.with_suffix(".conf")
        path.write_text("\n".join(settings) + "\n")
        self._process = subprocess.Popen(["tinyproxy", "-d", "-c", path], stdout=subprocess.DEVNULL)
        wait_until(self._listens, "the proxy listens")

    def requests(self) -> list[str]:
        """The request lines that it has seen."""
        return [line.rpartition("): ")[2] for line in self._log.read_text().splitlines() if "Request (" in line]

    def close(self) -> None:
        self._process.kill()
        self._process.wait()

    def _listens(self) -> bool:
        with contextlib.suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False


class Nginx:
    """nginx on loopback, over HTTPS, with the certificate that an authority in `folder` has issued last."""

    def __init__(self, folder: Path, directives: str) -> None:
        with refusing_port() as port:
            self._port = port
        self._root = folder / "site"
        self._root.mkdir()
        scratch = " ".join(f"{kind}_temp_path temp;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        tls = f"listen 127.0.0.1:{port} ssl; ssl_certificate server.pem; ssl_certificate_key server.key;"
        (folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}\n"
            f"http {{ access_log off; {scratch} server {{ {tls} root site; {directives} }} }}\n"
        )
        program = shutil.which("nginx") or "/usr/sbin/nginx"
        self._process = subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
        wait_until((folder / "nginx.pid").exists, "nginx listens")

    def serve(self, name: str, body: bytes) -> str:
        (self._root / name).write_bytes(body)
        return f"https://127.0.0.1:{self._port}/{name}"

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
