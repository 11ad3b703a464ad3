#!/usr/bin/env python3
"""Kills pulldesk-cli again and again while it pulls from a faulty server, then checks every document.

Usage: PULLDESK_CLI=build/bin/pulldesk-cli tests/soak.py [--documents N] [--kills N] [--fault-rate R] [--seed N]

Every fifth document gets a second version halfway, so that kills also meet the move to Superseded/. Every fortieth
is large and slow enough to be split, and its second version takes the place of a draft that is being downloaded.
"""

import argparse
import functools
import gzip
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

sys.dont_write_bytecode = True

from cli.support.line import Line  # noqa: E402
from cli.support.program import Program, wait_until  # noqa: E402
from cli.support.samples import digest, drawing  # noqa: E402
from cli.support.server import File, Framing, Raw, Reply, Request, Server, Then  # noqa: E402

HOSTS = 4
REVISED_EVERY = 5
RANGES = {"Accept-Ranges": "bytes"}


def is_split(number: int) -> bool:
    return number % 40 == 10


@functools.lru_cache(maxsize=16)
def content(number: int, version: int) -> bytes:
    """Some are large enough to be resumed after a kill."""
    if is_split(number):
        return drawing(f"{number}.{version}", 6_000_000)
    return drawing(f"{number}.{version}", 2_000_000 if number % 50 == 0 else 5_000 + number * 37 % 60_000)


class Vendor:
    def __init__(self, documents: int, fault_rate: float, seed: int) -> None:
        self.versions = [1] * documents
        self.replies: Counter[str] = Counter()
        self._fault_rate = fault_rate
        self._random = random.Random(seed)
        self.segments = 0
        self.changes_midway = 0
        self._lines = {number: Line(2_000_000) for number in range(documents) if is_split(number)}
        self._drafted: set[int] = set()
        servers = [Server() for _ in range(HOSTS)]
        # A host that is throttling gets no segments, so each large file has its own.
        hosts = [Server() if is_split(n) else servers[n % HOSTS] for n in range(documents)]
        self.urls = [host.serve(f"/{n}.dwg", self._answer) for n, host in enumerate(hosts)]

    def _answer(self, request: Request) -> Reply | Raw:
        number = int(Path(request.path).stem)
        if not is_split(number):
            return self._reply(number, request)
        line = self._lines[number]
        if self.versions[number] == 2 and number not in self._drafted:
            self._drafted.add(number)
            return line.carry(File(content(number, 0), RANGES).whole().cut(2_000_000))
        reply = self._reply(number, request)
        if isinstance(reply, Raw) or reply.framing is not Framing.LENGTH:
            return reply
        self.segments += reply.status == 206 and line.open > 0
        self.changes_midway += request.headers.get("if-range") == File(content(number, 0)).etag
        return line.carry(reply)

    def _reply(self, number: int, request: Request) -> Reply | Raw:
        file = File(content(number, self.versions[number]), RANGES)
        sound = file(request)
        if self._random.random() >= self._fault_rate:
            self.replies[str(sound.status)] += 1
            return sound
        half = len(file.body) // 2
        faults: dict[str, Reply | Raw] = {
            "500": Reply(500),
            "503": Reply(503),
            "429": Reply(429),
            "reset": Raw(then=Then.RESET),
            "cut": file.whole().cut(half),
            "cut chunks": replace(file.whole(), framing=Framing.CHUNKS).cut(half),
            "cut gzip": Reply(200, gzip.compress(file.body, 0)[:half], {"Content-Encoding": "gzip"}),
            "corrupt": Reply(200, file.body[::-1], {"Content-MD5": digest("md5", file.body)}),
            "wrong part": File(content(number, 0)).part(half),
        }
        name = self._random.choice(list(faults))
        self.replies[name] += 1
        return faults[name]


class Soak:
    def __init__(self, scratch: Path, options: argparse.Namespace) -> None:
        self.cli = Program(scratch / "data")
        self.vendor = Vendor(options.documents, options.fault_rate, options.seed)
        self.kills = 0
        self.kills_with_islands = 0
        self.left_after_kills = 0
        self._longest_delay = 0.3
        self._random = random.Random(options.seed)
        self._sound_files: set[tuple[str, int]] = set()
        register = scratch / "register.csv"
        register.write_text("URL\n" + "\n".join(self.vendor.urls))
        self.cli.json("policy", "all", "--max-attempts", 10, "--base-delay", 0.01, "--max-backoff", 0.1)
        added = self.cli.json("import", register, "--type", "DRAWING_SET", "--project", "Soak")["documents"]
        ids = {document["url"]: document["id"] for document in added}
        self.ids: list[int] = [ids[url] for url in self.vendor.urls]

    def pull_under_fire(self, numbers: range, kills: int) -> None:
        """Each run is given its share of the documents, so that every kill meets work in flight."""
        start = 0
        for kill in range(1, kills + 1):
            end = max(start + 1, len(numbers) * kill // kills)
            self._kill_during(numbers[start:end])
            start = end
            self._check_names()
        self._drain()

    def _drain(self) -> None:
        """Nothing is asked for again, so a pull that a kill has lost stays lost."""
        engine = self.cli.start("run")
        left = self._pulls_left()
        self.left_after_kills += left
        while left > 0:
            wait_until(lambda: self._pulls_left() < left, "the queue moves")
            left = self._pulls_left()
        engine.terminate()
        self.cli.finish(engine)

    def _pulls_left(self) -> int:
        status = self.cli.json("status")
        return int(status["queued"] + status["running"] + status["waiting"])

    def _kill_during(self, numbers: range) -> None:
        """The delay adapts to the length of a run, so that kills fall on its every part, the commit included."""
        while True:
            pull = self.cli.start("pull", *(self.ids[number] for number in numbers))
            wait_until(lambda: self._runs_the_engine(pull.pid) or pull.poll() is not None, "its work is queued")
            # Chance alone would seldom wait for a large file's segments.
            if any(map(is_split, numbers)) and self._random.random() < 0.75:
                patience = time.monotonic() + 2
                wait_until(lambda: self._has_islands() or time.monotonic() > patience, "a file is split")
            time.sleep(self._random.uniform(0, self._longest_delay))
            pull.kill()
            done = self.cli.finish(pull)
            if done.returncode == -signal.SIGKILL:
                self.kills += 1
                self.kills_with_islands += self._has_islands()
                self._longest_delay *= 1.05
                return
            if done.returncode != 0:
                raise AssertionError(f"A pull exited with {done.returncode}: {done.stdout}{done.stderr}")
            self._longest_delay *= 0.7

    def _has_islands(self) -> bool:
        try:
            return any("islands" in path.read_text() for path in self.cli.working_files("*.checkpoint.tmp"))
        except FileNotFoundError:
            return False

    def _runs_the_engine(self, process: int) -> bool:
        try:
            return (self.cli.data / "engine.lock").read_text().startswith(f"{process}\n")
        except FileNotFoundError:
            return False

    def _check_names(self) -> None:
        """Straight after a kill, each file that bears a name is a whole version of that document."""
        for path in (self.cli.archive / "Soak").rglob("*.dwg"):
            if (seen := (str(path), path.stat().st_ino)) not in self._sound_files:
                number = int(path.stem.split()[0])
                if path.read_bytes() not in (content(number, 1), content(number, 2)):
                    raise AssertionError(f"{path} is wrong after kill {self.kills}.")
                self._sound_files.add(seen)

    def count_faults(self) -> dict[str, int]:
        stored = self.cli.stored()
        faults = {"lost": 0, "duplicated": 0, "wrong": 0}
        for number, document in enumerate(self.ids):
            expected = [content(number, version + 1) for version in range(self.vendor.versions[number])]
            found = stored.get(document, [])
            faults["lost"] += sum(each not in found for each in expected)
            faults["duplicated"] += len(found) - len(set(found))
            faults["wrong"] += sum(each not in expected for each in found)
        return faults | {
            "dead letters": len(self.cli.json("dead-letters")),
            "working files left": len(self.cli.working_files()),
        }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--documents", type=int, default=2000)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--fault-rate", type=float, default=0.2)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not 2 <= options.kills <= options.documents or not 0 <= options.fault_rate < 1:
        parser.error("--kills must be from 2 to the number of documents, and --fault-rate from 0 to below 1.")

    started = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="pulldesk-soak-") as scratch:
        soak = Soak(Path(scratch), options)
        try:
            later_kills = max(1, options.kills // (REVISED_EVERY + 1))
            soak.pull_under_fire(range(options.documents), options.kills - later_kills)
            revised = range(0, options.documents, REVISED_EVERY)
            for number in revised:
                soak.vendor.versions[number] = 2
            soak.pull_under_fire(revised, later_kills)
            faults = soak.count_faults()
        finally:
            soak.cli.close()

    seconds = time.monotonic() - started
    print(f"{options.documents} documents, {sum(soak.vendor.versions)} versions, {soak.kills} kills, {seconds:.0f} s")
    print(f"{soak.left_after_kills} pulls were left for a run without kills")
    print("Replies:", ", ".join(f"{name} x{count}" for name, count in soak.vendor.replies.most_common()))
    print(f"{soak.vendor.segments} segments, {soak.vendor.changes_midway} changes in mid-file, ", end="")
    print(f"{soak.kills_with_islands} kills that left a split file")
    print(", ".join(f"{count} {name}" for name, count in faults.items()))
    nothing_was_split = any(map(is_split, range(options.documents))) and soak.vendor.segments == 0
    return 1 if any(faults.values()) or nothing_was_split else 0


if __name__ == "__main__":
    sys.exit(main())
