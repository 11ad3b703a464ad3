#!/usr/bin/env python3
"""Three workstations pull for a team from faulty vendors, while they, their cables and the server are disturbed.

Usage: PULLDESK_CLI=build/bin/pulldesk-cli tests/team_soak.py [--documents N] [--disturbances N] [--seed N]

The documents, their second versions and the vendors' faults are those of soak.py. Now and then a vendor also asks for
a wait that is longer than a takeover, and the puller is then put out of action: its successor must keep that wait.
"""

import argparse
import contextlib
import itertools
import json
import random
import signal
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

sys.dont_write_bytecode = True

from cli.support.cable import Cable  # noqa: E402
from cli.support.postgres import Postgres  # noqa: E402
from cli.support.program import Record, wait_until  # noqa: E402
from cli.support.server import Raw, Reply, Request  # noqa: E402
from cli.support.team import LONGEST_TAKEOVER, Workstation, ask_until  # noqa: E402
from soak import REVISED_EVERY, Soak, Vendor, is_split  # noqa: E402

PEOPLE = ["alex", "kim", "sam"]
FAULT_RATE = 0.2
WAIT = 20
WAIT_EVERY = 8
# Requests that were already on their way arrive within this many seconds of a 429.
GRACE = 1
# How many of each are in a deck. The slow ones are few, as each takes 17 seconds.
KINDS = {
    "kill": 3,
    "kill and quick restart": 3,
    "short stop": 4,
    "long stop": 1,
    "cut": 3,
    "short stall": 3,
    "long stall": 1,
    "server restart": 1,
    "server crash": 1,
}
KINDS_IN_A_WAIT = ["kill", "long stop", "cut", "server crash", "long stall", "server restart"]


@dataclass(frozen=True)
class Wait:
    host: str
    start: float

    def covers(self, moment: float) -> bool:
        return self.start + GRACE < moment < self.start + WAIT


class StrictVendor(Vendor):
    """Slow enough for a disturbance to meet open requests, and it notes those that come during a wait."""

    def __init__(self, documents: int, seed: int) -> None:
        self.waits: list[Wait] = []
        self.violations: list[str] = []
        self.asked: list[str] = []
        self.open_requests = 0
        self.to_refuse: int | None = None
        self._lock = threading.Lock()
        super().__init__(documents, FAULT_RATE, seed)

    def _answer(self, request: Request) -> Reply | Raw:
        host = request.headers["host"]
        with self._lock:
            self.asked.append(request.path)
            for wait in self.waits:
                if wait.host == host and wait.covers(request.at):
                    self.violations.append(f"{request.path} came {request.at - wait.start:.3f} s into a wait.")
            if request.path == f"/{self.to_refuse}.dwg":
                self.waits.append(Wait(host, time.time()))
                self.to_refuse = None
                return Reply(429, headers={"Retry-After": str(WAIT)})
            self.open_requests += 1
        time.sleep(self._random.uniform(0.1, 0.6))
        with self._lock:
            self.open_requests -= 1
        return super()._answer(request)


class Member(Workstation):
    def __init__(self, scratch: Path, person: str, postgres: Postgres) -> None:
        super().__init__(scratch, person)
        self.cable = Cable(postgres.port)
        self.url = postgres.url("team", port=self.cable.port)

    def switch_on(self) -> None:
        self.engine = self.start("run", "--json")

    def kill(self) -> None:
        self.engine.kill()
        self.finish(self.engine)

    def sleep(self) -> None:
        self.engine.send_signal(signal.SIGSTOP)

    def wake(self) -> None:
        self.engine.send_signal(signal.SIGCONT)

    def look(self) -> list[Record]:
        """The members, or none while the server is out of reach."""
        done = self.run("--json", "team", "status")
        return list(json.loads(done.stdout)["members"]) if done.returncode == 0 else []

    def close(self) -> None:
        super().close()
        self.cable.close()


class TeamSoak(Soak):
    """It takes only the checks of the archive from Soak, which has one workstation and another vendor."""

    vendor: StrictVendor
    cli: Member

    def __init__(self, scratch: Path, postgres: Postgres, options: argparse.Namespace) -> None:
        self.postgres = postgres
        self.vendor = StrictVendor(options.documents, options.seed)
        self.members = {person: Member(scratch, person, postgres) for person in PEOPLE}
        self.cli = self.members[PEOPLE[0]]
        self.kinds: Counter[str] = Counter()
        self.at_standby = 0
        self.with_open_requests = 0
        self.takeovers: list[float] = []
        self.takeovers_in_waits = 0
        self._random = random.Random(options.seed)
        self._deck = self._deal()
        self._kinds_in_a_wait = itertools.cycle(KINDS_IN_A_WAIT)
        self._sound_files = set()

    def set_up(self, register: Path) -> None:
        register.write_text("URL\n" + "\n".join(self.vendor.urls))
        self.postgres.new_database("team")
        self.cli.use_archive()
        for member in self.members.values():
            member.json("team", "create" if member is self.cli else "join", member.url)
        self.cli.json("policy", "all", "--max-attempts", 10, "--base-delay", 0.01, "--max-backoff", 0.1)
        added = self.cli.json("import", register, "--type", "DRAWING_SET", "--project", "Soak")["documents"]
        ids = {document["url"]: document["id"] for document in added}
        self.ids = [ids[url] for url in self.vendor.urls]
        for member in self.members.values():
            member.switch_on()

    def pull_disturbed(self, numbers: range, disturbances: int) -> None:
        """Each disturbance is given its share of the documents, so that it meets work in flight."""
        for turn in range(disturbances):
            share = list(numbers[len(numbers) * turn // disturbances : len(numbers) * (turn + 1) // disturbances])
            puller = self._settle()
            with_wait = self.kinds.total() % WAIT_EVERY == 0
            if with_wait:
                self._begin_wait(share)
            self._queue(share)
            time.sleep(self._random.uniform(0, 0.6))
            if with_wait:
                self._disturb(next(self._kinds_in_a_wait), puller, puller)
            else:
                victim = puller if self._random.random() < 0.75 else self._random.choice(PEOPLE)
                self._disturb(next(self._deck), victim, puller)
            self.kills = self.kinds.total()
            self._check_names()
        self._drain()

    def _deal(self) -> Iterator[str]:
        deck = list(Counter(KINDS).elements())
        while True:
            yield from self._random.sample(deck, len(deck))

    def _settle(self) -> str:
        """Waits until all three run and one pulls, and names that one."""
        pullers: list[str] = []

        def is_settled() -> bool:
            for member in self.members.values():
                if member.engine.poll() is not None:
                    raise AssertionError(f"{member.person} has ended: {member.finish(member.engine)}")
            online = [member for member in self.cli.look() if member["online"]]
            pullers[:] = [member["person"] for member in online if member["puller"]]
            return len(online) == len(PEOPLE) and bool(pullers)

        ask_until(is_settled, "all run, and one pulls")
        (puller,) = pullers
        return puller

    def _queue(self, numbers: list[int]) -> None:
        paths, seen = {f"/{number}.dwg" for number in numbers}, len(self.vendor.asked)
        self.cli.queue([self.ids[number] for number in numbers], lambda: paths.intersection(self.vendor.asked[seen:]))

    def _begin_wait(self, share: list[int]) -> None:
        """A wait that was never written down cannot be known, so nothing is disturbed until its hold shows."""
        number = next(number for number in share if not is_split(number))
        share.remove(number)
        self.vendor.to_refuse = number
        self._queue([number])
        wait_until(lambda: self.vendor.to_refuse is None, "the vendor asks for a wait")
        wait = self.vendor.waits[-1]

        def is_its_hold(hold: Record) -> bool:
            if not (hold["scope"].endswith(wait.host) and hold["cause"] == "throttled"):
                return False
            return datetime.fromisoformat(hold["until"].replace("Z", "+00:00")).timestamp() > wait.start + WAIT / 2

        ask_until(lambda: any(map(is_its_hold, self.cli.json("status")["holds"])), "the wait is written down")

    def _disturb(self, kind: str, person: str, puller: str) -> None:
        victim = self.members[person]
        self.kinds[kind] += 1
        self.with_open_requests += self.vendor.open_requests > 0
        if kind.startswith("server"):
            self.postgres.stop(crash=kind == "server crash")
            self.postgres.start()
            return self._time_takeover(victim, puller, may_be_the_same=True)

        ways: dict[str, tuple[Callable[[], None], Callable[[], None]]] = {
            "kill": (victim.kill, victim.switch_on),
            "stop": (victim.sleep, victim.wake),
            "cut": (victim.cable.cut, victim.cable.mend),
            "stall": (victim.cable.stall, victim.cable.mend),
        }
        harm, mend = next(way for name, way in ways.items() if name in kind)
        witness = next(member for member in self.members.values() if member is not victim)
        self.at_standby += person != puller
        harm()
        if person == puller and kind == "kill and quick restart":
            mend()
            return self._time_takeover(witness, puller, may_be_the_same=True)
        if person == puller and not kind.startswith("short"):
            self._time_takeover(witness, puller, may_be_the_same=False)
        else:
            # Some outlast the lease, which is four seconds.
            time.sleep(self._random.uniform(0.2, 6 if person == puller else 2))
        mend()

    def _time_takeover(self, witness: Member, former: str, may_be_the_same: bool) -> None:
        pullers: list[str] = []

        def has_successor() -> bool:
            pullers[:] = [member["person"] for member in witness.look() if member["puller"]]
            return bool(pullers) and (may_be_the_same or pullers != [former])

        self.takeovers.append(ask_until(has_successor, f"somebody takes over from {former}"))
        self.takeovers_in_waits += pullers != [former] and any(wait.covers(time.time()) for wait in self.vendor.waits)

    def _drain(self) -> None:
        """Nothing is asked for again, so a pull that a disturbance has lost stays lost."""
        self._settle()
        while left := self.cli.pulls_left():
            ask_until(lambda: self.cli.pulls_left() < left, "the queue moves")

    def switch_off(self) -> None:
        for member in self.members.values():
            member.engine.terminate()
        for member in self.members.values():
            if (done := member.finish(member.engine)).returncode != 0:
                raise AssertionError(f"{member.person} did not stop cleanly: {done}")


def report(soak: TeamSoak, faults: dict[str, int], seconds: float) -> None:
    def counts(counter: Counter[str]) -> str:
        return ", ".join(f"{name} x{count}" for name, count in counter.most_common())

    vendor = soak.vendor
    print(f"{len(soak.ids)} documents, {sum(vendor.versions)} versions, {seconds:.0f} s")
    print(f"{soak.kinds.total()} disturbances: {counts(soak.kinds)}")
    print(f"{soak.with_open_requests} met open requests, and {soak.at_standby} hit a workstation that stood by")
    print(f"{len(soak.takeovers)} takeovers, the longest in {max(soak.takeovers):.1f} s")
    print(f"{len(vendor.waits)} waits of {WAIT} s, with {soak.takeovers_in_waits} takeovers inside them")
    print("Replies:", counts(vendor.replies))
    print(*vendor.violations, ", ".join(f"{count} {name}" for name, count in faults.items()), sep="\n")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--documents", type=int, default=2000)
    parser.add_argument("--disturbances", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not 2 <= options.disturbances <= options.documents // 10:
        parser.error("--disturbances must be from 2 to a tenth of the number of documents.")

    started = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="pulldesk-soak-") as scratch, contextlib.ExitStack() as opened:
        postgres = opened.enter_context(contextlib.closing(Postgres()))
        soak = TeamSoak(Path(scratch), postgres, options)
        for member in soak.members.values():
            opened.callback(member.close)
        try:
            soak.set_up(Path(scratch, "register.csv"))
            later = max(1, options.disturbances // (REVISED_EVERY + 1))
            soak.pull_disturbed(range(options.documents), options.disturbances - later)
            revised = range(0, options.documents, REVISED_EVERY)
            for number in revised:
                soak.vendor.versions[number] = 2
            soak.pull_disturbed(revised, later)
            soak.switch_off()
            faults = soak.count_faults() | {"requests inside a wait": len(soak.vendor.violations)}
        except AssertionError:
            for member in soak.members.values():
                print(f"The end of {member.person}'s log:", *member.log().splitlines()[-20:], sep="\n")
            raise

    report(soak, faults, time.monotonic() - started)
    return 1 if any(faults.values()) or max(soak.takeovers) > LONGEST_TAKEOVER or not soak.takeovers_in_waits else 0


if __name__ == "__main__":
    sys.exit(main())
