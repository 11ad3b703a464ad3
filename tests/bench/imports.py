"""Times importing a register and undoing that, beside a running engine that keeps pulling."""

import argparse
import contextlib
import http.server
import itertools
import json
import os
import statistics
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

SIZES = (10_000, 100_000)
HEADER = "Project,Type,Drawing No.,Title,Rev,Issued,Status,Discipline,Link\n"
BODY = b"%PDF-1.7\n" + bytes(2000) + b"\n%%EOF\n"


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    longest_stall: float


class Source(http.server.BaseHTTPRequestHandler):
    """Notes when it is asked. Each answer takes a while, so that a long queue keeps the engine busy at little cost."""

    protocol_version = "HTTP/1.1"
    asked: list[float] = []

    def do_GET(self) -> None:
        self.asked.append(time.monotonic())
        time.sleep(0.05)
        with contextlib.suppress(ConnectionError):  # The engine is stopped in the middle of its queue.
            self.send_response(200)
            self.send_header("Content-Length", str(len(BODY)))
            self.end_headers()
            self.wfile.write(BODY)

    def log_message(self, *_: object) -> None:
        pass


def write_register(path: Path, rows: int, origin: str, prefix: str) -> Path:
    lines = (
        f"Project {row % 12},Drawing,{prefix}-{row},Level {row} plan,B,2026-03-31,For construction,Structural,"
        f"{origin}/{prefix}-{row}_B.pdf\n"
        for row in range(rows)
    )
    path.write_text(HEADER + "".join(lines))
    return path


def measure(command: list[str], output: Path) -> Cost:
    with output.open("w") as sink:
        start = time.monotonic()
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=sink).pid, 0)
        end = time.monotonic()
    if status != 0:
        raise SystemExit(f"{command} failed.")
    times = [start, *(asked for asked in Source.asked if start < asked < end), end]
    return Cost(end - start, usage.ru_maxrss / 1024, max(b - a for a, b in itertools.pairwise(times)))


def run_once(program: str, scratch: Path, origin: str, rows: int) -> dict[str, Cost]:
    cli = [program, "--json", "--data-dir", str(scratch / "data")]
    busy = write_register(scratch / "busy.csv", 5000, origin, "P")
    for words in (["config", "proxy", "none"], ["config", "max-per-host", "1"], ["import", busy, "--schedule=every 1d"]):
        subprocess.run([*cli, *map(str, words)], check=True, stdout=subprocess.DEVNULL)
    register = write_register(scratch / "register.csv", rows, origin, "A")
    Source.asked.clear()
    with subprocess.Popen([*cli, "run"], stdout=subprocess.DEVNULL) as engine:
        try:
            while len(Source.asked) < 10 and engine.poll() is None:
                time.sleep(0.05)
            costs = {"import": measure([*cli, "import", str(register)], scratch / "import.json")}
            latest = json.loads(subprocess.check_output([*cli, "history"]))[0]["action_id"]
            costs["undo"] = measure([*cli, "undo-import", str(latest)], scratch / "undo.json")
        finally:
            engine.terminate()
    if json.loads((scratch / "undo.json").read_text())["removed"] != rows:
        raise SystemExit("Not every row was imported and taken back.")
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--scratch", type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Source)
    threading.Thread(target=server.serve_forever, daemon=True).start()

    runs: dict[int, list[dict[str, Cost]]] = {rows: [] for rows in SIZES}
    for _, rows in itertools.product(range(options.repeats), SIZES):
        with tempfile.TemporaryDirectory(dir=options.scratch) as scratch:
            runs[rows].append(run_once(options.program, Path(scratch), f"http://127.0.0.1:{server.server_port}", rows))

    print("| Command | 10,000 rows | 100,000 rows | Ratio | Most memory | Longest time without a request |")
    print("|---|---|---|---|---|---|")
    for command in ("import", "undo"):
        small, large = (statistics.median(run[command].seconds for run in runs[rows]) for rows in SIZES)
        costs = [run[command] for rows in SIZES for run in runs[rows]]
        memory, stall = max(cost.megabytes for cost in costs), max(cost.longest_stall for cost in costs)
        print(f"| {command} | {small:.1f} s | {large:.1f} s | {large / small:.1f} | {memory:.0f} MB | {stall:.2f} s |")


if __name__ == "__main__":
    main()
