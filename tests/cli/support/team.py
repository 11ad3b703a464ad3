"""Workstations that share a PostgreSQL database and an archive."""

import itertools
import signal
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path

from .postgres import Postgres
from .program import PATIENCE, Program, wait_until
from .samples import pdf
from .server import File, Server

# What docs/teams.md promises, in seconds.
LONGEST_TAKEOVER = 30


def ask_until(condition: Callable[[], object], what: str) -> float:
    """For a condition that starts a program, and so is asked rarely. Returns the seconds that it took."""
    started = time.monotonic()
    while not condition():
        if time.monotonic() - started > PATIENCE:
            raise AssertionError(f"Gave up waiting until {what}.")
        time.sleep(0.4)
    return time.monotonic() - started


class Workstation(Program):
    def __init__(self, scratch: Path, person: str) -> None:
        super().__init__(scratch / person)
        self.person = person
        self.archive = scratch / "share"
        self.environment["USER"] = person

    def use_archive(self) -> None:
        self.archive.mkdir(exist_ok=True)
        self.json("config", "archive-dir", self.archive)

    def with_password(self, password: str, *arguments: object) -> "subprocess.CompletedProcess[str]":
        return self.finish(self.start(*arguments, "--password-stdin"), password + "\n")

    def puller(self) -> str | None:
        puller = self.json("team", "status")["puller"]
        return str(puller["person"]) if puller else None

    def online(self) -> list[str]:
        return sorted(member["person"] for member in self.json("team", "status")["members"] if member["online"])

    def queue(self, documents: list[int], has_begun: Callable[[], object]) -> None:
        """Asks the puller for these, and returns as soon as it has begun, or after 3 s if they are held."""
        pull = self.start("pull", *documents, "--max-wait", 3)
        wait_until(lambda: has_begun() or pull.poll() is not None, "the pulls begin")
        pull.kill()
        if (done := self.finish(pull)).returncode not in (-signal.SIGKILL, 0, 3):
            raise AssertionError(f"A pull gave {done.returncode}: {done.stdout}{done.stderr}")

    def pulls_left(self) -> int:
        status = self.json("status")
        return int(status["queued"] + status["running"] + status["waiting"])


class TeamCase(unittest.TestCase):
    """A server for the class, and for each test an empty database, a vendor, and Alex with an archive."""

    postgres: Postgres
    maxDiff = None
    _numbers = itertools.count(1)

    @classmethod
    def setUpClass(cls) -> None:
        cls.postgres = Postgres()
        cls.addClassCleanup(cls.postgres.close)

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="pulldesk-test-")
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name).resolve()
        self.database = f"team{next(self._numbers)}"
        self.url = self.postgres.new_database(self.database)
        self.server = Server()
        self.addCleanup(self.server.close)
        self.alex = self.new_workstation("alex")
        self.alex.use_archive()

    def new_workstation(self, person: str) -> Workstation:
        workstation = Workstation(self.scratch, person)
        self.addCleanup(workstation.close)
        return workstation

    def found_team(self) -> Workstation:
        """Alex creates it. Returns Sam, who has joined."""
        self.alex.json("team", "create", self.url)
        sam = self.new_workstation("sam")
        sam.json("team", "join", self.url)
        return sam

    def track(self, workstation: Program, name: str, *options: object) -> int:
        """A document whose content is `pdf(name)`."""
        return workstation.add(self.server.serve(f"/{name}.pdf", File(pdf(name))), *options)

    def make_history(self) -> None:
        """Alex gets a stored document and a dead letter with a note, after a gap in the ids."""
        self.alex.json("remove", self.track(self.alex, "removed"))
        self.track(self.alex, "stored")
        self.alex.add(f"{self.server.origin}/missing.pdf")
        self.alex.json("pull", status=1)
        self.alex.json("note", 1, "Chased by phone")

    def records(self, workstation: Program) -> list[object]:
        return [workstation.json(command) for command in ("documents", "revisions", "events", "history")]

    def dump(self, database: str | None = None) -> str:
        lines = self.postgres.run("pg_dump", database or self.database).splitlines()
        # These hold a key that is new in each dump.
        return "\n".join(line for line in lines if not line.startswith(("\\restrict", "\\unrestrict")))

    def stop_server(self) -> None:
        self.postgres.stop()
        self.addCleanup(lambda: self.postgres.process.poll() is None or self.postgres.start())

    def assert_refused(self, done: "subprocess.CompletedProcess[str]", words: str) -> None:
        self.assertEqual(done.returncode, 2, done.stdout + done.stderr)
        self.assertIn(words, done.stderr)
