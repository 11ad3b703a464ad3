"""Times pulldesk-cli against curl and aria2 on loopback, and prints the medians as a Markdown table."""

import argparse
import contextlib
import os
import statistics
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from contenders import Cost, Pulldesk, aria2, bare_qt, curl
from servers import KIB, MIB, Nginx, Pace, QuotaServer, Work

QUOTA_LIMIT = 100
QUOTA_WINDOW = 3
MEMORY_MUST = 80

Pair = tuple[Cost, Cost]
Peer = Callable[[Work, Path], Cost]


def describe(costs: Sequence[Cost]) -> str:
    seconds = statistics.median(cost.seconds for cost in costs)
    return f"{seconds:.2f} s ({statistics.median(cost.cpu_seconds for cost in costs):.2f})"


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


class Benchmark:
    def __init__(self, program: Path, scratch: Path, nginx: Nginx, repeats: int) -> None:
        self._program = program
        self._scratch = scratch
        self._nginx = nginx
        self._rounds = range(repeats)
        self.misses = 0

    def bid(self) -> None:
        self._race("96 MiB at 8 MB/s a connection", self._nginx.files(1, 96 * MIB, Pace.CAPPED), aria2, 1.2)

    def small(self) -> None:
        self._race("2,000 files of 64 KiB", self._nginx.files(2000, 64 * KIB), curl, 1.7)

    def floor(self) -> None:
        work = self._nginx.files(2000, 64 * KIB)
        program = self._program.with_name("pulldesk-bare-qt")
        pairs = self._alternate(lambda: bare_qt(program, work, self._folder()), lambda: curl(work, self._folder()))
        self._report("The same by a bare Qt program", pairs, "curl", None)

    def large(self) -> None:
        self._race("One 512 MiB file", self._nginx.files(1, 512 * MIB), curl, 1.1)

    def distant(self) -> None:
        work = self._nginx.files(1000, 256 * KIB, Pace.DELAYED)
        self._race("1,000 files of 256 KiB, 50 ms before each reply", work, curl, 1.1)

    def recheck(self) -> None:
        pairs, body_bytes = [], 0
        for _ in self._rounds:
            pulldesk = self._pulldesk(self._nginx.files(5000, 64 * KIB))
            first = pulldesk.pull()
            self._nginx.take_body_sizes()
            pairs.append((pulldesk.pull("unchanged"), first))
            body_bytes += sum(self._nginx.take_body_sizes())
        peak = max(first.peak_megabytes for _, first in pairs)
        self._report(f"Re-checking 5,000 unchanged documents: {body_bytes:,} body bytes", pairs, "first pull", 0.5, peak)

    def quota(self) -> None:
        pairs, refused, count = [], 0, 500
        for _ in self._rounds:
            with contextlib.closing(QuotaServer(self._folder(), QUOTA_LIMIT, QUOTA_WINDOW)) as server:
                pairs.append((self._pulldesk(server.files(count)).pull(), Cost(server.least_seconds(count), 0, 0)))
                refused += server.refused
        name = f"{count} documents at {QUOTA_LIMIT} requests in {QUOTA_WINDOW} s: {refused} refused"
        self._report(name, pairs, "least possible", 1.1)

    def queue(self) -> None:
        short = self._pulldesk(self._nginx.files(5000, 4 * KIB)).pull()
        long = self._pulldesk(self._nginx.files(50_000, 4 * KIB)).pull()
        tenfold = Cost(10 * short.seconds, 10 * short.cpu_seconds, 0)
        self._report("50,000 files of 4 KiB, once", [(long, tenfold)], "ten times 5,000", 1.3)

    def _race(self, name: str, work: Work, peer: Peer, must: float) -> None:
        pairs = self._alternate(lambda: self._pulldesk(work).pull(), lambda: peer(work, self._folder()))
        self._report(name, pairs, peer.__name__, must)

    def _alternate(self, ours: Callable[[], Cost], theirs: Callable[[], Cost]) -> list[Pair]:
        """The two take turns at going first, as the machine's speed drifts."""
        pairs = []
        for number in self._rounds:
            first = theirs() if number % 2 else None
            pairs.append((ours(), first or theirs()))
        return pairs

    def _report(self, name: str, pairs: list[Pair], baseline: str, must: float | None, other_peak: float = 0) -> None:
        ours, theirs = zip(*pairs)
        ratio = statistics.median(own.seconds / other.seconds for own, other in pairs)
        peak = max(other_peak, *(cost.peak_megabytes for cost in ours))
        limit = f"{must:g}x" + self._verdict(ratio <= must) if must else ""
        memory = f"{peak:.0f} MB" + self._verdict(peak <= MEMORY_MUST)
        print_row(name, describe(ours), f"{baseline} {describe(theirs)}", f"{ratio:.2f}x", limit, memory)

    def _verdict(self, is_met: bool) -> str:
        self.misses += not is_met
        return "" if is_met else ", missed"

    def _pulldesk(self, work: Work) -> Pulldesk:
        return Pulldesk(self._program, work, self._folder())

    def _folder(self) -> Path:
        # Nothing is removed before the end: ext4 makes new files slowly for a while after many were removed.
        return Path(tempfile.mkdtemp(dir=self._scratch))


ROWS = ("bid", "small", "floor", "large", "recheck", "distant", "quota", "queue")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="an optimised pulldesk-cli")
    parser.add_argument("--rows", default=",".join(ROWS), help="default: %(default)s")
    parser.add_argument("--repeats", type=int, default=5, help="default: %(default)s")
    parser.add_argument("--scratch", type=Path, help="a folder on the disk to measure; it needs 12 GB")
    options = parser.parse_args()
    rows = options.rows.split(",")
    if not set(rows) <= set(ROWS) or options.repeats < 1:
        parser.error(f"the rows are {', '.join(ROWS)}, and each needs one repeat at least")

    load = os.getloadavg()[0]
    with tempfile.TemporaryDirectory(prefix="transfers-", dir=options.scratch) as name:
        scratch = Path(name).resolve()
        with contextlib.closing(Nginx(scratch / "nginx")) as nginx:
            benchmark = Benchmark(options.program.resolve(), scratch, nginx, options.repeats)
            print_row("Work", "Pulldesk", "Baseline", "Ratio", "At most", "Pulldesk's peak memory")
            print("|---" * 6 + "|")
            for row in rows:
                getattr(benchmark, row)()
        print(f"\nMedians of {options.repeats} pairs, with CPU seconds in brackets.")
        print(f"{os.cpu_count()} cores; load average {load:.1f} at the start, {os.getloadavg()[0]:.1f} at the end.")
        print("Removing the files.", file=sys.stderr)
    sys.exit(1 if benchmark.misses else 0)


if __name__ == "__main__":
    main()
