"""Debian's PostgreSQL on a free loopback port, with its files in a scratch folder."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

from .program import wait_until

ADMINISTRATOR = "administrator"


def find_programs() -> Path:
    """PULLDESK_POSTGRES names the folder of another release's programs."""
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda folder: float(folder.parent.name))
    if chosen := os.environ.get("PULLDESK_POSTGRES"):
        return Path(chosen)
    if not folders:
        raise SystemExit("PostgreSQL is not installed. tests/run.sh installs it.")
    return folders[-1]


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Postgres:
    """Its administrator needs no password, and every other role does. It does not wait for the disk unless `durable`."""

    def __init__(self, *settings: str, durable: bool = False, environment: dict[str, str] | None = None) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="pulldesk-postgres-"))
        self.port = free_port()
        self._programs = find_programs()
        self._settings = [*settings, f"fsync={durable}", f"full_page_writes={durable}"]
        self._environment = {"LC_ALL": "C.UTF-8"} | (environment or {})
        # The server refuses to run as root.
        self._owner = pwd.getpwnam("nobody") if os.geteuid() == 0 else None
        self._give(self.folder)
        made = self._spawn("initdb", "--no-sync", "--encoding=UTF8", f"--username={ADMINISTRATOR}", "--auth=trust")
        if made.wait() != 0:
            raise AssertionError(self.log())
        rules = f"host all {ADMINISTRATOR} 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n"
        (self.folder / "data/pg_hba.conf").write_text(rules)
        self.start()

    def _give(self, path: Path) -> None:
        if self._owner:
            os.chown(path, self._owner.pw_uid, self._owner.pw_gid)

    def _spawn(self, program: str, *arguments: str) -> "subprocess.Popen[bytes]":
        with (self.folder / "log").open("ab") as log:
            return subprocess.Popen(
                [self._programs / program, "-D", self.folder / "data", *arguments],
                cwd=self.folder,
                env=self._environment,
                stdout=log,
                stderr=log,
                user=self._owner and self._owner.pw_uid,
                group=self._owner and self._owner.pw_gid,
            )

    def start(self) -> None:
        settings = ["listen_addresses=127.0.0.1", f"port={self.port}", "unix_socket_directories=", *self._settings]
        self.process = self._spawn("postgres", *(f"--{setting}" for setting in settings))
        wait_until(lambda: self.process.poll() is not None or self._is_ready(), "PostgreSQL is ready")
        if self.process.poll() is not None:
            raise AssertionError(self.log())

    def _is_ready(self) -> bool:
        try:
            lines = (self.folder / "data/postmaster.pid").read_text().split()
        except FileNotFoundError:
            return False
        return lines[:1] == [str(self.process.pid)] and "ready" in lines

    def stop(self, crash: bool = False) -> None:
        self.process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
        self.process.wait()

    def use_tls(self, certificate: Path, key: Path) -> None:
        self.stop()
        for source, name in ((certificate, "server.crt"), (key, "server.key")):
            copy = Path(shutil.copyfile(source, self.folder / "data" / name))
            copy.chmod(0o600)
            self._give(copy)
        self._settings.append("ssl=on")
        self.start()

    def close(self) -> None:
        self.stop(crash=True)
        shutil.rmtree(self.folder)

    def log(self) -> str:
        return (self.folder / "log").read_text(errors="replace")

    def url(self, database: str, role: str = ADMINISTRATOR, port: int | None = None) -> str:
        return f"postgresql://{role}@127.0.0.1:{port or self.port}/{database}"

    def run(self, program: str, database: str, *arguments: str, text: str = "") -> str:
        command = [str(self._programs / program), *arguments, f"--dbname={self.url(database)}"]
        done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", env={"LC_ALL": "C.UTF-8"})
        if done.returncode != 0:
            raise AssertionError(done.stderr)
        return done.stdout.strip()

    def sql(self, statements: str, database: str = "postgres") -> str:
        return self.run("psql", database, "-X", "-q", "-A", "-t", "-v", "ON_ERROR_STOP=1", text=statements)

    def new_database(self, name: str) -> str:
        self.sql(f"CREATE DATABASE {name}")
        return self.url(name)
