"""A copy of the released fixture, put where and when its data expects to be.

The fixture's addresses are in its database and in hashes made of them, so they cannot be given another port. They name
hosts under .localhost instead, and one scripted server stands in for all of them as the program's proxy.
"""

import json
import re
import shutil
import time
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from support.faults import Faults
from support.program import Program
from support.server import File, Reply, Request, Server

FIXTURE = Path(__file__).resolve().parent / "fixture"
ENVIRONMENT = {"USER": "alex", "TZ": "UTC", "APP_SECRET": "made-up-client-secret"}
TIME = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+Z")


def load(name: str) -> Any:
    return json.loads((FIXTURE / name).read_text(encoding="utf-8"))


def made_at() -> datetime:
    return datetime.fromisoformat(load("made.json")["at"])


class Vendors(Server):
    """Serves what the vendors had when the fixture was finished, and notes each document that it sends."""

    def __init__(self, served: dict[str, str]) -> None:
        super().__init__()
        self.sent: dict[str, list[int]] = {}
        for url, text in served.items():
            self.publish(url, text.encode())

    def publish(self, url: str, body: bytes) -> None:
        def answer(request: Request) -> Reply:
            reply = File(body)(request)
            if reply.body and url.endswith(".pdf"):
                self.sent.setdefault(url.rpartition("/")[2], []).append(len(reply.body))
            return reply

        self.serve(url, answer)


@dataclass(frozen=True)
class Question:
    """A command, asked of a fresh copy after those `before` it."""

    command: list[str]
    before: list[list[str]] = field(default_factory=list)
    stdin: str = ""
    writes: str = ""  # A JSON file that is part of the answer.


class Scene:
    """The program on a data folder in `scratch`, with its clock set to `later` after the fixture was made."""

    def __init__(self, scratch: Path, later: timedelta = timedelta(minutes=1)) -> None:
        self.scratch = scratch
        self.vendors = Vendors(load("served.json"))
        self.cli = Program(scratch / "data")
        self.faults = Faults(scratch)
        shift = round((made_at() + later).timestamp() - time.time())
        self.cli.environment |= ENVIRONMENT | self.faults.clock_shifted_by(shift)

    def close(self) -> None:
        self.cli.close()
        self.vendors.close()

    def copy_data_folder(self) -> None:
        """As from a checkout, every file has a new time."""
        shutil.copytree(FIXTURE / "data", self.cli.data, copy_function=shutil.copyfile)
        (self.cli.data / "secrets.json").chmod(0o600)

    def connect(self) -> None:
        self.cli.json("config", "proxy", self.vendors.origin)

    def ask(self, question: Question) -> dict[str, Any]:
        """The exit status and the JSON, with a placeholder for whatever differs from run to run."""
        for command in question.before:
            self.cli.json(*self._filled(command))
        done = self.cli.finish(self.cli.start("--json", *self._filled(question.command)), question.stdin)
        if not done.stdout:
            raise AssertionError(f"{question.command} gave {done.returncode}: {done.stderr}")
        answer = {"status": done.returncode, "json": self._parse(done.stdout)}
        if question.writes:
            answer["file"] = self._parse((self.scratch / question.writes).read_text(encoding="utf-8"))
        return answer

    def _places(self) -> dict[str, str]:
        return {"<scratch>": str(self.scratch), "<fixture>": str(FIXTURE), "<proxy>": self.vendors.origin}

    def _filled(self, command: list[str]) -> list[str]:
        return [re.sub(r"<\w+>", lambda name: self._places()[name[0]], word) for word in command]

    def _parse(self, text: str) -> Any:
        for name, value in self._places().items():
            text = text.replace(value, name)
        text = re.sub(r"replaced-[\d-]+\.db", "replaced-<time>.db", text)
        # A time that the fixture holds must stay as it is. Any other was made just now.
        stored = set(load("made.json")["times"])
        return json.loads(TIME.sub(lambda found: found[0] if found[0] in stored else "<new time>", text))
