"""Pulldesk and its peers. Each leaves the files hashed and on disk, and is checked for it once the clock has stopped."""

import json
import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from servers import Work

CONNECTIONS = 6
HASH_AND_FLUSH = "find files -type f -print0 | xargs -0 openssl dgst -sha256 -r && sync"


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_megabytes: float


def environment(folder: Path) -> dict[str, str]:
    """No proxy, settings or data folder of the person who runs the benchmark."""
    return {"PATH": os.environ["PATH"], "HOME": str(folder), "LC_ALL": "C.UTF-8"}


def measure(command: list[str], folder: Path) -> tuple[Cost, str]:
    """What the command costs, and what it prints."""
    os.sync()
    started = time.monotonic()
    # A child of this process would have the peak memory of this process counted as its own.
    timed = ["time", "--output=cost", "--format=%U %S %M", *command]
    done = subprocess.run(timed, cwd=folder, env=environment(folder), check=True, stdout=subprocess.PIPE, text=True)
    seconds = time.monotonic() - started
    user, system, kibibytes = map(float, (folder / "cost").read_text().split())
    return Cost(seconds, user + system, kibibytes * 1024 / 1e6), done.stdout


def check_hashes(hashes: list[str], work: Work, who: str) -> None:
    if hashes != [work.sha256] * len(work.urls):
        raise SystemExit(f"{who} did not store what was served.")


class Pulldesk:
    """A new data folder that tracks the work's files."""

    def __init__(self, program: Path, work: Work, folder: Path) -> None:
        self._command = [str(program), "--json", "--data-dir", str(folder / "data")]
        self._work = work
        self._folder = folder
        (folder / "register.csv").write_text("\n".join(["URL", *work.urls]))
        self._ask("import", "register.csv", "--type", "RFI", "--project", "Benchmark")
        self._ask("config", "max-per-host", str(CONNECTIONS))
        if work.authority:
            self._ask("config", "ca-file", str(work.authority))

    def pull(self, outcome: str = "stored") -> Cost:
        cost, printed = measure([*self._command, "pull"], self._folder)
        if json.loads(printed)[outcome] != len(self._work.urls):
            raise SystemExit(f"Not every document was {outcome}: {printed}")
        # This compares each file in the archive with its revision, and exits with 1 if one differs.
        self._ask("verify")
        check_hashes([revision["sha256"] for revision in self._ask("revisions")], self._work, "Pulldesk")
        return cost

    def _ask(self, *arguments: str) -> Any:
        command = [*self._command, *arguments]
        return json.loads(subprocess.check_output(command, cwd=self._folder, env=environment(self._folder)))


def run_peer(download: str, work: Work, folder: Path) -> Cost:
    (folder / "files").mkdir()
    cost, printed = measure(["sh", "-c", f"{download} && {HASH_AND_FLUSH}"], folder)
    check_hashes([line.split()[0] for line in printed.splitlines()], work, download.split()[0])
    return cost


def curl(work: Work, folder: Path) -> Cost:
    (folder / "urls").write_text("".join(f'url = "{url}"\n' for url in work.urls))
    options = f"--parallel --parallel-max {CONNECTIONS} --no-progress-meter --fail --output-dir files --remote-name-all"
    if work.authority:
        options += f" --cacert '{work.authority}'"
    return run_peer(f"curl {options} --config urls", work, folder)


def aria2(work: Work, folder: Path) -> Cost:
    (folder / "urls").write_text("\n".join(work.urls))
    options = f"--quiet --dir files -x {CONNECTIONS} -s {CONNECTIONS} -k 1M"
    if work.authority:
        options += f" --ca-certificate '{work.authority}'"
    return run_peer(f"aria2c {options} --input-file urls", work, folder)


def bare_qt(program: Path, work: Work, folder: Path) -> Cost:
    (folder / "files").mkdir()
    (folder / "urls").write_text("\n".join(work.urls))
    cost, printed = measure([str(program), "urls", "files", str(work.authority)], folder)
    check_hashes(printed.split(), work, program.name)
    return cost
