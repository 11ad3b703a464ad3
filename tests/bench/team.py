"""Times a team on a loopback PostgreSQL that waits for its disk, and prints Markdown tables."""

import argparse
import contextlib
import json
import os
import shutil
import signal
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from contenders import Cost, Pulldesk, environment
from servers import KIB, Nginx, Work
from transfers import describe, print_row

sys.path.append(str(Path(__file__).resolve().parents[1]))

from cli.support.cable import Cable  # noqa: E402
from cli.support.postgres import Postgres  # noqa: E402

PARTS = ("small", "pages", "idle")
SMALL_MUST = 1.5
IDLE_MUST = 0.01
ROUND_TRIP = 0.020
WINDOWS = 10
DATABASE = "history"

# A backup of years of history takes minutes.
PATIENCE = 1800

LINKS = """
SELECT url FROM documents UNION SELECT base_url FROM accounts UNION SELECT auth_url FROM accounts
UNION SELECT token_url FROM accounts UNION SELECT value FROM settings WHERE value LIKE '%://%'
"""

# By the server's default thresholds.
VACUUMING_LEFT = """
SELECT (SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'autovacuum worker') + count(*)
FROM pg_stat_user_tables JOIN pg_class ON oid = relid
WHERE n_mod_since_analyze > 50 + 0.1 * greatest(reltuples, 0) OR n_dead_tup > 50 + 0.2 * greatest(reltuples, 0)
    OR n_ins_since_vacuum > 1000 + 0.2 * greatest(reltuples, 0)
"""


def wait_until(condition: Callable[[], object], what: str, *needed: "subprocess.Popen[bytes]") -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline or any(process.poll() is not None for process in needed):
            raise SystemExit(f"Gave up waiting until {what}.")
        time.sleep(1)


def report(work: str, result: str, must: str, is_met: bool) -> bool:
    print("| Work | Result | Must |\n|---|---|---|")
    print_row(work, result, f"{must}, {'met' if is_met else 'missed'}")
    return is_met


def check_stays_on_loopback(database: Path) -> None:
    with contextlib.closing(sqlite3.connect(database)) as history:
        hosts = {urlsplit(link).hostname for (link,) in history.execute(LINKS) if link}
        alerts = history.execute("SELECT count(*) FROM alerts").fetchone()[0]
    if hosts != {"127.0.0.1"} or alerts:
        raise SystemExit("The history has alerts, or links that leave this computer. Use a generated one.")


def cpu_seconds(server: Postgres) -> float:
    """Of all its processes, with those that have ended."""

    def family() -> dict[int, int]:
        ticks = {}
        for path in Path("/proc").glob("[0-9]*/stat"):
            with contextlib.suppress(OSError):
                fields = path.read_text().rpartition(")")[2].split()
                if server.process.pid in (int(path.parent.name), int(fields[1])):
                    ticks[int(path.parent.name)] = sum(map(int, fields[11:15]))
        return ticks

    # One that ends meanwhile would be counted twice, or not at all.
    while family().keys() != (ticks := family()).keys():
        pass
    return sum(ticks.values()) / os.sysconf("SC_CLK_TCK")


class PulldeskInTeam(Pulldesk):
    def __init__(self, program: Path, work: Work, folder: Path, url: str) -> None:
        super().__init__(program, work, folder)
        (folder / "archive").mkdir()
        self._ask("config", "archive-dir", str(folder / "archive"))
        self._ask("team", "create", url)


class Workstation:
    def __init__(self, programs: Path, home: Path) -> None:
        self._programs = programs
        self._environment = environment(home) | {
            "QT_QPA_PLATFORM": "offscreen",
            "XDG_RUNTIME_DIR": str(home),
            "USER": home.name,
        }
        self.data = home / "data"
        home.mkdir(mode=0o700)

    def ask(self, *arguments: str) -> Any:
        with self.running("pulldesk-cli", "--json", "--data-dir", self.data, *arguments, output=subprocess.PIPE) as cli:
            printed = cli.communicate()[0]
        if cli.returncode != 0:
            raise SystemExit(f"{' '.join(arguments)} gave {cli.returncode}: {printed.decode()}")
        return json.loads(printed)

    @contextlib.contextmanager
    def running(
        self, program: str, *arguments: str | Path, output: int | None = subprocess.DEVNULL
    ) -> Iterator["subprocess.Popen[bytes]"]:
        with subprocess.Popen([self._programs / program, *arguments], env=self._environment, stdout=output) as process:
            try:
                yield process
            finally:
                process.terminate()


class Team:
    """A copy of the history on the server, with its pulls paused and today's backup made."""

    def __init__(self, programs: Path, history: Path, scratch: Path, server: Postgres) -> None:
        self._programs = programs
        self._scratch = scratch
        self._server = server
        self._founder = founder = Workstation(programs, scratch / "founder")
        shutil.copytree(history, founder.data, ignore=shutil.ignore_patterns("backups", "team.ini"))
        check_stays_on_loopback(founder.data / "pulldesk.db")
        founder.ask("pause")
        url = server.new_database(DATABASE)
        os.sync()
        started = time.monotonic()
        founder.ask("team", "create", url)
        seconds = time.monotonic() - started
        count = int(server.sql("SELECT count(*) FROM pulldesk.documents", DATABASE))
        print(f"`team create` moved {count:,} documents and lists in {seconds:.1f} s.\n", flush=True)

        # Otherwise a window would make it while it is timed.
        with founder.running("pulldesk-cli", "--data-dir", founder.data, "run") as engine:
            wait_until(lambda: list(founder.data.glob("backups/pulldesk-*.db")), "the backup is made", engine)

    def pages(self, cable: Cable) -> bool:
        self._connect(cable.port)
        self._await_rest()
        print(f"With {ROUND_TRIP * 1000:.0f} ms to the server and back:\n", flush=True)
        with self._founder.running("pulldesk-time-window", "--team", self._founder.data, output=None) as window:
            return window.wait() == 0

    def idle(self, seconds: float) -> bool:
        url = self._connect(self._server.port)
        colleagues = [Workstation(self._programs, self._scratch / f"colleague{n}") for n in range(1, WINDOWS)]
        for colleague in colleagues:
            colleague.ask("team", "join", url)
        with contextlib.ExitStack() as stack:
            windows: list[subprocess.Popen[bytes]] = []
            # The founder has today's backup, so it is the one to pull.
            for each in (self._founder, *colleagues):
                windows.append(stack.enter_context(each.running("pulldesk", "--data-dir", each.data)))
                wait_until(lambda: self._is_led_with(len(windows)), "the window is in the team", *windows)
            time.sleep(10)
            self._await_rest()
            before, started = cpu_seconds(self._server), time.monotonic()
            time.sleep(seconds)
            share = (cpu_seconds(self._server) - before) / (time.monotonic() - started)
            if not self._is_led_with(WINDOWS):
                raise SystemExit("A window has dropped out, or another has become the puller.")
            count = self._server.sql(f"SELECT count(*) FROM pg_stat_activity WHERE datname = '{DATABASE}'")
        work = f"The server, with {WINDOWS} idle windows on {count} connections, over {seconds:g} s"
        return report(work, f"{share:.2%} of a core", f"{IDLE_MUST:.0%}", share <= IDLE_MUST)

    def keep(self, cable: Cable) -> None:
        print(f"Data folder: {self._founder.data}\nIts address, through the cable: {self._connect(cable.port)}")
        print(f"The direct address: {self._server.url(DATABASE)}\nThe server's files: {self._server.folder}")
        print(f"To end it, and remove all that: kill {os.getpid()}", flush=True)
        with contextlib.suppress(KeyboardInterrupt):
            signal.pause()

    def _connect(self, port: int) -> str:
        url = self._server.url(DATABASE, port=port)
        self._founder.ask("team", "join", url)
        return url

    def _is_led_with(self, online: int) -> bool:
        status = self._founder.ask("team", "status")
        is_led = bool(status["puller"] and status["puller"]["this_workstation"])
        return is_led and sum(member["online"] for member in status["members"]) == online

    def _await_rest(self) -> None:
        wait_until(lambda: self._server.sql(VACUUMING_LEFT, DATABASE) == "0", "autovacuum has ended")
        self._server.sql("CHECKPOINT")


def time_small(program: Path, scratch: Path, server: Postgres, repeats: int) -> bool:
    def alone() -> Cost:
        return Pulldesk(program, work, Path(tempfile.mkdtemp(dir=scratch))).pull()

    def in_team() -> Cost:
        cost = PulldeskInTeam(program, work, Path(tempfile.mkdtemp(dir=scratch)), server.new_database("small")).pull()
        # Its vacuuming would fall into another's turn.
        server.sql("DROP DATABASE small")
        return cost

    pairs = []
    with contextlib.closing(Nginx(scratch / "nginx")) as nginx:
        work = nginx.files(2000, 64 * KIB)
        # The two take turns at going first, as the machine's speed drifts.
        for number in range(repeats):
            first = alone() if number % 2 else None
            pairs.append((in_team(), first or alone()))
    ratio = statistics.median(team.seconds / own.seconds for team, own in pairs)
    teams, owns = zip(*pairs)
    name = f"2,000 files of 64 KiB in a team, median of {repeats} pairs (Pulldesk's own CPU seconds)"
    result = f"{describe(teams)}; {ratio:.2f}x the {describe(owns)} on SQLite"
    return report(name, result, f"{SMALL_MUST:g}x", ratio <= SMALL_MUST)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="an optimised build folder, which also takes the scratch files")
    parser.add_argument("history", type=Path, help="a data folder from pulldesk-make-history; it is copied")
    parser.add_argument("--parts", default=",".join(PARTS), help="default: %(default)s")
    parser.add_argument("--repeats", type=int, default=5, help="pairs of small pulls; default: %(default)s")
    parser.add_argument("--idle-seconds", type=float, default=120, help="default: %(default)s")
    parser.add_argument("--keep", action="store_true", help="afterwards, keep the history's team up until stopped")
    options = parser.parse_args()
    parts = set(filter(None, options.parts.split(",")))
    if not parts <= set(PARTS) or not (parts or options.keep) or min(options.repeats, options.idle_seconds) <= 0:
        parser.error(f"the parts are {', '.join(PARTS)}, and the repeats and seconds must be above zero")

    # So that the server and the windows end with it.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    programs = options.build.resolve() / "bin"
    load = os.getloadavg()[0]
    verdicts = []
    with contextlib.ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="team-", dir=programs.parent)))
        server = stack.enter_context(contextlib.closing(Postgres(durable=True)))
        cable = stack.enter_context(contextlib.closing(Cable(server.port, ROUND_TRIP)))
        if server.folder.stat().st_dev != scratch.stat().st_dev:
            print(f"{server.folder} is on another disk than the build, or in memory. TMPDIR moves it.\n")
        if "small" in parts:
            verdicts.append(time_small(programs / "pulldesk-cli", scratch, server, options.repeats))
            print()
        if parts - {"small"} or options.keep:
            team = Team(programs, options.history, scratch, server)
        if "pages" in parts:
            verdicts.append(team.pages(cable))
            print()
        if "idle" in parts:
            verdicts.append(team.idle(options.idle_seconds))
            print()
        print(f"{os.cpu_count()} cores; load average {load:.1f} at the start, {os.getloadavg()[0]:.1f} at the end.")
        if options.keep:
            team.keep(cable)
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
