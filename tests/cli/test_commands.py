"""What scripts rely on: the JSON, the exit statuses and the refusals."""

import contextlib
import errno
import shlex
import sqlite3
import subprocess

from support.case import CliCase
from support.faults import Faults
from support.program import Record, built_file, wait_until
from support.samples import pdf
from support.server import File, Reply, refusing_port

FILE = File(pdf())
UTC_TIME = r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z$"


class Records(CliCase):
    def assert_holds(self, record: Record, **expected: object) -> None:
        self.assertEqual({key: record[key] for key in expected}, expected)

    def test_documents(self) -> None:
        url = self.server.origin + "/a.pdf"
        added = self.cli.json("add", url, "--type=PAY_APP", "--project", "Depot", "--number", "07", "--title", "Mär")
        self.assert_holds(added, id=1, url=url, document_type="PAY_APP", project="Depot", number="07", title="Mär")
        self.assert_holds(added, schedule="manual", next_run_at=None, last_checked_at=None)
        self.assertEqual(self.cli.add(url), 1)
        edited = self.cli.json("edit", 1, "--schedule", "daily 06:30", "--title=--version")
        self.assert_holds(edited, schedule="daily 06:30", title="--version", number="07")
        self.assertRegex(edited["next_run_at"], UTC_TIME)
        self.assertEqual(self.cli.json("documents", "--project", "Depot"), [edited])
        self.assertEqual(self.cli.json("documents", "--project", "DEPOT"), [edited])
        for command in ("documents", "dead-letters"):
            self.assertIn('no project named "Dpot"', self.cli.run(command, "--project", "Dpot").stderr)

    def test_a_new_url_is_not_checked(self) -> None:
        self.cli.add(self.server.serve("/a.pdf", FILE))
        self.cli.json("pull")
        self.assertRegex(self.cli.json("documents")[0]["last_checked_at"], UTC_TIME)
        self.cli.json("edit", 1, "--url", self.server.origin + "/b.pdf")
        self.assert_holds(self.cli.json("documents")[0], last_checked_at=None)

    def test_a_snooze_ends_with_no_engine(self) -> None:
        self.cli.add(self.server.origin + "/missing.pdf")
        self.cli.json("pull", status=1)
        self.assertEqual(self.cli.json("snooze", 1, "--for", "0.2"), {"snoozed": 1})
        wait_until(lambda: self.cli.json("dead-letters"), "the snooze to end")
        self.assertEqual(self.cli.json("status")["open_dead_letters"], 1)

    def test_a_secret_can_be_replaced(self) -> None:
        self.cli.json("config", "secret-store", "file")
        self.cli.json("account", "add", "Portal", "--kind=http", "--base-url", self.server.origin, "--token-env=UNSET")
        self.cli.add(self.server.serve("/a.pdf", FILE), "--account", "Portal")
        for token in ("first", "second"):
            self.assertEqual(self.cli.finish(self.cli.start("account", "set-secret", "Portal"), token).returncode, 0)
            self.cli.json("pull")
        self.assertEqual(self.server.header_values("authorization"), ["Bearer first", "Bearer second"])

    def test_a_watch_keeps_its_rule(self) -> None:
        self.cli.json("account", "add", "Site", "--kind=procore", "--base-url", self.server.origin, "--token-env=UNSET")
        self.cli.json("watch", "Site", 12, "--name", "Depot", "--type", "TAKEOFF", "--rule", "*.xlsx")
        self.assertIn("*.xlsx", str(self.cli.json("watch", "Site", 12, "--type", "TAKEOFF", "--schedule", "every 1h")))

    def test_a_watch_keeps_its_schedule_under_either_spelling_of_its_project(self) -> None:
        self.cli.json("account", "add", "Hub", "--kind=autodesk", "--base-url", self.server.origin, "--token-env=UNSET")
        first = self.cli.json("watch", "Hub", "a-1", "--name", "Depot", "--type", "RFI", "--schedule", "every 1h")
        for spelling in ("a-1", "b.a-1"):
            again = self.cli.json("watch", "Hub", spelling, "--type", "SUBMITTAL")
            self.assertEqual((again["id"], again["schedule"]), (first["id"], "every 1h"))

    def test_an_ended_watch_leaves_nothing_to_requeue(self) -> None:
        self.cli.json("account", "add", "Site", "--kind=procore", "--base-url", self.server.origin, "--token-env=KEY")
        for ending in (["unwatch"], ["account", "remove", "Site"]):
            watch = self.cli.json("watch", "Site", "7/12", "--name", "Depot", "--type", "RFI")
            self.cli.json("pull", status=1, env={"KEY": "token"})
            letter = self.cli.json("dead-letters")[0]
            self.cli.json(*ending, *([watch["id"]] if ending == ["unwatch"] else []))
            self.assertEqual(self.cli.json("dead-letters"), [])
            self.assertEqual(self.cli.json("requeue", letter["id"]), {"requeued": 0})
            self.assertIn(f"{letter['id']} is closed", self.cli.run("requeue", letter["id"]).stderr)

    def test_a_deleted_database_is_not_a_new_one(self) -> None:
        self.cli.add(self.server.serve("/a.pdf", FILE))
        (self.cli.data / "backups").mkdir(exist_ok=True)
        backup = self.cli.data / "backups" / "pulldesk-2026-01-05.db"
        self.cli.json("backup", backup)
        for file in self.cli.data.glob("pulldesk.db*"):
            file.unlink()
        self.assertIn("is missing, but has backups", self.cli.run("documents").stderr)
        self.cli.json("restore-backup", backup)
        self.assertEqual(len(self.cli.json("documents")), 1)

    def test_import(self) -> None:
        register = self.scratch / "register.csv"
        register.write_text(f"URL,Title\n{self.server.origin}/a.pdf,Slab\nnot a link,Beam\n", encoding="utf-8-sig")
        self.assert_holds(self.cli.json("import", register, "--type", "RFI", "--dry-run", status=1), added=1)
        self.assertEqual(self.cli.json("documents"), [])
        report = self.cli.json("import", register, "--type", "RFI", status=1)
        self.assert_holds(report["documents"][0], id=1, title="Slab")
        self.assert_holds(report["skipped"][0], row=3)
        self.assert_holds(self.cli.json("import", register, "--type", "RFI", status=1), added=0, known=1)

    def test_pull_attempts_revisions_and_dead_letters(self) -> None:
        self.cli.add(self.server.serve("/a.pdf", Reply(503), FILE))
        missing = self.server.origin + "/missing.pdf"
        self.cli.add(missing)
        self.assertEqual(self.cli.json("pull", status=1), {"stored": 1, "unchanged": 0, "failed": 1, "waiting": 0})
        first, second = self.cli.json("attempts", 1)
        self.assert_holds(first, number=1, status_code=503, error_code="http_503")
        self.assert_holds(second, number=2, status_code=200, error_code=None)
        (revision,) = self.cli.json("revisions", "--document", 1)
        self.assert_holds(revision, sequence=1, current=True, original_name=None, size=len(FILE.body), etag=FILE.etag)
        self.assertEqual(self.cli.json("revisions", "--after", revision["id"]), [])
        (letter,) = self.cli.json("dead-letters")
        self.assert_holds(letter, document_id=2, url=missing, document_type="RFI", state="open")
        self.assert_holds(letter, error_code="http_404", status_code=404, attempt_count=1)
        for time in (first["started_at"], revision["stored_at"], letter["failed_at"]):
            self.assertRegex(time, UTC_TIME)
        self.assert_holds(self.cli.json("status"), queued=0, running=0, waiting=0, open_dead_letters=1, holds=[])
        self.assert_holds(self.cli.json("pull", 1), unchanged=1, failed=0)
        self.assertRegex(self.cli.run("dead-letters").stdout, r"^ID +State +Document +Type.*\n1 +open +2 +RFI ")

    def test_triage(self) -> None:
        self.cli.add(self.server.origin + "/a.pdf")
        self.pull_fails("http_404")
        by_hand = self.scratch / "by hand.pdf"
        by_hand.write_bytes(FILE.body)
        for line, count, state in (
            ("dismiss 1 --reason void", "dismissed", "dismissed"),
            ("restore 1", "restored", "open"),
            ("snooze 1 --for 2d", "snoozed", "snoozed"),
            ("note 1 'asked the architect'", "noted", "snoozed"),
            ("restore 1", "restored", "open"),
            ("requeue --all --error-code http_404 --after 1h", "requeued", "requeued"),
            (f"resolve 1 --file '{by_hand}'", "resolved", "resolved"),
        ):
            self.assertEqual(self.cli.json(*shlex.split(line)), {count: 1})
            self.assertEqual([letter["id"] for letter in self.cli.json("dead-letters", "--state", state)], [1], line)
        self.assertEqual(self.cli.stored(), {1: [FILE.body]})
        self.assertIn("asked the architect", [event["note"] for event in self.cli.json("events")])

    def test_a_hold_outranks_a_failure_and_can_be_resumed(self) -> None:
        self.cli.add(self.server.serve("/a.pdf", Reply(429, headers={"Retry-After": "7200"}), FILE))
        self.cli.add(self.new_server().origin + "/missing.pdf")
        self.assert_holds(self.cli.json("pull", status=3), failed=1, waiting=1)
        (hold,) = self.cli.json("status")["holds"]
        self.assertRegex(hold["until"], UTC_TIME)
        self.assertEqual(self.cli.json("resume", hold["scope"]), {"resumed": 1})
        self.assert_holds(self.cli.json("pull", 1), stored=1)

    def test_pause_and_cancel(self) -> None:
        self.cli.add(self.server.serve("/a.pdf", FILE))
        self.cli.json("pause")
        self.assert_holds(self.cli.json("pull", status=3), waiting=1)
        self.assertEqual(self.cli.json("cancel", 1), {"cancelled": 1})
        self.assertEqual(self.cli.json("resume"), {"resumed": 1})
        self.assert_holds(self.cli.json("status"), queued=0, waiting=0)
        self.assertEqual(self.server.requests, [])

    def test_policies_and_settings(self) -> None:
        fresh = self.new_program("fresh")
        self.assertEqual(len(fresh.json("policy")), 8)
        (policy,) = fresh.json("policy", "RFI", "--read-timeout", "2m", "--jitter", "full")
        self.assert_holds(policy, document_type="RFI", max_attempts=5, connect_timeout=10, read_timeout=120)
        self.assert_holds(policy, base_delay=2, max_backoff=300, jitter="full", long_wait="hold", repoll_after=None)
        self.assert_holds(fresh.json("policy", "OTHER")[0], read_timeout=300, require_idempotency=True)
        self.assertEqual(fresh.json("config", "max-per-host", 2), {"max-per-host": 2})
        self.assert_holds(fresh.json("config"), **{"max-per-host": 2, "max-file-size": 20 << 30, "proxy": "system"})

    def test_accounts(self) -> None:
        self.add_account(self.server, "a-token")
        self.assert_holds(self.cli.json("account", "list")[0], name="site", kind="http", token_env="SITE_TOKEN")
        self.server.serve("/", Reply(200), Reply(404), Reply(401), Reply(403))
        self.assert_holds(self.cli.json("account", "test", "site"), ok=True, message="")
        self.assertEqual(self.server.header_values("authorization"), ["Bearer a-token"])
        self.assertIn("Only a pull will show", self.cli.run("account", "test", "site").stdout)
        steps = [self.cli.json("account", "test", "site", status=1)["failed_step"] for _ in range(2)]
        with refusing_port() as port:
            self.cli.json("config", "proxy", f"127.0.0.1:{port}")
            steps.append(self.cli.json("account", "test", "site", status=1)["failed_step"])
        self.assertEqual(steps, ["sign-in", "permission", "proxy"])
        self.assertEqual(self.cli.json("account", "remove", "site"), {"removed": 1})
        self.assertEqual(self.cli.json("account", "list"), [])

    def test_watches(self) -> None:
        projects = b'{"Projects": [{"Id": "1-2", "Name": "Depot"}], "TotalCount": 1}'
        self.server.serve("/publicapi/v1/projects", Reply(body=projects))
        self.cli.environment["TOKEN"] = "a-token"
        urls = ("--base-url", self.server.origin, "--auth-url", self.server.origin)
        self.cli.json("account", "add", "studio", "--kind", "bluebeam", "--token-env", "TOKEN", *urls)
        self.assertEqual(self.cli.json("projects", "studio"), [{"id": "1-2", "name": "Depot"}])
        watch = self.cli.json("watch", "studio", "1-2", "--type", "OTHER", "--schedule", "every 15m")
        self.assert_holds(watch, project="Depot", types=["OTHER"], schedule="every 15m")
        self.assertEqual(self.cli.json("watches"), [watch])
        self.assertEqual(self.cli.json("unwatch", watch["id"]), {"unwatched": 1})
        self.assertEqual(self.cli.json("watches"), [])


class Usage(CliCase):
    def database(self) -> list[str]:
        with contextlib.closing(sqlite3.connect(self.cli.data / "pulldesk.db")) as database:
            return list(database.iterdump())

    def test_common_options_go_before_or_after_the_command(self) -> None:
        other = self.new_program("other")
        other.add(self.server.origin + "/a.pdf")
        listed = other.run("documents", "--json").stdout
        self.assertEqual(self.cli.run("--data-dir", other.data, "--json", "documents").stdout, listed)
        self.assertEqual(self.cli.run("documents", "--json", f"--data-dir={other.data}").stdout, listed)
        self.assertEqual(self.cli.run("account", "--data-dir", other.data, "list", "--json").stdout, "[]\n")

    def test_help_and_version_make_no_data_folder(self) -> None:
        unused = self.new_program("unused")
        for line, words in (("--help", "dead-letters"), ("add -h", "--if-match"), ("pull --version", "pulldesk-cli")):
            done = unused.run(*line.split())
            self.assertEqual(done.returncode, 0)
            self.assertIn(words, done.stdout)
        self.assertFalse(unused.data.exists())

    def test_an_option_s_value_is_never_taken_for_an_option(self) -> None:
        self.cli.add(self.server.origin + "/a.pdf", "--title", "--version", "--number", "--help")
        self.assertEqual(self.cli.json("documents")[0]["title"], "--version")

    def test_bad_input_names_its_cause_and_changes_nothing(self) -> None:
        known, new = self.server.origin + "/a.pdf", self.server.origin + "/b.pdf"
        self.cli.add(known)
        self.cli.add(self.server.serve("/c.pdf", FILE))
        self.pull_fails("http_404")
        (self.scratch / "notes.txt").write_text("no certificate")
        before = self.database()
        for line, cause in {
            "": "No command",
            "fetch": '"fetch"',
            "status --fast": "fast",
            "status now": '"now"',
            "status --data-dir ''": "--data-dir",
            f"add {new}": "--type",
            f"add {new} --type MEMO": "MEMO",
            f"add {new} --type RFI --schedule 'daily 25:00'": "--schedule",
            f"add {new} --type RFI --account nobody": "nobody",
            f"add {new} --type RFI --if-match 'a\r\nX: y'": "ETag",
            f"add {new.replace('//', '//a:b@')} --type RFI": "password",
            "add file:///a.pdf --type RFI": "http",
            "edit 99 --title x": "99",
            f"edit 2 --title x --url {known}": "already",
            f"import {self.scratch}/none.csv": "none.csv",
            "pull 1 99": "99",
            "pull one": '"one"',
            "pull --project Nowhere": "Nowhere",
            "pull --max-wait soon": "--max-wait",
            "run --for -1": "--for",
            "resume nothing": "nothing",
            "attempts 99": "99",
            "dead-letters --state lost": "lost",
            "requeue": "--all",
            "requeue 1 99": "99",
            "dismiss 1": "--reason",
            "snooze 1": "--for",
            f"resolve 1 --file {self.scratch}/none.pdf": "none.pdf",
            "policy RFI --max-attempts 11": "attempts",
            "policy all --max-attempts 2 --read-timeout 5": "timeout",
            "policy --max-attempts 2": "type",
            "config colour blue": "colour",
            "config max-parallel 0": "max-parallel",
            "config name-template {colour}": "colour",
            "config proxy ftp://127.0.0.1:21": "proxy",
            f"config ca-file {self.scratch}/notes.txt": "no certificate",
            f"config archive-dir {self.scratch}/notes.txt/archive": "notes.txt",
            "account add a --kind fax": "fax",
            "account add a --kind http --token-env T": "base URL",
            "account remove nobody": "nobody",
            "unwatch 99": "99",
        }.items():
            with self.subTest(line):
                refused = self.cli.run("--json", *shlex.split(line))
                self.assertEqual((refused.returncode, refused.stdout), (2, ""))
                self.assertIn(cause, refused.stderr)
                self.assertEqual(self.database(), before)

    def test_a_refused_account_leaves_no_secret_behind(self) -> None:
        self.cli.json("config", "secret-store", "file")
        self.add_account(self.server, "a-token")
        before = sorted(self.cli.data.glob("*secret*"))
        adding = self.cli.start(*f"account add site --kind http --base-url {self.server.origin} --secret-stdin".split())
        self.assertEqual(self.cli.finish(adding, "another-token\n").returncode, 2)
        self.assertEqual(sorted(self.cli.data.glob("*secret*")), before)

    def test_output_that_could_not_be_written_is_no_success(self) -> None:
        with open("/dev/full", "wb") as full:
            command = [built_file("PULLDESK_CLI"), "revisions", "--json"]
            done = subprocess.run(command, env=self.cli.environment, stdout=full, stderr=subprocess.PIPE, check=False)
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"output", done.stderr)

    def test_a_change_that_the_database_cannot_take_is_refused(self) -> None:
        faults = Faults(self.scratch)
        faults.fail("write", errno.ENOSPC, ".db-wal")
        refused = self.cli.run("add", self.server.origin + "/a.pdf", "--type", "RFI", env=faults.environment)
        self.assertEqual(refused.returncode, 2)
        self.assertIn("full", refused.stderr)
        self.assertEqual(self.cli.json("documents"), [])
