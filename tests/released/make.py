#!/usr/bin/env python3
"""Makes the fixture with the programs of the release that it stands for (commit e638ec4). Never make it again for a
change of today's code; a later release gets a fixture of its own.

    PYTHONPATH=tests/cli PULLDESK_CLI=that/release/pulldesk-cli \\
        PULLDESK_FAULT_SHIM=build-tests/tests/cli/libpulldesk_fault_shim.so tests/released/make.py
"""

import errno
import json
import shutil
import tempfile
from dataclasses import asdict
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

from scene import ENVIRONMENT, FIXTURE, TIME, Question, Scene, Vendors
from support.faults import Faults
from support.program import Program
from support.server import File, Reply, Then

FILES = "http://files.localhost"
PROCORE = "http://procore.localhost"
SHEETS = f"{PROCORE}/rest/v1.0/projects/5/drawing_revisions"


def text_pdf(label: str, lines: int = 2) -> str:
    return "%PDF-1.7\n" + "".join(f"% {label}, line {n}\n" for n in range(lines)) + "startxref\n9\n%%EOF\n"


def save(name: str, value: object) -> None:
    (FIXTURE / name).write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


class Office:
    """Some days of a document controller's work, in a few seconds."""

    def __init__(self, scratch: Path) -> None:
        self.cli = Program(scratch / "data")
        self.cli.environment |= ENVIRONMENT
        self.faults = Faults(scratch)
        self.vendors = Vendors({})
        self.served: dict[str, str] = {}

    def publish(self, url: str, text: str) -> None:
        self.served[url] = text
        self.vendors.publish(url, text.encode())

    def track(self, url: str, kind: str, number: str, title: str, *options: str) -> int:
        details = ("--type", kind, "--project", "Harbour Tower", "--number", number, "--title", title)
        return int(self.cli.json("add", url, *details, *options)["id"])

    def fail(self, name: str, number: str, title: str) -> tuple[int, int]:
        """Tracks a document whose pull fails. Gives its id and its dead letter's."""
        document = self.track(f"{FILES}/{name}", "SUBMITTAL", number, title)
        self.cli.json("pull", document, status=1)
        return document, next(each["id"] for each in self.cli.json("dead-letters") if each["document_id"] == document)

    def add_account(self, *arguments: str) -> None:
        added = self.cli.finish(self.cli.start("account", "add", *arguments, "--secret-stdin"), "made-up-token\n")
        assert added.returncode == 0, added.stderr

    def set_up(self) -> None:
        self.cli.json("config", "proxy", self.vendors.origin)
        self.cli.json("config", "secret-store", "file")
        self.cli.json("config", "max-per-host", 4)
        self.cli.json("policy", "all", "--max-attempts", 3, "--base-delay", 0.05)
        self.cli.json("policy", "DRAWING_SET", "--max-attempts", 7, "--jitter", "full", "--repoll-after", "2h")
        self.add_account("Owner", "--kind=http", "--base-url=http://owner.localhost")
        self.add_account("GC", "--kind=procore", "--grant=token", f"--base-url={PROCORE}", "--company=1")
        app = ("--grant=client-credentials", "--client-id=pulldesk", "--client-secret-env=APP_SECRET")
        hosts = ("--base-url=http://lab.localhost", "--token-url=http://lab.localhost/token")
        self.cli.json("account", "add", "Lab", "--kind=http", *app, *hosts)

    def pull_links(self) -> None:
        rfi, pay_app, pinned = f"{FILES}/rfi-001.pdf", "http://owner.localhost/pay-app-3.pdf", f"{FILES}/co-4.pdf"
        for url in (rfi, pay_app, pinned, f"{FILES}/old.pdf"):
            self.publish(url, text_pdf(url))
        self.vendors.serve(rfi, Reply(503), File(text_pdf(rfi).encode()))
        self.track(rfi, "RFI", "001", "Façade anchors", "--schedule", "every 1h")
        self.track(pay_app, "PAY_APP", "3", "March", "--account", "Owner", "--schedule", "mon,thu 07:00")
        self.track(pinned, "CHANGE_ORDER", "4", "Canopy", "--if-match", File(text_pdf(pinned).encode()).etag)
        stopped = self.track(f"{FILES}/old.pdf", "OTHER", "", "Site logistics")
        self.cli.json("pull")
        self.cli.json("edit", stopped, "--pulling", "false")
        self.publish(rfi, text_pdf("Answered"))
        for _ in range(8):  # Enough for the unchanged checks to fold into one row.
            self.cli.json("pull", 1)

    def list_sheets(self, *sheets: tuple[int, str, str]) -> None:
        rows = []
        for revision, number, label in sheets:
            link = f"http://storage.localhost/{number}-{label}.pdf"
            row = {"id": revision, "drawing_id": revision // 10, "number": number, "title": "Floor plan"}
            rows.append(row | {"revision_number": label, "current": True, "pdf_url": link})
            self.publish(link, text_pdf(link))
            self.publish(f"{SHEETS}/{revision}", json.dumps(rows[-1]))
        self.publish(SHEETS, json.dumps(rows))

    def watch_drawings(self) -> None:
        self.publish(f"{PROCORE}/rest/v1.0/companies", json.dumps([{"id": 1, "name": "Builders"}]))
        self.publish(f"{PROCORE}/rest/v1.1/projects", json.dumps([{"id": 5, "name": "Depot", "active": True}]))
        self.list_sheets((10, "A-101", "A"), (20, "A-102", "A"), (30, "A-103", "A"))
        self.cli.json("watch", "GC", 5, "--type", "DRAWING_SET", "--schedule", "every 6h")
        self.cli.json("pull", "--project", "Depot")
        self.list_sheets((11, "A-101", "B"), (20, "A-102", "A"))
        self.cli.json("pull", "--project", "Depot")

    def triage(self) -> None:
        _, letter = self.fail("open.pdf", "03 30 00-1", "Concrete mix")
        self.cli.json("note", letter, "Asked the supplier for a new link.")
        self.cli.json("snooze", self.fail("snoozed.pdf", "05 12 00-1", "Steel")[1], "--for", "30d")
        self.cli.json("dismiss", self.fail("dismissed.pdf", "08 11 00-1", "Doors")[1], "--reason", "Withdrawn")

        document, _ = self.fail("resolved.pdf", "09 29 00-1", "Gypsum board")
        self.publish(f"{FILES}/resolved.pdf", text_pdf("Published late"))
        self.cli.json("pull", document)

        (FIXTURE / "scan.pdf").write_text(text_pdf("From an e-mail"))
        self.cli.json("resolve", self.fail("by-hand.pdf", "22 11 00-1", "Pipes")[1], "--file", FIXTURE / "scan.pdf")
        for name in ("refused.pdf", "accepted.pdf"):
            self.publish(f"{FILES}/{name}", f"This is {name}, and does not begin as a PDF does.\n")
        self.fail("refused.pdf", "23 31 00-1", "Ducts")
        self.cli.json("accept", self.fail("accepted.pdf", "26 05 00-1", "Cables")[1])

        self.cli.json("requeue", self.fail("requeued.pdf", "31 23 00-1", "Fill")[1], "--after", "1d")
        self.publish(f"{FILES}/requeued.pdf", text_pdf("Published later"))

    def leave_work_half_done(self) -> None:
        """Each of these goes well at the next try."""
        token, report = "http://lab.localhost/token", "http://lab.localhost/report.pdf"
        self.vendors.serve(token, Reply(401, b'{"error": "invalid_client"}'))
        self.cli.run("pull", self.track(report, "OTHER", "T-1", "Cube tests", "--account", "Lab"))

        busy = "http://busy.localhost/throttled.pdf"
        self.vendors.serve(busy, Reply(429, headers={"Retry-After": "7200"}))
        self.cli.json("pull", self.track(busy, "RFI", "002", "Slab edge"), status=3)

        # A new revision is whole, but its rename is refused, as when the old one is open in a viewer.
        locked = f"{FILES}/locked.pdf"
        self.publish(locked, text_pdf("First issue"))
        document = self.track(locked, "RFI", "003", "Lift pit")
        self.cli.json("pull", document, "--max-wait", 5)
        self.publish(locked, text_pdf("Second issue"))
        self.faults.fail("rename", errno.EACCES, "Lift")
        self.cli.json("pull", document, "--max-wait", 2, status=3, env=self.faults.environment)

        half, whole = f"{FILES}/half.pdf", text_pdf("A large set", 200)
        self.vendors.serve(half, File(whole.encode()).whole().cut(3000, Then.STALL))
        document = self.track(half, "DRAWING_SET", "S-100", "Structural set")
        self.cli.json("pull", document, "--max-wait", 2, status=3, env=self.faults.environment)
        self.cli.json("pause")

        self.publish(half, whole)
        self.publish(busy, text_pdf(busy))
        self.publish(report, text_pdf(report))
        self.publish(token, json.dumps({"access_token": "made-up-access", "token_type": "bearer", "expires_in": 3600}))

    def hand_over(self) -> None:
        self.cli.json("config", "proxy", "none")
        self.cli.json("export", "setup", FIXTURE / "setup.json")
        self.cli.json("backup", FIXTURE / "backup.db")
        (FIXTURE / "register.csv").write_text(
            f"URL,Type,Project,Number,Title\n{FILES}/rfi-001.pdf,RFI,Harbour Tower,001,Façade anchors\n"
            f"{FILES}/rfi-009.pdf,RFI,Harbour Tower,009,Roof drains\n",
            encoding="utf-8",
        )
        printed = "".join(self.cli.run("--json", *question.command).stdout for question in readings())
        shutil.copytree(self.cli.data, FIXTURE / "data", ignore=shutil.ignore_patterns("backups", "*.log"))
        save("served.json", self.served)
        save("made.json", {"at": datetime.now(timezone.utc).isoformat(), "times": sorted(set(TIME.findall(printed)))})


def readings() -> list[Question]:
    lines = ["documents", "documents --project Depot", "revisions", "revisions --document 1 --after 1", "status"]
    lines += ["dead-letters", "dead-letters --state all", "events", "events --after 12", "policy", "config"]
    lines += ["account list", "watches", "verify", *(f"attempts {document}" for document in range(1, 21))]
    return [Question(line.split()) for line in lines]


def questions() -> list[Question]:
    """Every command but demo, which uses no data folder that exists, and account sign-in, which needs a person."""
    offline = [
        f"add {FILES}/new.pdf --type RFI --project Depot --number 7 --title Kerbs",
        "edit 1 --title Anchors",
        "import <fixture>/register.csv",
        "import <fixture>/register.csv --dry-run",
        "pause",
        "resume",
        "cancel 20",
        "requeue 1",
        "requeue --all",
        "dismiss 1 --reason Void",
        "snooze 1 --for 1d",
        "restore 2 3",
        "note 1 Chased",
        "policy RFI --max-attempts 9",
        "config max-parallel",
        "config max-parallel 3",
        "account add Files --kind http --base-url http://files.localhost --token-env FILES_TOKEN",
        "account remove Owner",
        "account note procore",
        "watch GC 5 --type RFI",
        "unwatch 1",
        "export closeout <scratch>/pack",
        "verify --repair",
        "backup <scratch>/backup.db",
        "restore-backup <fixture>/backup.db",
        "import-setup <fixture>/setup.json",
    ]
    online = ["pull 1 2 3", "account test GC", "projects GC", "resolve 1 --file <fixture>/scan.pdf", "accept 6"]
    connect = ["config", "proxy", "<proxy>"]
    exports = ["register", "dead-letters", "history", "setup"]
    return [
        *readings(),
        *(Question(line.split()) for line in offline),
        *(Question(line.split(), before=[connect, ["resume", "all"]]) for line in online),
        *(Question(["export", what, "<scratch>/out.json"], writes="out.json") for what in exports),
        Question(["run", "--for", "0.2"], before=[connect, ["resume", "all"], ["pull", "19", "20"], ["pause"]]),
        Question(["account", "set-secret", "Owner"], stdin="another-made-up-token\n"),
    ]


def answer(question: Question) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as scratch:
        scene = Scene(Path(scratch).resolve())
        scene.copy_data_folder()
        try:
            return {"question": asdict(question), "answer": scene.ask(question)}
        finally:
            scene.close()


def main() -> None:
    shutil.rmtree(FIXTURE, ignore_errors=True)
    FIXTURE.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        office = Office(Path(scratch).resolve())
        office.set_up()
        office.pull_links()
        office.watch_drawings()
        office.triage()
        office.leave_work_half_done()
        office.hand_over()
    lines = (json.dumps(answer(question), ensure_ascii=False) for question in questions())
    (FIXTURE / "answers.json").write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")


if __name__ == "__main__":
    main()
